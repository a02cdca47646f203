"""Asks `truetick check` about maps that a test draws, and finds other people's maps."""
import os
import re
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support.program import ProgramTest
from support.tiled import as_json, as_xml

SVG = "{http://www.w3.org/2000/svg}"
MAPS = Path(os.environ.get("TRUETICK_MAPS", "")).resolve()
NEEDS_MAPS = unittest.skipUnless(os.environ.get("TRUETICK_MAPS"), "TRUETICK_MAPS names no folder of maps")


def game_on(path, **level):
    return {"name": "drawn", "teams": ["red", "blue"],
            "units": {"soldier": {"health": 10, "speed": 3},
                      "kite": {"health": 5, "speed": 4, "flying": True},
                      "fort": {"health": 99, "footprint": [2, 2]}},
            "levels": [{"name": "one", "map": path, **level}]}


class MapTest(ProgramTest):
    def level_of(self, path, **level):
        """What check says of a level on that map, with its walls as rows of text under "picture"."""
        self.write("game.yaml", game_on(path, **level))
        found, = self.truetick_json("check", "game.yaml", "--svg", "level.svg")["levels"]
        rows = [["."] * found["size"][0] for _ in range(found["size"][1])]
        for row in ElementTree.parse(self.folder / "level.svg").iter(SVG + "path"):
            for run in re.findall(r"M(\d+) (\d+)h(\d+)", row.get("d")):
                x, y, length = map(int, run)
                rows[y][x:x + length] = "#" * length
        picture = ["".join(row) for row in rows]
        self.assertEqual("".join(picture).count("#"), found["blocked"])
        return {**found, "map": None, "picture": picture}

    def level(self, drawn, **level):
        """The same, after a check that XML and JSON agree."""
        found = self.level_of(self.write("map.tmx", as_xml(drawn)), **level)
        self.assertEqual(self.level_of(self.write("map.tmj", as_json(drawn)), **level), found)
        return found

    def errors(self, path, **level):
        self.write("game.yaml", game_on(path, **level))
        failed = self.truetick("check", "game.yaml", "--svg", "never.svg", status=2)
        self.assertFalse((self.folder / "never.svg").exists())
        return failed.stderr.splitlines()

    def assert_refused(self, drawn, *causes, **level):
        """Each form gives one line for each cause, with a place."""
        for path, text in (("map.tmx", as_xml(drawn)), ("map.tmj", as_json(drawn))):
            self.assert_errors(self.write(path, text), *causes, **level)

    def assert_errors(self, path, *causes, **level):
        lines = self.errors(path, **level)
        self.assertEqual(len(lines), len(causes), lines)
        for line, cause in zip(lines, causes):
            self.assertRegex(line, r"^[^:]+:\d+:\d+: ")
            self.assertIn(cause, line)
