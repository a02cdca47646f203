"""What a server leaves on disk: results and replays."""
import contextlib
import signal
import sqlite3
import time

import msgpack

from support import games
from support.replay import Replay
from support.server import ServerTest, wait_for


def seat(team, name):
    return {"team": team, "name": name, "bot": None, "player": None, "parameters": None}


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
                        replay=self.replay_of(match_id), seats=[seat("red", "Ada"), seat("blue", None)])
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
                         ["MATCH", "STARTED", "GAME", "REVISION", "OUTCOME", "REASON", "TICKS", "WINNERS"])
        self.assertEqual([line.split() for line in lines],
                         [[match["id"], match["started_at"], "test", match["content_hash"][:8], "win",
                           "surrender", "1", "blue"] for match in self.results()])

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
        match_id, tokens, _ = self.seated()
        tokens += [self.server.admin_token,
                   self.server.post(f"/v1/matches/{match_id}/tokens", {"team": "red"}, admin=True)["token"]]
        self.abort(match_id)
        self.ended(match_id)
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
        self.join(tokens[1], name="blue").until_state("playing")
        self.stop_server()
        self.assertEqual([seat["name"] for seat in self.results()[0]["seats"]], ["first", "blue"])


class Endings(StorageTest):
    def test_a_command_that_no_step_will_take_is_refused(self):
        self.serve(games.standoff())
        red, blue = self.start_match()
        blue.close()
        red.command("stop", units="all", id=7)
        red.command("nonsense", id=8)
        self.assertEqual(red.until("refused")["id"], 8)
        self.abort(red.welcome["match"])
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
