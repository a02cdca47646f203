"""Commands over the wire, and their answers."""
from support import games
from support.server import ServerTest


class Commands(ServerTest):
    def start_as_red(self, game):
        self.serve(game)
        red, *others = self.start_match()
        for other in others:
            other.release()
        return red

    def answer(self, client, do, **keys):
        """Plays one step with this command, and returns the reason for its refusal, or "ack"."""
        client.answers.clear()
        client.command(do, **keys)
        client.advance()
        answer, = client.answers
        return answer.get("reason", answer["type"])

    def test_an_ack_names_the_tick_and_comes_just_before_its_snapshot(self):
        red = self.start_as_red(games.standoff())
        red.advance(7)
        red.command("move", units=[red.handle("ada")], to=[5000, 8320], id=41)
        red.release(7)
        self.assertEqual(red.receive(), {"type": "ack", "id": 41, "level_run": 1, "tick": 8})
        red.expect("snapshot")
        self.assert_has(red.match, tick=8)
        ada = red.entities[red.handle("ada")]
        self.assertEqual(ada["order"], "move")
        self.assertGreater(ada["x"], 10.5 * games.SCALE)

    def test_an_answer_repeats_any_32_bit_id(self):
        red = self.start_as_red(games.standoff())
        ids = [-2**31, -1, 2**31 - 1, None]
        for command_id in ids:
            red.command("stop", units="all", id=command_id, unknown_key=[1])
        red.advance()
        self.assertEqual([(answer["type"], answer["id"]) for answer in red.answers],
                         [("ack", command_id or 0) for command_id in ids])

    def test_the_next_level_starts_at_tick_0_and_takes_its_own_commands(self):
        red = self.start_as_red(games.game(games.shootout("red", "first"), *games.standoff()["levels"]))
        red.advance()
        self.assert_has(red.match, level="first", tick=1, outcome="win", reason="eliminate")
        self.assertEqual(self.answer(red, "surrender"), "the level is over")
        self.assert_has(red.level, name="field", level_run=2)
        self.assert_has(red.match, step=2, level_run=2, tick=0, outcome="unfinished", reason=None)
        self.assertEqual(self.answer(red, "surrender"), "ack")
        self.assert_has(red.answers[0], level_run=2, tick=1)
        self.assert_has(red.match, stage="over")
        self.assertEqual([run["winners"] for run in red.expect("result")["levels"]], [["red"], ["blue"]])

    def test_an_enemy_a_missing_unit_and_a_fogged_target_get_the_same_words(self):
        red = self.start_as_red(games.game(games.level([
            games.spawn("soldier", "red", 10.5, 32.5, name="ada"),
            games.spawn("post", "blue", 17.5, 32.5, name="bob")]), fog=True))
        ada, bob = red.handle("ada"), red.handle("bob")
        self.assertEqual(self.answer(red, "attack", units=[ada], target=bob), "ack")
        for units in ([bob], [99], [ada, bob]):
            self.assertEqual(self.answer(red, "stop", units=units), "no such unit")
        self.assertEqual(self.answer(red, "attack", units=[ada], target=99), "no such unit")
        self.assert_has(red.entities[ada], order="attack")
        self.assertEqual(self.answer(red, "move", units=[ada], to=[256, 8320]), "ack")
        red.advance(40)
        self.assertNotIn(bob, red.entities)
        self.assertEqual(self.answer(red, "attack", units=[ada], target=bob), "no such unit")

    def test_the_other_documented_refusals(self):
        spawns = [games.spawn("soldier", "red", 10.5, 10.5),
                  games.spawn("post", "red", 5.5, 5.5, name="flag"),
                  games.spawn("post", "blue", 50.5, 10.5), games.spawn("post", "green", 50.5, 50.5)]
        red = self.start_as_red(games.game(games.level(spawns), teams=["red", "blue", "green"]))
        flag = red.handle("flag")
        for point in ([-1, 0], [0, 64 * games.SCALE + 1], [2**31 - 1, -2**31]):
            self.assertEqual(self.answer(red, "move", units="all", to=point), "the point is outside the map")
        self.assertEqual(self.answer(red, "attack", units="all", target=flag), "the target is on your side")
        self.assertEqual(self.answer(red, "move", units=[flag], to=[0, 0]), "none of the units can do that")
        self.assertEqual(self.answer(red, "move", units="all", to=[0, 0]), "ack")
        self.assertEqual(self.answer(red, "surrender"), "ack")
        self.assertEqual({row["team"]: row["standing"] for row in red.state["teams"].values()},
                         {"red": "surrendered", "blue": "playing", "green": "playing"})
        self.assertEqual(self.answer(red, "stop", units="all"), "your team is out")

    def test_the_handle_of_a_dead_unit_does_not_pass_to_a_newborn(self):
        # The tower kills on tick 1, and one heir arrives on that tick and one on the next.
        red = self.start_as_red(games.game(games.level([
            games.spawn("tower", "blue", 10.5, 10.5), games.spawn("scout", "red", 12.5, 10.5, name="old"),
            games.spawn("scout", "red", 40.5, 40.5, name="heir", after=0.05),
            games.spawn("scout", "red", 45.5, 40.5, name="second heir", after=0.1)])))
        old, before = red.handle("old"), set(red.entities)
        red.advance()
        deaths = [event["entity"] for event in red.state["events"] if event["kind"] == "death"]
        self.assertEqual(deaths, [old])
        self.assertEqual(set(red.entities), before - {old} | {max(before) + 1})
        for _ in range(2):
            self.assertEqual(self.answer(red, "move", units=[old], to=[0, 0]), "no such unit")
        for name, birth in (("heir", 2), ("second heir", 3)):
            self.assert_has(red.entities[red.handle(name)], order="idle", birth=birth)

    def test_a_malformed_command_is_refused_at_once(self):
        red = self.start_as_red(games.standoff())
        move = {"do": "move", "units": "all", "to": [0, 0]}
        changes = [{"do": "dance"}, {"do": None}, {"do": 1}, {"do": "attack"},
                   {"do": "attack", "target": "bob"}, {"units": None}, {"units": "some"}, {"units": ["ada"]},
                   {"units": []}, {"units": [2**32 + 1]}, {"to": None}, {"to": [1]}, {"to": [1, 2, 3]},
                   {"to": [1.5, 2]}, {"to": [2**32, 0]}]
        for command_id, change in enumerate(changes):
            with self.subTest(change):
                red.send("command", id=command_id, **{**move, **change})
                self.assert_has(red.expect("refused"), id=command_id)
                self.assert_has(red.match, step=0)
        self.assertEqual(self.answer(red, **move), "ack")

    def test_a_seat_gets_64_commands_a_step(self):
        red = self.start_as_red(games.standoff())
        for command_id in range(66):
            red.command("stop", units="all", id=command_id)
        red.advance()
        self.assertEqual([(answer["type"], answer["id"]) for answer in red.answers],
                         [("refused", 64), ("refused", 65)] + [("ack", i) for i in range(64)])
        self.assertEqual(self.answer(red, "stop", units="all"), "ack")

    def test_a_seat_may_list_its_budget_of_units_a_step(self):
        red = self.start_as_red(games.standoff())
        ada = red.handle("ada")
        red.command("stop", units=[ada] * (512 + 8 - 4), id=1)
        red.command("stop", units=[ada], id=2)
        red.advance()
        self.assertEqual([(answer["type"], answer["id"]) for answer in red.answers],
                         [("refused", 2), ("ack", 1)])
