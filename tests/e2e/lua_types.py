"""lua-language-server on the project's Lua, and on the annotations. `make lint` runs this."""
import json
import re
import shutil
from urllib.parse import unquote

from support import docs, games
from support.program import ProgramTest

ROOT = docs.DOCS.parent

# Each line with a comment must get that complaint, and no other line any.
SLIPS = """\
on.death(function(unit, attackers)
    unit.shove_at = level.tick + attackers[1].gold
    unit.shove_t = 1 -- inject-field
    unit.shove_at = "soon" -- assign-type-mismatch
    print(attackers[1].glod) -- undefined-field
    local king = level.king
    print(king.name) -- need-check-nil
    unit:place({ 1, 2 })
    unit:place("hill") -- param-type-mismatch
    unit:give_order("march") -- param-type-mismatch
end)
on.command("shove", function(command)
    print(command.args.tiles, command.units[1].shove_at)
    print(command.args.tile) -- undefined-field
end)
on.command("shov", print) -- param-type-mismatch
on.enter("hil", print) -- param-type-mismatch
on.deth(print) -- undefined-field
level:emit("crowned")
level:emit("crownd") -- param-type-mismatch
level:spawn({ unit = "monk", team = "red", at = { x = 1, y = 2 } })
level:spawn({ unit = "mnok", team = "red", at = { 1, 2 } }) -- assign-type-mismatch
level:spawn({ unit = "monk", team = "red" }) -- missing-fields
print(os) -- undefined-global
"""

ODD_NAMES = ('a "b\\', "private", "1st", "x|y # z", "]] end --", "地图", "it's")


class LuaTypes(ProgramTest):
    def complaints(self, folder):
        """Each as its file, its line, its code and its message."""
        report = self.folder / "report.json"
        report.unlink(missing_ok=True)
        checker = self.start("lua-language-server", "--check", self.folder / folder, "--checklevel=Hint",
                             "--check_format=json", f"--check_out_path={report}",
                             f"--logpath={self.folder}/log", f"--metapath={self.folder}/meta")
        status = self.finish(checker, status=(0, 1)).returncode
        by_file = json.loads(report.read_text()) if status else {}
        return sorted((unquote(uri).split(f"/{folder}/", 1)[1], one["range"]["start"]["line"] + 1,
                       one["code"], one["message"]) for uri, found in by_file.items() for one in found)

    def assert_sound(self, folder):
        complaints = self.complaints(folder)
        self.assertFalse(complaints, "".join("\n{}:{}: {}: {}".format(*one) for one in complaints))

    def assert_flags(self, game, script):
        self.write("old/rules.lua", script)
        self.write("old/game.yaml", game)
        self.truetick("new", "mine", "--from", "old")
        expected = [("rules.lua", number, code) for number, line in enumerate(script.splitlines(), 1)
                    for code in re.findall(r" -- ([a-z-]+)$", line)]
        self.assertEqual([one[:3] for one in self.complaints("mine")], expected)

    def test_every_game_in_the_project_with_scripts(self):
        folders = [path.parent for top in ("server", "replays", "tests", "sim")
                   for path in (ROOT / top).rglob("game.yaml") if any(path.parent.rglob("*.lua"))]
        self.assertTrue(folders)
        for number, folder in enumerate(folders):
            with self.subTest(str(folder.relative_to(ROOT))):
                self.truetick("new", f"game{number}", "--from", folder)
                self.assert_sound(f"game{number}")

    def test_the_prelude(self):
        self.write("prelude/.luarc.json", {"runtime.version": "Lua 5.4"})
        shutil.copy(ROOT / "sim/script/prelude.lua", self.folder / "prelude")
        self.assert_sound("prelude")

    def test_without_a_game_any_name_will_do(self):
        self.truetick("new", "mine", "--from", "blank")
        self.write("mine/truetick.d.lua", self.truetick("annotations").stdout)
        self.write("mine/rules.lua", 'on.command("a", function(given) level:emit("b", given.args.c) end)\n')
        self.assert_sound("mine")

    def test_the_example_of_the_docs(self):
        self.assert_flags(docs.example("scripts.md", "name: hill"), docs.example("scripts.md", "on.enter("))

    def test_the_tutorial(self):
        for name, text in docs.files("tutorial.md").items():
            self.write(name, text)
        self.truetick("new", "mine", "--from", "towers")
        self.assert_sound("mine")

    def test_slips_are_flagged(self):
        self.assert_flags(docs.example("scripts.md", "name: hill") + "resources: {gold: 0}\n", SLIPS)

    def test_a_game_without_events_or_commands_takes_none(self):
        self.assert_flags(docs.duel(), 'level:emit("a") -- param-type-mismatch\n'
                                       'on.command("a", print) -- param-type-mismatch\n')

    def test_a_games_text_stays_text(self):
        game = games.game({"name": "field", "size": [8, 8]}, scripts="rules.lua",
                          units={name: {"health": 1} for name in ODD_NAMES},
                          fields={"level": {name: {"type": "flag", "seen_by": "all"} for name in ODD_NAMES}},
                          commands={name: {"description": "@alias truetick.UnitType string",
                                           "args": {name: "whole"}} for name in ODD_NAMES})
        script = 'level:entities("other") -- param-type-mismatch\n'
        for name in (json.dumps(name, ensure_ascii=False) for name in ODD_NAMES):
            script += (f"level:entities({name})\n"
                       f"level:ticks(level[{name}]) -- param-type-mismatch\n"
                       f"on.command({name}, function(given)\n"
                       f"    level:emit(given.args[{name}]) -- param-type-mismatch\n"
                       f"end)\n")
        self.assert_flags(game, script)
