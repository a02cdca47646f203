"""The colours, shapes and sprites of docs/looks.md."""
import base64
import struct
import zlib

from support import docs, games
from support.replay import Replay
from support.server import ServerTest

GAME = docs.example("looks.md", "name: duel")
SVG = docs.example("looks.md", "<svg").encode()
LARGEST_SVG = SVG.ljust(256 * 1024)


def png_chunk(content):
    return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))


PNG = b"\x89PNG\r\n\x1a\n" + b"".join(map(png_chunk, (
    b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(b"\0\0"), b"IEND")))


def looks_of(game):
    return {unit["name"]: unit["look"] for unit in game["units"] if "look" in unit}


def dressed(**looks):
    """A battle, with these looks for its unit types."""
    units = {name: games.UNITS.get(name, {"health": 1}) | {"look": look} for name, look in looks.items()}
    return games.game(games.battle(seconds=6), units=games.UNITS | units)


def with_largest_sprites(count):
    return dressed(**{f"statue{number}": {"sprite": "large.svg"} for number in range(count)})


class Looks(ServerTest):
    def setUp(self):
        super().setUp()
        self.write("soldier.svg", SVG)
        self.write("art/post.png", PNG)
        self.write("large.svg", LARGEST_SVG)

    def record(self, game):
        self.play(game, "--ticks", 1, "--record", "game.ttr")
        return Replay(self.read("game.ttr"))

    def problems(self, game):
        return self.truetick("check", self.write("game.yaml", game), status=2).stderr.splitlines()

    def test_clients_are_told_the_documented_example(self):
        self.serve(self.write("game.yaml", GAME))
        match_id, tokens = self.create(game="duel", level="night")
        red, blue = self.join(tokens[0]), self.open_stream(match_id, text=True).join(tokens[1])
        game = red.welcome["game"]
        self.assertEqual(game["description"], "Two squads meet in a field.")
        self.assertEqual(self.server.get("/v1/games")["games"][0]["description"], game["description"])
        self.assertEqual([team.get("colour") for team in game["teams"]], ["#e8452c", "#3d8bff", None])
        self.assertEqual(game["weapons"][0]["colour"], "#ffe9a0")
        self.assertEqual(looks_of(game), {
            "soldier": {"sprite": SVG, "sprite_type": "image/svg+xml", "size": games.SCALE, "turns": True},
            "flag": {"shape": "star", "colour": "#ffd23c", "size": 1.5 * games.SCALE}})
        self.assertEqual(base64.b64decode(looks_of(blue.welcome["game"])["soldier"]["sprite"]), SVG)
        self.assertEqual(red.level["look"], {"ground": "#10151f", "walls": "#59604f", "pattern": "specks"})

    def test_what_a_game_leaves_out_is_absent(self):
        replay = self.record(games.standoff())
        told = repr([replay.header["game"], *(chunk.values for chunk in replay.chunks if chunk.kind == "L")])
        self.assertNotRegex(told, "look|colour|description")

    def test_what_moves_turns_unless_its_look_says_otherwise(self):
        replay = self.record(dressed(soldier={}, scout={"turns": False}, post={}, tower={"turns": True}))
        self.assertEqual(looks_of(replay.header["game"]),
                         {"soldier": {"turns": True}, "scout": {}, "post": {}, "tower": {"turns": True}})
        self.assert_has(self.verify("game.ttr"), status="ok")

    def test_looks_change_no_hash(self):
        game = dressed(soldier={"sprite": "soldier.svg", "size": 9}, gunner={"shape": "cross"})
        game |= {"teams": [{"name": "red", "colour": "#123456"}, "blue"], "look": {"pattern": "stars"}}
        plain = self.play(dressed(), "--record", "plain.ttr", commands=games.charge())
        self.assertEqual(self.play(game, commands=games.charge())["hash"], plain["hash"])
        self.assert_has(self.verify("plain.ttr", "--game", "game.yaml"), status="ok")

    def test_replays_and_copies_hold_the_sprites(self):
        replay = self.record(dressed(post={"sprite": "./art/post.png"}))
        self.assertEqual(looks_of(replay.header["game"]),
                         {"post": {"sprite": PNG, "sprite_type": "image/png"}})
        self.truetick("new", "copy", "--from", self.write("other.yaml", self.read("game.yaml")))
        self.assertEqual(self.read("copy/art/post.png"), PNG)
        (self.folder / "art/post.png").unlink()
        self.assert_has(self.verify("game.ttr"), status="ok")

    def test_the_most_sprites_reach_a_client(self):
        self.serve(with_largest_sprites(16))
        _, tokens = self.create()
        red = self.join(tokens[0])
        self.assertEqual([look["sprite"] for look in looks_of(red.welcome["game"]).values()],
                         [LARGEST_SVG] * 16)
        problem, = self.problems(with_largest_sprites(17))
        self.assertIn("together larger than the limit of 4 MiB", problem)

    def test_problems_have_their_place(self):
        self.write("text.png", SVG)
        self.write("cut.svg", SVG[:-10])
        self.write("bare.svg", "<svg/>")
        self.write("huge.svg", LARGEST_SVG + b" ")
        for old, new, message in (
                ('"#e8452c"', "#e8452c", "a # starts a comment, so put a colour in quotes"),
                ('"#ffd23c"', "#ffd23c", "a # starts a comment, so put a colour in quotes"),
                ('"#e8452c"', "red", '"colour" of a team must be a colour such as "#ff8800", not "red"'),
                ('"#10151f"', '"#10151g"', '"ground" of "look" of level "night" must be a colour'),
                ('"#ffe9a0"', '"#ffe9a0ff"', '"colour" of weapon "rifle" must be a colour'),
                ("star,", "blob,", 'hexagon, star or cross, not "blob"'),
                ("specks", "dots", '"pattern" of "look" of the game must be plain, specks or stars'),
                ("1.5", "0", "must be a number of tiles from 0.05 to 64"),
                ("Two squads", "x" * 200, "must be one line of 1 to 200 bytes"),
                ("Two squads meet in a field.", r'"a\nb"', "must be one line of 1 to 200 bytes"),
                ("soldier.svg", "soldier.gif", "must end in .png or .svg"),
                ("soldier.svg", "lost.svg", 'sprite "lost.svg" cannot be read'),
                ("soldier.svg", "text.png", "is not a PNG image"),
                ("soldier.svg", "cut.svg", "is not an SVG image: unclosed token on its line 5"),
                ("soldier.svg", "bare.svg", "its outermost element must be <svg xmlns="),
                ("soldier.svg", "huge.svg", "is larger than the limit of 256 KiB")):
            with self.subTest(new):
                before = GAME[:GAME.index(old)].split("\n")
                problem = self.problems(GAME.replace(old, new))[0]
                self.assertIn(f"game.yaml:{len(before)}:{len(before[-1]) + 1}: ", problem)
                self.assertIn(message, problem)

    def test_a_bare_colour_on_a_line_of_its_own(self):
        problem, = self.problems(docs.duel() + "look:\n  ground: #102030\n")
        self.assertIn('"ground" of "look" of the game has no value; a # starts a comment', problem)

    def test_every_unit_of_the_bundled_games_has_a_sprite_of_its_own(self):
        for name in ("skirmish", "raid"):
            with self.subTest(name):
                self.truetick("run", name, "--ticks", 1, "--record", "game.ttr")
                game = Replay(self.read("game.ttr")).header["game"]
                self.assertEqual(len({look["sprite"] for look in looks_of(game).values()}),
                                 len(game["units"]))
