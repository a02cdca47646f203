"""The bundled shooter, and the pilot that plays it and games like it."""
from support import games
from support.program import ProgramTest
from support.replay import COMMANDS, Replay
from support.server import ServerTest, wait_for

LEVELS = ["coast", "canyon", "citadel"]


def levels_won(result):
    return [level["level"] for level in result["levels"] if level["outcome"] == "win"]


class Raid(ProgramTest):
    def test_a_bot_finishes_and_its_replay_verifies(self):
        result = self.truetick_json("run", "raid", "--bot", "pilots=rush", "--record", "raid.ttr")
        self.assert_has(result, outcome="win", winners=["pilots"], refused=[])
        self.assertEqual(levels_won(result), LEVELS)
        self.assertGreater(result["scores"]["pilots"], 0)
        self.assert_has(self.verify("raid.ttr"), status="ok", ticks=result["ticks"])
        commands = sum(len(step[COMMANDS]) for step in Replay(self.read("raid.ttr")).steps)
        self.assertLess(commands, result["ticks"] / 3)

    def test_four_bots_finish_together(self):
        bots = [word for bot in ("rush", "turtle") * 2 for word in ("--bot", f"pilots={bot}")]
        self.assertEqual(levels_won(self.truetick_json("run", "raid", *bots)), LEVELS)

    def test_an_idle_player_loses_within_minutes(self):
        for seed, seats in ((1, 1), (2, 1), (3, 4)):
            with self.subTest(seed=seed, seats=seats):
                result = self.truetick_json("run", "raid", "--seed", seed, *["--seat", "pilots"] * seats)
                self.assertEqual([(level["level"], level["outcome"]) for level in result["levels"]],
                                 [("coast", "loss")] * 2)
                self.assertLessEqual(result["ticks"], 3 * 60 * 30)


class Hosted(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve("raid")

    def test_two_seats_each_steer_their_own_ship(self):
        first, second = self.start_match(game="raid", seats=[{"team": "pilots"}] * 2)

        def ships_x():
            return {row["seat"]: row["x"] for row in first.entities.values() if row["seat"]}

        self.assertEqual(first.match["stage"], "lobby")
        start = ships_x()
        second.command("ready")
        second.command("steer", direction=[games.SCALE, 0])
        second.release()
        first.command("ready")
        while first.match["tick"] < 5:
            first.advance()
        self.assertEqual(ships_x()[1], start[1])
        first.command("steer", direction=[-games.SCALE, 0])
        first.advance(5)
        self.assertLess(ships_x()[1], start[1] - games.SCALE)
        self.assertGreater(ships_x()[2], start[2] + 3 * games.SCALE)

    def test_a_bot_finishes_over_a_socket_and_gets_a_high_score(self):
        _, (token,) = self.create("raid", seed=2)
        result = self.truetick_json("bot", "turtle", "--token", token, "--server", self.server.address)
        self.assertEqual(levels_won(result), LEVELS)
        best = self.truetick_json("scores", "raid", "--data", "data")["scores"][0]
        self.assert_has(best, level=None, outcome="win", score=result["scores"]["pilots"])


class BesideOtherGames(ServerTest):
    def test_an_opening_bot_match_is_of_the_game_that_has_its_teams(self):
        self.serve("raid", "skirmish", "--bot", "red=rush", "--bot", "blue=turtle", "--ticks", 1)
        wait_for(self.results, "the match to start")
        self.assert_has(self.results()[0], game="skirmish")
