"""The JSON Schema of a game file, as a stock validator reads it."""
import json

import jsonschema
import yaml

from support import docs
from support.program import ProgramTest

ROOT = docs.DOCS.parent


class Schema(ProgramTest):
    def setUp(self):
        super().setUp()
        self.text = self.truetick("schema").stdout
        self.schema = json.loads(self.text)
        self.validator = jsonschema.Draft7Validator(self.schema)

    def test_the_published_file_is_the_programs(self):
        jsonschema.Draft7Validator.check_schema(self.schema)
        self.assertEqual((docs.DOCS / "game.schema.json").read_text(), self.text,
                         "run: build/truetick schema > docs/game.schema.json")

    def test_every_game_in_the_project_is_valid(self):
        paths = [*ROOT.glob("server/games/**/game.yaml"), *ROOT.glob("replays/sources/*.yaml")]
        self.assertGreater(len(paths), 5)
        for path in paths:
            with self.subTest(path.name):
                self.validator.validate(yaml.safe_load(path.read_text()))

    def test_what_it_rejects_the_loader_rejects(self):
        for old, new in (("fog: true", "fgo: true"), ("health: 40", "health: 0"), ("reload: 1", "reload: x"),
                         ("eliminate", "win"), ("time_limit: 60", "all: [{survive: -1}]"), ("range: 5, ", ""),
                         ("size: [64, 64]", "size: [64]"), ("fog: true", "sequence: story")):
            with self.subTest(new):
                game = docs.duel().replace(old, new)
                self.assertFalse(self.validator.is_valid(yaml.safe_load(game)))
                self.truetick("check", self.write("game.yaml", game), status=2)

    def test_every_key_is_in_the_manual(self):
        manual = "".join(page.read_text() for page in docs.DOCS.glob("*.md") if page.name != "protocol.md")
        forms = [self.schema, *self.schema["definitions"].values()]
        for form in forms:
            for key, inner in form.get("properties", {}).items():
                self.assertRegex(manual, rf"`{key}`|[ {{]{key}: ", key)
                forms.append(inner)


class DocumentedExamples(ProgramTest):
    def test_each_page_loads_as_part_of_a_game(self):
        base = yaml.safe_load(docs.duel())
        base["teams"] += ["pilots", "raiders"]
        base["units"] |= {name: {"health": 1, "speed": 1} for name in ("ship", "turret", "drone")}
        for page, containing in (("stages.md", "pause:"), ("combat.md", "weapons:"),
                                 ("economy.md", "supply:"), ("waves.md", "scroll:")):
            with self.subTest(page):
                part = yaml.safe_load(docs.example(page, containing))
                game = {**base, **part, "units": base["units"] | part.get("units", {})}
                self.assertEqual(self.play(game, "--ticks", 300)["refused"], [])
