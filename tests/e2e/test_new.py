"""`truetick new`, which copies a game as the start of another."""
import json
import os
import re
import shlex

from support import docs, games
from support.program import ProgramTest, program
from support.server import ServerTest

SCHEMA_LINE = "# yaml-language-server: $schema=game.schema.json\n"
FOR_EDITORS = ("game.schema.json", "truetick.d.lua", ".luarc.json")
OPEN_MAP = games.moving_ai_map(["...."] * 4)
REST = "teams: [red]\nunits: {post: {health: 1}}\nlevels: [{name: field, size: [4, 4]}]\n"


def game_on(*maps):
    return games.game(*({"name": f"level {number}", "map": name} for number, name in enumerate(maps)))


class New(ProgramTest):
    def tree(self):
        return {str(path.relative_to(self.folder)): path.is_file() and path.read_bytes()
                for path in self.folder.rglob("*")}

    def assert_refused(self, cause, *command):
        before = self.tree()
        self.assertIn(cause, self.finish(self.start(*command), status=2).stderr)
        self.assertEqual(self.tree(), before)

    def test_a_copy_of_a_bundled_game_plays_as_the_original_does(self):
        for game, team, options in (("skirmish", "red", ()), ("raid", "pilots", ("--from", "raid"))):
            with self.subTest(game):
                folder = f"games/my-{game}"
                self.assert_has(self.truetick_json("new", folder, *options), name=f"my-{game}")
                self.assert_has(self.truetick_json("check", folder), game=f"my-{game}")
                copy, original = (self.truetick_json("run", name, "--bot", f"{team}=rush", "--ticks", 200)
                                  for name in (folder, game))
                self.assertEqual(copy["hash"], original["hash"])
                text = self.read(f"{folder}/game.yaml").decode()
                self.assertTrue(text.startswith(SCHEMA_LINE))
                self.assertEqual(text.count("yaml-language-server"), 1)
                self.assertEqual(json.loads(self.read(f"{folder}/game.schema.json")),
                                 json.loads(self.truetick("schema").stdout))

    def test_the_next_steps_work_as_printed(self):
        printed = self.truetick("new", "--from", self.write("duel.yaml", docs.duel()), "--", "-Ada's game")
        check, run, serve = (shlex.split(line)[1:] for line in printed.stdout.splitlines()[1:])
        self.assert_has(self.truetick_json(*check), game="-Ada's game")
        self.assert_has(self.truetick_json(*run), reason="eliminate")
        self.assertEqual(serve, ["serve", check[1], "--watch"])

    def test_only_the_name_changes(self):
        cases = (("# name: old\nname: old  # old\n", "mine", "# name: old\nname: mine  # old\n"),
                 ("NAME: 'it''s'\n", "a: b #c", 'NAME: "a: b #c"\n'),
                 ('name: "\\"\\u00e9"\n', "地图", 'name: "地图"\n'),
                 ("\ufeffname:\n  old\n", "null", 'name:\n  "null"\n'),
                 ("# yaml-language-server: $schema=../other.json\n---\nname: old\n", "7", '---\nname: "7"\n'),
                 ("name: old\n", "x" * 65, "name: old\n"),
                 ("name: &shared old\n", "anchored", "name: &shared old\n"))
        for before, folder, after in cases:
            with self.subTest(before):
                made = self.truetick_json("new", folder, "--from", self.write("old.yaml", before + REST))
                self.assertEqual(self.read(f"{folder}/game.yaml").decode(), SCHEMA_LINE + after + REST)
                self.assertEqual(made["name"], self.truetick_json("check", folder)["game"])

    def test_a_name_is_found_behind_wide_characters_on_its_line(self):
        text = '{units: {地图é: {health: 1}}, name: old, teams: [a], levels: [{name: old, size: [4, 4]}]}\r\n'
        self.truetick("new", "mine", "--from", self.write("old.yaml", text))
        self.assertEqual(self.read("mine/game.yaml").decode(),
                         SCHEMA_LINE.replace("\n", "\r\n") + text.replace("old", "mine", 1))

    def test_a_copy_has_the_images_that_its_maps_show(self):
        self.truetick("new", "mine")
        image, = re.findall(r'<image source="(.*?)"', self.read("mine/dunes.tmx").decode())
        self.assertTrue(self.read(f"mine/{image}").startswith(b"\x89PNG"))

    def test_the_whole_folder_comes_along_but_for_links_and_what_is_hidden(self):
        self.write("old/game.yaml", game_on("a.map"))
        for name in ("old/a.map", "old/art/deep/b.png", "old/game.schema.json", "old/.git/config",
                     "old/art/.notes", "old/truetick.d.lua", "private/diary"):
            self.write(name, OPEN_MAP)
        self.write("old/empty", "")
        (self.folder / "old/out").symlink_to("../private")
        (self.folder / "old/diary").symlink_to("../private/diary")
        os.mkfifo(self.folder / "old/pipe")
        for folder, source in (("one", "old"), ("two", "old/game.yaml"), ("old/three", "old/")):
            with self.subTest(source):
                self.assert_has(self.truetick_json("new", folder, "--from", source),
                                files=["game.yaml", "a.map", *FOR_EDITORS, "art/deep/b.png", "empty"])
                self.assertEqual(self.read(f"{folder}/art/deep/b.png").decode(), OPEN_MAP)
                self.assertIn("properties", json.loads(self.read(f"{folder}/game.schema.json")))
                self.assertEqual(self.read(f"{folder}/truetick.d.lua").decode(),
                                 self.truetick("annotations", folder).stdout)

    def test_a_folder_that_is_too_large_is_refused(self):
        self.write("old/game.yaml", "name: old\n" + REST)
        with open(self.folder / "old/film", "wb") as film:
            film.truncate(96 << 20)
        self.assertIn("96 MiB", self.truetick("new", "mine", "--from", "old", status=2).stderr)
        self.assertFalse((self.folder / "mine").exists())

    def test_a_game_file_of_another_name_brings_only_what_it_loads(self):
        self.write("old/duel.yaml", game_on("maps/deep/a.map", "maps/../b.map"))
        for name in ("maps/deep/a.map", "b.map", "unused.map"):
            self.write(f"old/{name}", OPEN_MAP)
        (self.folder / "empty").mkdir()
        made = self.truetick_json("new", "empty/.", "--from", "old/duel.yaml")
        self.assert_has(made, name="empty",
                        files=["game.yaml", "maps/deep/a.map", "b.map", *FOR_EDITORS])
        self.assertEqual({name for name, content in self.tree().items() if content and "empty" in name},
                         {f"empty/{name}" for name in made["files"]})
        self.truetick("check", "empty")

    def test_nothing_is_overwritten(self):
        self.write("taken/.hidden", "mine")
        for folder, cause in (("taken", "not empty"), ("taken/.hidden", "exists"),
                              ("taken/new/..", "not empty"), ("", "DIR")):
            with self.subTest(folder):
                self.assert_refused(cause, program(), "new", folder)

    def test_a_game_with_files_outside_its_folder_is_refused(self):
        self.write("shared.map", OPEN_MAP)
        for path in ("../shared.map", str(self.folder / "shared.map")):
            with self.subTest(path):
                self.write("old/game.yaml", game_on(path))
                self.assert_refused(path, program(), "new", "deep/mine", "--from", "old")

    def test_a_failure_leaves_nothing_behind(self):
        self.assert_refused("skirmish", program(), "new", "mine", "--from", "skirmsh")
        self.write("old/game.yaml", game_on("maps/a.map"))
        self.write("old/maps/a.map", games.moving_ai_map(["." * 200] * 200))
        with_small_files = ("sh", "-c", 'ulimit -f 16; exec "$@"', "sh")
        self.assert_refused("a.map", *with_small_files, program(), "new", "deep/mine", "--from", "old")


class Serving(ServerTest):
    def test_a_copy_can_be_served_beside_its_original(self):
        self.truetick("new", "mine", "--from", "raid")
        self.serve("raid", "mine")
        for name in ("raid", "mine"):
            client, = self.start_match(game=name)
            self.assertEqual(client.welcome["game"]["name"], name)

    def test_the_starter_is_not_offered_for_play(self):
        self.serve("--loops=1")
        offered = [game["name"] for game in self.server.get("/v1/games")["games"]]
        self.assertIn("skirmish", offered)
        self.assertNotIn("blank", offered)
