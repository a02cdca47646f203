"""Game, map and command files as people write them: with mistakes, and on any system."""
import re

from support import docs, games
from support.program import ProgramTest

BOM = "\ufeff"


def place(text, word):
    """Where the word first is, as LINE:COLUMN."""
    before = text[:text.index(word)].split("\n")
    return f"{len(before)}:{len(before[-1]) + 1}"


class Mistakes(ProgramTest):
    def refusal(self, game):
        self.write("duel/game.yaml", game)
        failed = self.truetick("run", "duel", "--record", "out.ttr", status=2)
        self.assertEqual(failed.stdout, "")
        self.assertFalse((self.folder / "out.ttr").exists())
        return failed.stderr

    def test_the_documented_error_is_the_real_one(self):
        message = docs.example("games.md", "rifel")
        self.assertEqual(self.refusal(docs.duel().replace("weapon: rifle", "weapon: rifel")), message)
        self.assertEqual(self.truetick_json("run", "duel", status=2)["error"], message.strip())

    def test_an_unknown_key_gets_a_suggestion(self):
        game = docs.duel().replace("tick_rate", "tickrate")
        where = place(game, "tickrate")
        self.assertRegex(self.refusal(game),
                         rf'^duel/game\.yaml:{where}: .*"tickrate".*did you mean "tick_rate"')

    def test_all_problems_are_listed_with_their_places(self):
        game = docs.duel().replace("damage: 60", "damage: lots").replace("team: blue", "team: green")
        game = game.replace("time_limit: 60", "time_limit: -1")
        places = [place(game, word) for word in ("lots", "green", "-1")]
        for name, text in (("LF", game), ("CRLF and BOM", BOM + game.replace("\n", "\r\n"))):
            with self.subTest(name):
                listed = re.findall(r"(?m)^duel/game\.yaml:(\d+:\d+): ", self.refusal(text))
                self.assertCountEqual(listed, places)

    def test_a_file_that_is_not_a_game_gets_a_place(self):
        for content in ("", "teams: [red, blue\nname: x\n", "- a list\n", b"name: \xff\xfe\n"):
            with self.subTest(content):
                self.assertRegex(self.refusal(content), r"^duel/game\.yaml:\d+:\d+: ")

    def test_a_missing_or_bad_map_is_named(self):
        game = docs.duel().replace("size: [64, 64]", "map: field.map")
        self.assertRegex(self.refusal(game), rf"^duel/game\.yaml:{place(game, 'field.map')}: .*field\.map")
        self.write("duel/field.map", games.moving_ai_map(["." * 64, "..?" + "." * 61] + ["." * 64] * 62))
        self.assertRegex(self.refusal(game), r"^duel/field\.map:6:3: ")

    def test_a_bad_game_leaves_an_older_recording_alone(self):
        self.write("out.ttr", "older")
        self.truetick("run", self.write("game.yaml", "name: ["), "--record", "out.ttr", status=2)
        self.assertEqual(self.read("out.ttr"), b"older")

    def test_serve_refuses_a_bad_game_before_it_makes_its_folder(self):
        self.write("game.yaml", docs.duel().replace("fog", "fgo"))
        failed = self.truetick("serve", "game.yaml", "--listen", "127.0.0.1:0", "--data", "data", status=2)
        self.assertRegex(failed.stderr, r"^game\.yaml:\d+:\d+: ")
        self.assertFalse((self.folder / "data").exists())


class Spellings(ProgramTest):
    """Each way of writing the same files must play the same game."""

    def setUp(self):
        super().setUp()
        rows = ["." * 25 + ("@" if 28 <= y < 37 else ".") + "." * 38 for y in range(64)]
        self.files = {"game.yaml": docs.duel().replace("size: [64, 64]", "map: field.map"),
                      "field.map": games.moving_ai_map(rows), "commands.jsonl": docs.duel_command()}
        self.expected = self.hash_of(self.files)

    def hash_of(self, files):
        for name, text in files.items():
            self.write(name, text)
        # Stopped in mid-walk, so that the hash depends on the command and on the wall.
        result = self.truetick_json("run", ".", "--commands", "commands.jsonl", "--ticks", 100,
                                    "--record", "out.ttr")
        self.assertEqual(result["refused"], [])
        return result["hash"]

    def check_each_file(self, respell, names=("game.yaml", "field.map", "commands.jsonl")):
        for name in names:
            with self.subTest(name):
                self.assertEqual(self.hash_of({**self.files, name: respell(self.files[name])}), self.expected)

    def test_crlf(self):
        self.check_each_file(lambda text: text.replace("\n", "\r\n"))

    def test_byte_order_mark(self):
        self.check_each_file(lambda text: BOM + text)

    def test_no_final_newline(self):
        self.check_each_file(str.rstrip)

    def test_blank_lines_at_both_ends(self):
        self.check_each_file(lambda text: f"\n\r\n{text}\n\r\n")

    def test_blank_lines_throughout(self):
        self.check_each_file(lambda text: text.replace("\n", "\n\n"))

    def test_capitals(self):
        self.check_each_file(lambda text: text.upper().replace("FIELD.MAP", "field.map"))

    def test_non_ascii_file_names(self):
        game = self.files["game.yaml"].replace("field.map", "kartor/fält 地图.map")
        files = {**self.files, "game.yaml": game, "kartor/fält 地图.map": self.files["field.map"]}
        self.assertEqual(self.hash_of(files), self.expected)
        self.assert_has(self.verify("out.ttr"), status="ok")

    def test_non_ascii_names_in_the_game(self):
        def translate(text):
            return re.sub(r"\bred\b", "röd", text).replace("soldier", "兵士").replace("ada", "Åsa 🙂")

        files = {name: translate(text) for name, text in self.files.items()}
        escaped = files["commands.jsonl"].replace("ö", r"\u00f6").replace("🙂", r"\ud83d\ude42")
        self.assertEqual(self.hash_of(files), self.hash_of({**files, "commands.jsonl": escaped}))
        names = {entity["id"]: entity.get("name") for entity in self.dump("out.ttr")[0]["entities"]}
        self.assertEqual(names, {"röd/兵士/1": "Åsa 🙂", "blue/兵士/1": None})
        self.assert_has(self.verify("out.ttr"), status="ok")
