"""Matches that outlive their server: crashes, stops and drains."""
import os
import signal
import time

from support import games
from support.replay import COMMANDS, Replay
from support.server import ServerTest, wait_for


class RecoveryTest(ServerTest):
    def play_for(self, ticks, **keys):
        """Red walks off, alone. Returns the match's id, its tokens, and red."""
        match_id, tokens, (red, *others) = self.seated(**keys)
        for other in others:
            other.release()
        red.command("move", units="all", to=[256, 256])
        red.advance(ticks)
        return match_id, tokens, red

    def recorded_ticks(self, match_id):
        return self.truetick_json("replay", "info", self.replay_of(match_id), status=(0, 2)).get("ticks", 0)

    def crash_after(self, match_id, ticks):
        wait_for(lambda: self.recorded_ticks(match_id) >= ticks, "the replay to be written")
        self.server.crash()

    def restart(self, *options, **keys):
        self.stop_server()
        self.serve("game.yaml", *options, **keys)

    def finish_by_surrender(self, clients):
        clients[0].command("surrender")
        for client in clients:
            client.release()
        return clients[-1].until("result")

    def assert_proven(self, match_id):
        result = self.ended(match_id)["result"]
        self.assert_has(self.verify(self.replay_of(match_id)), status="ok")
        self.assertEqual(Replay(self.read(self.replay_of(match_id))).result, {"type": "result", **result})


