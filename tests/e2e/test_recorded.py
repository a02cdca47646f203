"""What the replays in replays/ cover. `make replay-test` re-runs them."""
from support import docs
from support.program import ProgramTest
from support.replay import COMMANDS, Replay

FOLDER = docs.DOCS.parent / "replays"
SIMPLE_RULES = {"eliminate", "destroy", "protect", "survive", "reach", "hold", "score", "time_limit",
                "waves_cleared"}


class Recorded(ProgramTest):
    def test_every_victory_rule_a_pause_and_a_change_of_level(self):
        replay = Replay((FOLDER / "rules.ttr").read_bytes())
        levels = [chunk.values[0] for chunk in replay.chunks if chunk.kind == "L"]
        self.assertEqual({item["rule"] for level in levels for item in level["objectives"]},
                         SIMPLE_RULES | {"all", "any", "not"})
        self.assertLessEqual(SIMPLE_RULES, {level["reason"] for level in replay.result["levels"]})
        self.assertLessEqual({"pause", "resume"},
                             {command["do"] for step in replay.steps for command in step[COMMANDS]})

    def test_the_bundled_games_as_they_now_are(self):
        for game in ("skirmish", "raid"):
            with self.subTest(game):
                self.assert_has(self.verify(FOLDER / f"{game}.ttr", "--game", game), status="ok")
