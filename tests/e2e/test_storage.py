"""What a server leaves on disk: results, replays, and both after a stop or a crash."""
import base64
import contextlib
import json
import random
import resource
import signal
import sqlite3
import time

import msgpack

from support import games
from support.replay import Replay
from support.server import ServerTest, wait_for


class StorageTest(ServerTest):
    def query(self, sql):
        with contextlib.closing(sqlite3.connect(self.folder / "data/truetick.db")) as database:
            return database.execute(sql).fetchall()

    def play_to_surrender(self, name=None, **keys):
        """Red gives up on tick 1. Returns the match's id and its result."""
        match_id, tokens = self.create(**keys)
        red, blue = self.join(tokens[0], name=name), self.join(tokens[1])
        red.command("surrender")
        for client in (red, blue):
            client.release()
        return match_id, blue.until("result")


class Results(StorageTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff())

    def test_a_match_is_on_disk_by_the_time_its_result_arrives(self):
        match_id, result = self.play_to_surrender("Ada", seed=42)
        self.server.stop(signal.SIGKILL)
        stored, = self.results()
        self.assert_has(stored, id=match_id, game="test", seed=42, level="field", outcome="win",
                        reason="surrender", winners=["blue"], ticks=1, hash=result["hash"],
                        replay=self.replay_of(match_id), seats=[{"team": "red", "name": "Ada", "bot": None},
                                                                {"team": "blue", "name": None, "bot": None}])
        self.assertRegex(stored["started_at"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")
        replay = Replay(self.read(stored["replay"]))
        self.assert_has(replay.header, match=match_id, seed=42)
        self.assertEqual(replay.result, result)
        self.assert_has(self.verify(stored["replay"]), status="ok", ticks=1)

    def test_results_are_listed_newest_first(self):
        self.assertEqual(self.results(), [])
        newest_first = [self.play_to_surrender()[0] for _ in range(3)][::-1]
        self.assertEqual([match["id"] for match in self.results()], newest_first)
        self.assertEqual([match["id"] for match in self.results("--limit", 2)], newest_first[:2])
        heading, *lines = self.truetick("results", "--data", "data").stdout.splitlines()
        self.assertEqual(heading.split(),
                         ["MATCH", "STARTED", "GAME", "OUTCOME", "REASON", "TICKS", "WINNERS"])
        self.assertEqual([line.split() for line in lines],
                         [[match["id"], match["started_at"], "test", "win", "surrender", "1", "blue"]
                          for match in self.results()])

    def test_the_schema_has_a_version_and_a_newer_one_is_refused(self):
        self.stop_server()
        self.assertEqual(self.query("PRAGMA user_version"), [(1,)])
        self.query("PRAGMA user_version = 1000")
        for command in (("results",), ("serve", "--listen", "127.0.0.1:0")):
            self.assertRegex(self.truetick(*command, "--data", "data", status=2).stderr, "newer|version")
        self.assertEqual(self.query("PRAGMA user_version"), [(1000,)])

    def test_a_port_in_use_is_an_error(self):
        failed = self.truetick("serve", "--listen", self.server.address, "--data", "other", status=2)
        self.assertIn(self.server.address, failed.stderr)

    def test_tokens_are_neither_stored_nor_logged(self):
        match_id, tokens = self.create()
        for token in tokens:
            self.join(token)
        self.stop_server()
        kept = [self.server.stderr.encode(), self.read("data/truetick.db"),
                repr(Replay(self.read(self.replay_of(match_id))).chunks).encode()]
        self.assertEqual([token for token in tokens for data in kept if token.encode() in data], [])


class PlayerNames(StorageTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff())

    def test_quotes_and_markup_stay_text(self):
        for name in ("'); DROP TABLE seats; --", '<b a="1">&amp;</b>', r'\"%s%n\u001b', "Åsa 地图 🙂", "é" * 32):
            with self.subTest(name):
                match_id, _ = self.play_to_surrender(name)
                replay = self.replay_of(match_id)
                self.assertEqual(self.results()[0]["seats"][0]["name"], name)
                self.assertEqual(self.truetick_json("replay", "info", replay)["seats"][0]["name"], name)
                self.assertIn(name, self.truetick("replay", "info", replay).stdout)

    def test_control_characters_long_names_and_broken_utf_8_are_refused(self):
        _, (token, _) = self.create()
        for name in (b"a\nb", b"\x1b[2J", b"a\0b", b"a\x7f", "\x9b2J".encode(), b"x" * 65, b"caf\xe9", 7):
            with self.subTest(name):
                client = self.connect()
                join = {"type": "join", "token": token, "name": name}
                client.socket.sendall(msgpack.packb(join, use_bin_type=False))
                self.assertIn("name", client.expect("error")["reason"])

    def test_the_first_join_sets_the_name(self):
        _, tokens = self.create()
        self.join(tokens[0], name="first")
        self.join(tokens[0], name="second")
        self.join(tokens[1], name="blue")
        self.stop_server()
        self.assertEqual([seat["name"] for seat in self.results()[0]["seats"]], ["first", "blue"])


class Stopping(StorageTest):
    def run_for(self, ticks):
        red, blue = self.start_match()
        blue.close()
        red.command("move", units="all", to=[256, 256])
        red.advance(ticks)
        return red

    def test_sigterm_stores_running_matches_as_aborted(self):
        self.serve(games.standoff())
        running = {ticks: self.run_for(ticks) for ticks in (3, 45)}
        waiting = self.join(self.create()[1][0])
        with self.server.stopping():
            last_words = {ticks: client.rest()[-1] for ticks, client in running.items()}
            self.assertEqual([message["type"] for message in waiting.rest()], ["error"])
        stored = {match["id"]: match for match in self.results()}
        self.assertEqual(len(stored), 2)
        for ticks, client in running.items():
            match = stored[client.welcome["match"]]
            for result in (last_words[ticks], match):
                self.assert_has(result, outcome="aborted", reason="server_stopped", winners=[], ticks=ticks)
            self.assert_has(self.verify(match["replay"]), status="ok", ticks=ticks)

    def test_sigterm_between_two_levels_leaves_a_replay_that_verifies(self):
        self.serve(games.game(games.shootout("red", "first"), games.shootout("blue", "second")))
        self.run_for(1)
        self.stop_server()
        stored, = self.results()
        self.assert_has(stored, outcome="aborted", reason="server_stopped", ticks=1)
        self.assert_has(self.verify(stored["replay"]), status="ok", ticks=1)

    def test_sigkill_leaves_an_incomplete_replay_and_the_server_starts_again(self):
        self.serve(games.standoff())
        killed_id = self.run_for(110).welcome["match"]
        replay = self.replay_of(killed_id)

        def written():
            # Writes are off the tick thread, so they may trail the snapshots.
            info = self.truetick_json("replay", "info", replay, status=(0, 2))
            return info.get("ticks", 0) >= 90 and self.results()

        wait_for(written, "all but the last second to reach the disk")
        self.server.stop(signal.SIGKILL)
        report = self.verify(replay, status=1)
        self.assert_has(report, status="incomplete")
        self.assertIn(report["ticks"], range(90, 111))

        self.serve("game.yaml")
        new_id, _ = self.play_to_surrender()
        new, killed = self.results()
        self.assert_has(new, id=new_id, outcome="win")
        self.assert_has(killed, id=killed_id, outcome=None)
        self.assertEqual(self.verify(replay, status=1), report)
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])


