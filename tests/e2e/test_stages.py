"""Stages, sequences and seats, as a client and a command file meet them."""
from support import games
from support.program import ProgramTest
from support.server import ServerTest

STAGES = {"lobby": 60, "intro": 0.1, "outro": 0.1, "scores": 30}
GREEN_IF_SEATED = ["red", "blue", {"name": "green", "seats": 0, "max_seats": 2}]


def timed(seconds=1, **keys):
    return games.game({**games.standoff()["levels"][0], "victory": [{"time_limit": seconds}]}, **keys)


def stack_of(client):
    return [(row["stage"], row["steps_left"]) for _, row in sorted(client.state["stages"].items())]


class Hosted(ServerTest):
    def step(self, clients, steps=1):
        goal = clients[0].match["step"] + steps
        for client in clients:
            client.release(goal - 1)
        for client in clients:
            client.until_step(goal)

    def test_clients_are_told_the_stack_and_the_time_left(self):
        self.serve(timed(0.25, stages=STAGES, pause={"length": 5}))
        match_id, tokens = self.create()
        both = red, blue = self.join(tokens[0]), self.join(tokens[1], encoding="packed")
        self.assertEqual(stack_of(blue), [("play", 0), ("lobby", 1200)])
        red.command("ready")
        self.step(both)
        self.assertEqual([row["ready"] for row in blue.state["seats"].values()], [1, 0])
        blue.command("ready")
        self.step(both)
        self.assertEqual(stack_of(blue), [("play", 0), ("intro", 2)])
        self.step(both, 3)
        red.command("pause")
        self.step(both, 11)
        self.assertEqual(stack_of(blue), [("play", 0), ("pause", 90)])
        self.assert_has(blue.state["stages"][2], paused_by=0b01)
        self.assert_has(blue.match, stage="pause", tick=2)
        red.command("resume")
        self.step(both, 6)
        self.assertEqual(stack_of(red), [("play", 0), ("scores", 600)])
        for client in both:
            client.command("ready")
            client.release()
        self.assert_has(red.until("result"), outcome="draw", ticks=5)
        self.assert_has(self.verify(self.replay_of(match_id)), status="ok", ticks=5)

    def test_clients_are_told_which_team_answers_an_inner_rule(self):
        rules = [{"not": {"reach": "gate", "team": "blue"}, "team": "red"}, {"not": {"reach": "gate"}}]
        level = {**games.standoff()["levels"][0], "zones": {"gate": {"at": [1, 1]}}, "victory": rules}
        self.serve(games.game(level))
        red, _ = self.start_match()
        self.assertEqual([(item["rule"], item.get("team")) for item in red.level["objectives"]],
                         [("not", None), ("reach", "blue"), ("not", None), ("reach", None)])

    def test_a_hosted_game_loops_and_run_plays_it_once(self):
        game = games.game(games.shootout("red", "a"), games.shootout("blue", "b"), loop=True)
        self.serve(game, "--ticks", 5)
        red, blue = self.start_match()
        red.release()
        blue.release()
        result = red.until("result")
        self.assertEqual([run["level"] for run in result["levels"]], list("ababa"))
        self.assert_has(result, outcome="unfinished")
        self.assert_has(self.verify(self.replay_of(red.welcome["match"])), status="ok", ticks=5)
        once = self.play(game, "--record", "once.ttr")
        self.assertEqual([run["level"] for run in once["levels"]], ["a", "b"])
        self.assert_has(self.verify("once.ttr"), status="ok")

    def test_a_stop_after_the_last_level_is_decided_keeps_its_result(self):
        self.serve(games.game(games.shootout("red"), stages={"outro": 60}))
        both = self.start_match()
        self.step(both, 3)
        self.stop_server()
        match, = self.results()
        self.assert_has(match, outcome="win", winners=["red"])
        self.assert_has(self.verify(self.replay_of(match["id"])), status="ok")

    def test_a_request_seats_more_teams_and_more_players(self):
        self.serve(games.standoff(teams=GREEN_IF_SEATED))
        self.assertEqual(len(self.create()[1]), 2)
        created = self.truetick_json("create", "test", "--server", self.server.address, "--seat", "green",
                                     "--bot", "green=rush", "--bot", "blue=turtle")
        self.assertEqual([seat["team"] for seat in created["seats"]], ["red", "green"])
        client = self.connect()
        client.send("create", game="test", seats=[{"team": "green"}] * 3)
        self.assertIn('team "green" has room for 2 seats', client.expect("error")["reason"])


class CommandFiles(ProgramTest):
    def test_a_pause_is_recorded_and_leaves_the_ticks_as_they_were(self):
        march = {"team": "red", "do": "move", "units": "all", "to": [20, 20]}
        pause = {"tick": 5, "team": "blue", "do": "pause"}
        self.play(timed(), "--record", "straight.ttr", commands=[{"tick": 6, **march}])
        for resume in ([], [{"tick": 6, "team": "blue", "do": "resume"}],
                       [{"tick": 5, "delay": 400, "team": "blue", "do": "resume"}]):
            with self.subTest(resume):
                result = self.play(timed(), "--record", "paused.ttr",
                                   commands=[pause, {"tick": 5, "delay": 1, **march}] + resume)
                self.assert_has(result, ticks=20, refused=[])
                self.assert_has(self.verify("paused.ttr"), status="ok", ticks=20)
                self.assertEqual(self.dump("paused.ttr"), self.dump("straight.ttr"))
                self.assertEqual(self.dump("paused.ttr", "--tick", 5), self.dump("straight.ttr", "--tick", 5))

    def test_a_delay_that_outlasts_the_stage_is_refused(self):
        late = {"tick": 0, "delay": 3, "team": "red", "do": "stop", "units": "all"}
        refused, = self.play(timed(stages={"intro": 0.1}), commands=[late])["refused"]
        self.assert_has(refused, line=1, reason="play went on before it")

    def test_a_team_that_is_not_seated_cannot_command(self):
        game = games.standoff(teams=GREEN_IF_SEATED)
        commands = [{"tick": 1, "team": "green", "seat": 1, "do": "surrender"}]
        refused, = self.play(game, "--ticks", 2, "--seat", "green", commands=commands)["refused"]
        self.assertIn('team "green" has no seat 1 in this match', refused["reason"])

    def test_a_forfeit_is_recorded_and_ends_the_sequence(self):
        level = timed()["levels"][0]
        game = games.game(level, {**level, "name": "second"})
        forfeit = {"tick": 3, "team": "red", "do": "forfeit"}
        result = self.play(game, "--record", "left.ttr", commands=[forfeit])
        self.assert_has(result, outcome="win", winners=["blue"], reason="forfeit", ticks=3)
        self.assert_has(self.verify("left.ttr"), status="ok", ticks=3)