class Crashes(RecoveryTest):
    def test_a_match_goes_on_with_its_old_tokens_once_all_are_back(self):
        self.serve(games.standoff(fog=True))
        match_id, tokens, _ = self.play_for(115)
        self.crash_after(match_id, 105)
        self.assert_has(self.verify(self.replay_of(match_id), status=1), status="incomplete")
        self.restart()
        red = self.join(tokens[0])
        resumed_at = red.match["tick"]
        self.assertIn(resumed_at, range(105, 116))
        red.release()
        red.until_state("returning")
        self.assert_has(self.server.get(f"/v1/matches/{match_id}"), stage="returning", tick=resumed_at)
        self.assertEqual([seat["pauses_left"] for seat in red.state["seats"].values()],
                         [seat["pauses_left"] for seat in self.start_match()[0].state["seats"].values()])
        blue = self.join(tokens[1])
        self.assert_has(blue.match, tick=resumed_at)
        self.assert_has(self.finish_by_surrender([blue, red]), winners=["red"], ticks=resumed_at + 1)
        self.assert_proven(match_id)

    def test_matches_come_back_on_several_loops_at_once(self):
        self.serve(games.standoff(fog=True))
        matches = [self.play_for(30, bots={"blue": "rush"}) for _ in range(5)]
        self.restart("--loops", 3)
        for match_id, (token,), _ in matches:
            self.assert_has(self.finish_by_surrender([self.join(token)]), winners=["blue"])
            self.assert_proven(match_id)

    def test_a_match_with_a_bot_ends_as_it_would_have_without_the_crashes(self):
        self.write("game.yaml", games.game(games.battle()))
        self.serve("game.yaml")
        request = {"seed": 5, "bots": {"blue": "rush"}}
        undisturbed, = self.start_match(**request)
        undisturbed.release()
        expected = undisturbed.until("result")
        match_id, (token,) = self.create(**request)
        for ticks in (45, 130, 260):
            red = self.join(token)
            red.advance(ticks - red.match["tick"])
            self.crash_after(match_id, ticks - 10)
            self.restart()
        red = self.join(token)
        red.release()
        self.assertEqual(red.until("result"), expected)
        self.assert_proven(match_id)

    def test_a_replay_cut_at_any_byte_goes_on_from_its_last_whole_chunk(self):
        self.serve(games.standoff())
        matches = [self.play_for(60)[:2] for _ in range(12)]
        self.stop_server()
        for number, (match_id, _) in enumerate(matches):
            path = self.folder / self.replay_of(match_id)
            os.truncate(path, max(0, path.stat().st_size - 1 - 17 * number**2))
        self.restart()
        for match_id, tokens in matches:
            self.finish_by_surrender([self.join(token) for token in tokens])
            self.assert_proven(match_id)

    def test_a_decision_that_a_client_has_seen_stands_and_counts_once(self):
        self.serve(games.standoff(stages={"outro": 60}))
        match_id, tokens, red = self.play_for(3)
        red.command("surrender")
        red.advance()
        self.assert_has(red.match, outcome="win")
        for _ in range(2):
            self.server.crash()
            self.restart()
            self.assert_has(self.ended(match_id)["result"], winners=["blue"], ticks=4)
        self.assertEqual(len(self.server.get("/v1/results")["results"]), 1)
        late = self.connect()
        late.send("join", token=tokens[1])
        self.assert_has(late.expect("result"), winners=["blue"])
        self.assert_proven(match_id)

    def test_a_lobby_and_a_replaced_token_survive(self):
        self.serve(games.standoff())
        match_id, (old, blue) = self.create()
        new = self.server.post(f"/v1/matches/{match_id}/tokens", {"team": "red"}, admin=True)["token"]
        self.server.crash()
        self.restart()
        stale = self.connect()
        stale.send("join", token=old)
        stale.expect("error")
        self.finish_by_surrender([self.join(new), self.join(blue)])

    def test_a_match_keeps_its_rules_when_the_files_have_changed(self):
        self.serve(games.standoff())
        match_id, tokens, _ = self.play_for(5)
        self.write("game.yaml", games.game(games.shootout("red")))
        self.restart()
        self.assert_has(self.finish_by_surrender([self.join(token) for token in tokens]), winners=["blue"])
        self.assert_proven(match_id)

    def test_whoever_stays_away_forfeits_unless_everybody_does(self):
        self.serve(games.standoff())
        (half_id, tokens, _), (empty_id, _, _) = self.play_for(5), self.play_for(5)
        self.restart(grace_s=1, return_s=2)
        red = self.join(tokens[0])
        red.until_state("playing")
        while red.match["outcome"] == "unfinished":
            red.advance()
        self.assert_has(red.until("result"), winners=["red"], reason="forfeit")
        self.assert_has(self.ended(empty_id)["result"], outcome="aborted", reason="deserted", winners=[])
        for match_id in (half_id, empty_id):
            self.assert_proven(match_id)

    def test_one_who_has_forfeited_does_not_start_the_grace_time(self):
        teams = ["red", "blue", "green"]
        spawns = [games.spawn("soldier", team, 5 + 25 * i, 30) for i, team in enumerate(teams)]
        self.serve(games.game(games.level(spawns), teams=teams))
        match_id, tokens, (red, blue, green) = self.seated()
        green.command("forfeit")
        for client in (green, blue):
            client.release()
        red.advance(2)
        self.restart(grace_s=1, return_s=2)
        self.join(tokens[2]).release()
        self.assert_has(self.ended(match_id)["result"], reason="deserted", winners=[])

    def test_a_match_that_runs_otherwise_or_has_lost_its_game_is_set_aside(self):
        self.serve(games.standoff())
        (running_id, _, _), (lobby_id, _) = self.play_for(5), self.create(admin_token=self.server.admin_token)
        self.stop_server()
        self.change_database("UPDATE matches SET seed = seed + 1")
        self.serve(games.standoff(name="other"))
        for match_id, reason in ((running_id, "replay_diverged"), (lobby_id, "game_changed")):
            self.assert_has(self.ended(match_id)["result"], outcome="aborted", reason=reason)

    def test_a_damaged_replay_is_set_aside_untouched_and_the_others_resume(self):
        self.serve(games.standoff())
        (damaged_id, _, _), (_, tokens, _) = self.play_for(60), self.play_for(60)
        self.stop_server()
        content = bytearray(self.read(self.replay_of(damaged_id)))
        content[len(content) // 2] ^= 1
        self.write(self.replay_of(damaged_id), bytes(content))
        self.restart()
        self.assert_has(self.ended(damaged_id)["result"], outcome="aborted", reason="replay_damaged")
        self.assertEqual(self.read(self.replay_of(damaged_id)), content)
        self.assert_has(self.join(tokens[0]).match, tick=60)

    def test_a_match_that_was_running_in_two_crashes_is_set_aside(self):
        crowd = games.spawn("scout", "red", 64, 64, count=5000)
        busy = games.game(games.level([crowd], size=(128, 128), victory=[]), name="busy", teams=["red"])
        self.serve(games.standoff(), self.write("busy.yaml", busy), "--loops", 1)
        _, tokens, _ = self.play_for(5)
        busy_id, _ = self.create("busy", bots={"red": "rush"})
        # The signal must find a thread inside the match. In lockstep one nearly always is, and so runs.
        for _ in range(20):
            if self.read("data/crashes").count(busy_id.encode()) == 2:
                break
            wait_for(lambda: self.server.get(f"/v1/matches/{busy_id}")["tick"] > 0, "the match to run")
            self.server.fault_in_busiest_thread()
            self.restart("busy.yaml", "--loops", 1)
        self.assert_has(self.ended(busy_id)["result"], outcome="aborted", reason="crashed")
        self.assertTrue(self.server.get(f"/v1/matches/{busy_id}")["has_replay"])
        self.finish_by_surrender([self.join(token) for token in tokens])


class Stops(RecoveryTest):
    def test_sigterm_suspends_a_match_at_its_very_step(self):
        self.serve(games.game(games.shootout("red", "first"), games.battle("second"), fog=True))
        match_id, tokens, red = self.play_for(47)
        waiting = self.join(self.create()[1][0])
        with self.server.stopping():
            for client in (red, waiting):
                self.assert_has(client.rest()[-1], type="error", retry=True)
            for client in self.clients:
                client.close()
        self.assert_has(self.results()[0], id=match_id, outcome=None)
        self.restart()
        clients = [self.join(token) for token in tokens]
        self.assertEqual(clients[0].state, red.state)
        self.abort(match_id)
        self.assert_has(clients[0].until("result"), outcome="aborted", reason="by_admin")
        self.assert_proven(match_id)

    def test_a_drain_lets_matches_finish(self):
        self.serve(games.standoff())
        clients = self.start_match()
        self.server.post("/v1/drain", status=202, admin=True)
        self.server.get("/readyz", status=503)
        self.server.get("/healthz")
        self.server.post("/v1/matches", {"game": "test"}, status=503, admin=True)
        with self.server.stopping(0):
            self.assert_has(self.finish_by_surrender(clients), winners=["blue"])
            for client in clients:
                client.close()

    def test_a_drain_suspends_what_is_left_at_its_deadline(self):
        self.serve(games.standoff(), drain_s=1)
        _, tokens, red = self.play_for(5)
        with self.server.stopping(signal.SIGUSR1):
            self.assert_has(red.rest()[-1], type="error", retry=True)
            for client in self.clients:
                client.close()
        self.restart()
        self.assert_has(self.join(tokens[0]).match, tick=5)

    def test_another_simulation_version_does_not_start_over_suspended_matches(self):
        self.serve(games.standoff())
        match_id, _, _ = self.play_for(5)
        self.stop_server()
        self.change_database("UPDATE matches SET simulation = simulation - 1")
        replay = Replay(self.read(self.replay_of(match_id)), is_whole=False)
        replay.header["simulation"] -= 1
        self.write(self.replay_of(match_id), replay.to_bytes())
        refused = self.truetick("serve", "game.yaml", "--listen", "127.0.0.1:0", "--data", "data", status=2)
        self.assertIn("--abort-suspended", refused.stderr)
        self.restart("--abort-suspended")
        self.assert_has(self.ended(match_id)["result"], outcome="aborted", reason="other_version")

    def test_a_second_server_on_the_same_folder_is_refused(self):
        self.serve(games.standoff())
        refused = self.truetick("serve", "--listen", "127.0.0.1:0", "--data", "data", status=2)
        self.assertIn("another server", refused.stderr)


class Absence(RecoveryTest):
    def test_a_player_who_leaves_for_good_forfeits_live_and_in_the_replay(self):
        self.serve(games.standoff(), lockstep=False, grace_s=1)
        match_id, _, (red, blue) = self.seated()
        red.close()
        blue.until_status(lambda status: [seat["connected"] for seat in status["seats"]] == [False, True])
        self.assert_has(blue.until("result"), outcome="win", winners=["blue"], reason="forfeit")
        self.assert_proven(match_id)
        commands = [command for step in Replay(self.read(self.replay_of(match_id))).steps
                    for command in step[COMMANDS]]
        self.assertEqual([(command["team"], command["do"]) for command in commands], [("red", "forfeit")])

    def test_a_stall_of_the_server_counts_against_nobody(self):
        self.serve(games.standoff(), lockstep=False, grace_s=3, handshake_s=3)
        _, tokens, (red, blue) = self.seated()
        red.close()
        back = self.connect()
        blue.until_status(lambda status: not status["seats"][0]["connected"])
        self.server.process.send_signal(signal.SIGSTOP)
        time.sleep(5)
        self.server.process.send_signal(signal.SIGCONT)
        blue.send("ping")
        blue.until("pong")
        back.join(tokens[0])
        self.assert_has(self.finish_by_surrender([blue, back]), winners=["red"], reason="surrender")

    def test_nobody_loses_when_all_go_at_once_but_one_who_is_out(self):
        teams = ["red", "blue", "green"]
        posts = [games.spawn("post", team, 10 * number + 5, 5) for number, team in enumerate(teams)]
        self.serve(games.game(games.level(posts), teams=teams), lockstep=False, grace_s=1)
        match_id, _, (red, blue, green) = self.seated()
        green.command("forfeit")
        green.until("ack")
        for client in (red, blue):
            client.close()
        self.assert_has(green.until("result"), outcome="aborted", reason="deserted", winners=[])
        self.assert_proven(match_id)
