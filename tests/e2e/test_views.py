"""What snapshots show and hide, in both encodings."""
from support import games
from support.games import TWO_RED_SEATS
from support.server import ServerTest


class Fog(ServerTest):
    def test_an_enemy_comes_and_goes_under_one_handle_and_keeps_its_secrets(self):
        spawns = [games.spawn("post", "red", 10.5, 32.5),
                  games.spawn("scout", "blue", 22.5, 32.5, name="bob")]
        self.serve(games.game(games.level(spawns), fog=True))
        red, blue = self.start_match()
        red.release()
        self.assertEqual(list(red.entities), [1])
        for x, in_sight in ((12, True), (30, False), (12, True)):
            blue.command("move", units="all", to=[x * games.SCALE, 8320])
            for _ in range(30):
                blue.advance()
                red.until("snapshot")
                bob = blue.entities[blue.handle("bob")]
                near = (bob["x"] - 2688)**2 + (bob["y"] - 8320)**2 <= (8 * games.SCALE)**2
                self.assertEqual(red.entities.get(2), {**bob, "order": "idle", "birth": 0} if near else None)
                self.assertEqual(red.state["events"], [])
            self.assertEqual(2 in red.entities, in_sight)

    def test_what_happens_under_the_fog_changes_no_byte(self):
        self.serve(games.standoff(fog=True))

        def seen_by_red(encoding, blue_goal):
            _, tokens = self.create()
            red, blue = self.join(tokens[0], encoding=encoding), self.join(tokens[1])
            red.command("move", units="all", to=[256, 256])
            blue.command("move", units="all", to=blue_goal)
            for client in (red, blue):
                client.release(39)
            return [red.until("snapshot") for _ in range(40)]

        for encoding in ("plain", "packed"):
            self.assertEqual(seen_by_red(encoding, [16000, 0]), seen_by_red(encoding, [9000, 16000]))

    def test_allies_share_their_sight_and_their_win(self):
        spawns = [games.spawn("post", "red", 5.5, 5.5), games.spawn("post", "green", 50.5, 50.5),
                  games.spawn("post", "blue", 55.5, 50.5), games.spawn("post", "blue", 5.5, 50.5)]
        self.serve(games.game(games.level(spawns), teams=["red", "green", "blue"], fog=True,
                              alliances=[["red", "green"]]))
        red, green, blue = self.start_match()
        self.assertCountEqual([(row["team"], row["birth"]) for row in red.entities.values()],
                              [("red", 1), ("green", 1), ("blue", 0)])
        blue.command("surrender")
        for client in (red, green, blue):
            client.release()
        self.assertCountEqual(red.until("result")["winners"], ["red", "green"])
        self.assertCountEqual([event["team"] for event in red.state["events"] if event["kind"] == "victory"],
                              ["red", "green"])


class Encodings(ServerTest):
    def start_both(self, game):
        """A plain and a packed client on red, and a client on blue."""
        self.serve({**game, "teams": TWO_RED_SEATS})
        _, self.tokens = self.create(seed=1)
        return [self.join(token, encoding=encoding)
                for token, encoding in zip(self.tokens, ("plain", "packed", "plain"))]

    def step_together(self, *clients):
        for client in clients:
            client.release(client.match["step"])
        for client in clients:
            client.until("snapshot")
        self.assertEqual(clients[0].state, clients[1].state)

    def test_both_hold_equal_state_through_two_battles_and_rejoins(self):
        plain, packed, blue = self.start_both(
            games.game(games.battle("first", 12), games.battle("second", 8), fog=True))
        events, shells = set(), 0
        while plain.match["stage"] != "over":
            if plain.match["tick"] == 0:
                for client in (plain, blue):
                    client.command("attack_move", units="all", to=[6784, 8320])
            # In mid-walk and mid-fight, where a keyframe has to carry the rows' steps too.
            if plain.match["tick"] in (20, 90):
                packed = self.join(self.tokens[1], encoding="packed")
                self.assertEqual(packed.state, plain.state)
            elif plain.match["tick"] == 110:
                plain = self.join(self.tokens[0])
                self.assertEqual(plain.state, packed.state)
            self.step_together(plain, packed, blue)
            events |= {event["kind"] for event in plain.state["events"]}
            shells += len(plain.state["projectiles"])
        self.assert_has(plain.match, level_run=2, tick=160)
        self.assertEqual(events, {"shot", "blast", "hit", "death"})
        self.assertGreater(shells, 0)
        self.assertEqual(plain.expect("result"), packed.expect("result"))

    def test_a_plain_snapshot_holds_only_the_news(self):
        plain, packed, blue = self.start_both(games.standoff())
        plain.command("move", units="all", to=[5000, 8320])
        self.step_together(plain, packed, blue)
        for client in (plain, packed, blue):
            client.release(1)
        snapshot = plain.expect("snapshot")
        ada = plain.handle("ada")
        self.assertEqual(snapshot, {"type": "snapshot", "match": {"set": [{"id": 1, "step": 2, "tick": 2}]},
                                    "entities": {"set": [{"id": ada, "x": plain.entities[ada]["x"]}]}})

    def test_spawns_past_the_entity_limit_are_lost_and_clients_stay_right(self):
        spawns = [games.spawn("post", "red", 30.5, 30.5, count=2), games.spawn("tower", "blue", 10.5, 10.5),
                  games.spawn("scout", "red", 40.5, 40.5, count=5, after=0.1),
                  games.spawn("scout", "red", 50.5, 50.5, after=0.2),
                  games.spawn("post", "blue", 20.5, 50.5, count=5, after=0.2)]
        clients = self.start_both(
            games.game(games.level(spawns, victory=[{"time_limit": 0.3}]), entity_limit=4))
        counts, seen = [], []
        for _ in range(6):
            self.step_together(*clients)
            rows = clients[0].entities.values()
            counts.append(tuple(sum(row["team"] == team for row in rows) for team in ("red", "blue")))
            seen.append(sorted((row["team"], row["type"], row["x"], row["y"]) for row in rows))
        self.assertEqual(counts, [(2, 1), (4, 1), (4, 1), (4, 4), (4, 4), (4, 4)])
        clients[0].expect("result")
        replay = self.replay_of(clients[0].welcome["match"])
        dumped = [sorted((row["team"], row["type"], row["x"] * games.SCALE, row["y"] * games.SCALE)
                         for row in line["entities"]) for line in self.dump(replay)[1:]]
        self.assertEqual(seen, dumped)
        self.assert_has(self.verify(replay), status="ok")