class Endings(StorageTest):
    def test_without_its_replay_a_match_has_no_winner(self):
        # Noise makes the replay larger than the database, so that a limit on file size hits it alone.
        noise = base64.b64encode(random.Random(1).randbytes(300_000)).decode()
        self.serve(self.write("game.yaml", json.dumps(games.standoff()) + "\n# " + noise))
        match_id, tokens = self.create()
        red, blue = map(self.join, tokens)
        replay = self.folder / self.replay_of(match_id)
        wait_for(lambda: replay.exists() and replay.stat().st_size > 300_000, "the header")
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, (300_000, 300_000))
        red.command("surrender")
        for client in (red, blue):
            client.release()
        self.assertEqual(blue.until("error")["reason"], "the server could not store the match")
        self.assert_has(self.results()[0], outcome="aborted", reason="storage_failed", winners=[])

    def test_a_command_that_no_step_will_take_is_refused(self):
        self.serve(games.standoff())
        red, blue = self.start_match()
        blue.close()
        red.command("stop", units="all", id=7)
        red.command("nonsense", id=8)
        self.assertEqual(red.until("refused")["id"], 8)
        with self.server.stopping():
            last_words = [message for message in red.rest() if message["type"] != "snapshot"]
        self.assertEqual([(message["type"], message.get("id")) for message in last_words][-2:],
                         [("refused", 7), ("result", None)])

    def test_a_client_that_pauses_at_the_end_and_then_speaks_still_gets_the_result(self):
        army = games.spawn("scout", "red", 20, 20, count=200)
        self.serve(games.game(games.level([army], victory=[{"time_limit": 1}]), teams=["red"]))
        red = self.connect(receive_buffer=4096).join(self.create()[1][0])
        red.command("move", units="all", to=[12000, 12000])
        red.release()
        wait_for(lambda: self.results() and self.results()[0]["outcome"], "the match to end")
        time.sleep(4)
        red.command("stop", units="all")
        self.assertEqual(red.rest()[-1]["type"], "result")
