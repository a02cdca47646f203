"""`truetick annotations`, held against what a running script finds.

The members of objects are in tests/unit/test_script_reference.c, and the editor's view in lua_types.py.
"""
import re

from support import docs
from support.program import ProgramTest

PROBE = """
local function tell(what, body, ...)
    print(what, select(2, pcall(body, ...)))
end
local function tell_keys(what, map)
    local keys = {}
    for key in pairs(map) do
        keys[#keys + 1] = key
    end
    print(what, "has", table.concat(keys, ", "))
end
local ada, unknown = level:entity("ada"), { zzzzzzzz = 1 }
tell("Hooks", function() return on.zzzzzzzz end)
tell("SpawnOptions", level.spawn, level, unknown)
tell("EventOptions", level.emit, level, "crowned", unknown)
tell("OrderOptions", ada.give_order, ada, "stop", unknown)
tell("GroupOrderOptions", ada.team.give_order, ada.team, "stop", unknown)
on.command("shove", function(command)
    tell_keys("Command", command)
    tell_keys("Arguments.shove", command.args)
    tell_keys("Vector", command.seat.aim)
    level:draw()
end)
on.victory(function(result) tell_keys("Result", result) end)
"""


def members(annotations, name):
    """Of a class, with those that it inherits."""
    found = set(re.findall(rf"(?m)^function {name}\.(\w+)", annotations))
    declaration = rf"(?m)^---@class truetick\.{name}(?:: truetick\.(\w+))?\n((?:---@field .*\n)*)"
    for parent, body in re.findall(declaration, annotations):
        found |= set(re.findall(r"(?m)^---@field (\w+)", body))
        found |= members(annotations, parent) if parent else set()
    return found


class Annotations(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game.yaml", docs.example("scripts.md", "name: hill") + "resources: {gold: 0, name: 0}\n")
        self.write("rules.lua", PROBE)
        self.text = self.truetick("annotations", ".").stdout

    def test_hooks_options_and_tables_have_the_real_keys(self):
        self.write("commands.jsonl", docs.example("scripts.md", '"do": "shove"'))
        printed = self.truetick("run", ".", "--commands", "commands.jsonl").stderr
        real = dict(re.findall(r"(?m)^tick \d+: (\S+) .*?(?:choose from|has) (.*)$", printed))
        self.assertEqual(len(real), 9, printed)
        for name, keys in real.items():
            with self.subTest(name):
                self.assertEqual(members(self.text, name), set(keys.split(", ")))
        documented = re.findall(r"`on\.(\w+)", (docs.DOCS / "scripts.md").read_text())
        self.assertEqual(set(documented), members(self.text, "Hooks"))

    def test_a_game_adds_its_fields_and_resources(self):
        plain = self.truetick("annotations").stdout
        for name, own in (("Entity", "shove_at"), ("Level", "king"), ("Team", "gold")):
            self.assertEqual(members(self.text, name) - members(plain, name), {own})
        self.assertNotIn("@field name integer", self.text)

    def test_a_broken_game_prints_nothing(self):
        self.write("rules.lua", "end")
        failed = self.truetick("annotations", ".", status=2)
        self.assertEqual(failed.stdout, "")
        self.assertIn("rules.lua:1", failed.stderr)
