"""Safe defaults and limits. Other loopback addresses stand in for other people."""
import contextlib
import fcntl
import json
import os
import re
import shutil
import stat
import subprocess
import time
import unittest

import msgpack

from support import docs, games
from support.client import Client
from support.program import program
from support.server import ServerTest, wait_for

STRANGER, OTHER_STRANGER = "127.0.0.2", "127.0.0.3"


def is_closed(client):
    with contextlib.suppress(ConnectionResetError):
        return client.socket.recv(1) == b""
    return True


class GuardTest(ServerTest):
    def start_alone(self, *options, before=()):
        """Starts a server whose log goes to a pipe. Returns the process and a way to connect."""
        process = self.start(*before, program(), "serve", self.write("game.yaml", games.standoff()),
                             "--listen", "127.0.0.1:0", *options)
        port = int(process.stdout.readline().rpartition(b":")[2])
        return process, lambda: self.keep(Client(port))


class Admin(GuardTest):
    def test_the_token_is_made_once_for_the_owner_alone(self):
        self.serve(games.standoff())
        token = self.server.admin_token
        self.assertRegex(token, "^[0-9a-f]{48}$")
        self.assertEqual(stat.S_IMODE((self.folder / "data/admin-token").stat().st_mode), 0o600)
        self.server.get("/healthz", 401, headers={"Authorization": f"Bearer {token[:-1]}"})
        self.stop_server()
        self.write("data/admin-token", token + "\r\n")
        self.serve("game.yaml")
        self.server.post("/v1/drain", status=202, headers={"Authorization": f"bearer {token}"})

    def test_the_variable_sets_it_unless_it_is_empty(self):
        self.serve(games.standoff(), environment={"TRUETICK_ADMIN_TOKEN": "sesame"})
        self.server.get("/healthz", headers={"Authorization": "Bearer sesame"})
        self.assertFalse((self.folder / "data/admin-token").exists())
        self.stop_server()
        self.serve("game.yaml", environment={"TRUETICK_ADMIN_TOKEN": ""})
        self.server.post("/v1/drain", status=401, headers={"Authorization": "Bearer "})

    def test_the_data_folder_is_the_owners_alone_however_it_is_spelt(self):
        self.start_alone("--data", "above/data/")
        self.assertEqual(stat.S_IMODE((self.folder / "above/data").stat().st_mode), 0o700)

    def test_nothing_is_open_to_others_in_a_folder_that_is(self):
        self.addCleanup(os.umask, os.umask(0o022))
        (self.folder / "data").mkdir()
        self.serve(games.standoff())
        self.create()
        modes = {path.name: path.stat().st_mode & 0o077 for path in (self.folder / "data").iterdir()}
        self.assertIn("truetick.db-wal", modes)
        self.assertEqual(modes, dict.fromkeys(modes, 0))

    def test_the_operator_can_open_replays(self):
        self.serve(games.standoff(), "--public-replays")
        match_id, _, _ = self.seated()
        self.server.get(f"/v1/matches/{match_id}/replay", 409)
        self.abort(match_id)
        self.ended(match_id)
        self.assertEqual(self.server.get(f"/v1/matches/{match_id}/replay"),
                         self.read(self.replay_of(match_id)))


class Pages(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff(), "--host", "play.example", "--origin", "https://game.example")

    def test_host(self):
        for host, status in (("localhost:1", 200), ("[::1]:7777", 200), ("PLAY.example", 200),
                             ("other.example", 403), ("localhost.other.example", 403),
                             ("127.0.0.1.example", 403)):
            self.server.get("/v1/games", status, headers={"Host": host})

    def test_origin(self):
        match_id, _ = self.create()
        for origin, is_allowed in ((f"http://{self.server.address}", True), ("https://game.example", True),
                                   ("http://game.example", False), ("http://127.0.0.1:1", False),
                                   ("null", False)):
            with self.subTest(origin):
                self.server.post("/v1/matches", {"game": "test"}, 201 if is_allowed else 403,
                                 headers={"Origin": origin})
                stream = self.open_stream(match_id, headers={"Origin": origin})
                self.assertEqual(stream.response.status_code, 101 if is_allowed else 403)
        preflight = self.server.request("OPTIONS", "/v1/matches", headers={"Origin": "https://game.example"})
        self.assertEqual(preflight.headers["Access-Control-Allow-Origin"], "https://game.example")
        self.assertIn("Content-Type", preflight.headers["Access-Control-Allow-Headers"])


class Slips(ServerTest):
    def test_a_site_that_no_header_can_match_is_refused(self):
        for option, site in (("--host", "play.example:443"), ("--host", "https://play.example"),
                             ("--origin", "https://game.example/"), ("--origin", "game.example"),
                             ("--origin", "*")):
            refused = self.truetick("serve", "--listen", "127.0.0.1:0", option, site, status=2)
            self.assertIn(f"{option} takes", refused.stderr)


class Addresses(ServerTest):
    def book(self, status, source, forwarded=None, **options):
        self.server.post("/v1/matches", {"game": "test"}, status, source=source,
                         headers={"X-Forwarded-For": forwarded} if forwarded else {}, **options)

    def test_only_a_named_proxy_speaks_for_a_client(self):
        self.serve(games.standoff(), "--proxy", "127.0.1.0/24", matches_per_address=1)
        self.book(201, STRANGER, "192.0.2.1")
        self.book(429, STRANGER, "192.0.2.2")
        self.book(201, STRANGER, admin=True)
        self.book(201, "127.0.1.1", "192.0.2.1")
        self.book(429, "127.0.1.2", "192.0.2.9, 192.0.2.1, 127.0.1.7")
        self.book(201, "127.0.1.1", "2001:db8::1")
        self.book(429, "127.0.1.1", "2001:db8::2")

    def test_connections_for_each_address_and_in_all(self):
        self.serve(games.standoff(), connections_per_address=2, connections=3)
        first, second, third = (self.connect(source=STRANGER) for _ in range(3))
        self.assertTrue(is_closed(third))
        other = self.connect(source=OTHER_STRANGER)
        self.assertTrue(is_closed(self.connect()))
        for client in (first, second, other):
            client.send("create", game="test")
            client.expect("created")

    def test_more_connections_buy_no_more_messages_and_a_quiet_neighbour_stays(self):
        self.serve(games.standoff(), lockstep=False, messages_per_s=20)
        match_id, tokens = self.create()
        quiet = self.connect(source=STRANGER).join(tokens[0])
        burst = msgpack.packb({"type": "ping"}) * 90 + msgpack.packb({"type": "bye"})

        def flood(source):
            spectator = self.connect(source=source)
            spectator.send("join", match=match_id)
            with contextlib.suppress(ConnectionError):
                spectator.socket.sendall(burst)
            return spectator.rest()[-1]["reason"]

        self.assertNotIn("too fast", flood(STRANGER))
        self.assertTrue(any("too fast" in flood(STRANGER) for _ in range(50)))
        self.assertNotIn("too fast", flood(OTHER_STRANGER))
        quiet.send("ping")
        quiet.until("pong")

    def test_requests_have_a_rate(self):
        self.serve(games.standoff(), requests_per_s=1)
        statuses = [self.server.request("GET", "/healthz", source=STRANGER).status for _ in range(60)]
        self.assertEqual(statuses[:5], [200] * 5)
        self.assertIn(429, statuses)
        self.server.get("/healthz", source=STRANGER, admin=True)
        self.server.get("/healthz", source=OTHER_STRANGER)
        self.assertEqual(self.server.metric('refusals_total{what="request"}'), statuses.count(429))


class Limits(GuardTest):
    def test_matches_and_lobbies_have_their_own_caps(self):
        self.serve(games.standoff(), matches=2, lobbies=1)
        first, tokens = self.create()
        self.assertIn("waiting", self.server.post("/v1/matches", {"game": "test"}, 503)["error"])
        [self.join(token) for token in tokens][0].until_state("playing")
        self.start_match()[0].until_state("playing")
        self.assertIn("no room", self.server.post("/v1/matches", {"game": "test"}, 503)["error"])
        self.abort(first)
        wait_for(lambda: self.server.request("GET", "/readyz").status == 200, "room for a match")

    def test_visitors_cannot_use_up_the_lobbies_of_the_admin(self):
        self.serve(games.standoff(), lobbies=1)
        for is_admin, status in ((False, 201), (False, 503), (True, 201), (True, 503)):
            self.server.post("/v1/matches", {"game": "test"}, status, admin=is_admin)

    def test_a_busy_server_refuses_new_matches(self):
        crowd = games.spawn("scout", "red", 64, 64, count=5000)
        level = games.level([crowd], size=(128, 128), victory=[])
        self.serve(games.game(level, teams=["red"], tick_rate=240), "--loops", 1, lockstep=False,
                   load_percent=1)
        self.create(bots={"red": "rush"})
        wait_for(lambda: self.server.request("GET", "/readyz").status == 503, "the load to show")
        self.assertIn("no room", self.server.post("/v1/matches", {"game": "test"}, 503)["error"])

    def test_a_lobby_expires_and_leaves_no_replay(self):
        self.serve(games.standoff(), lobby_s=1)
        official = self.server.post("/v1/matches", {"game": "test"}, 201, admin=True)["id"]
        match_id, tokens = self.create()
        self.assertIn("called off", self.join(tokens[0]).expect("error")["reason"])
        self.assert_has(self.ended(official), has_replay=False, started_at=None)
        self.server.get(f"/v1/matches/{match_id}", 404)
        self.assertEqual(list((self.folder / "data/replays").iterdir()), [])

    def test_a_handshake_cannot_be_drawn_out(self):
        self.serve(games.standoff(), handshake_s=1)
        silent, stream = self.connect(greeting=b""), self.open_stream(self.create()[0])
        trickler = self.connect(greeting=b"GET /healthz HTTP/1.1\r\nX: ")
        with self.assertRaises(ConnectionError):
            for _ in range(1200):
                trickler.socket.sendall(b"x")
                time.sleep(0.1)
        for client in (silent, stream):
            self.assertIn("time", client.expect("error")["reason"])

    def test_a_flood_ends_its_own_connection_alone(self):
        self.serve(games.standoff(), lockstep=False, messages_per_s=10)
        red, blue = self.start_match()
        with contextlib.suppress(ConnectionError):
            for _ in range(500):
                red.send("ping")
        self.assertIn("too fast", red.rest()[-1]["reason"])
        blue.command("stop", units="all")
        blue.until("ack")

    def test_a_flood_of_bytes_is_dropped(self):
        self.serve(games.standoff(), lockstep=False, kib_per_s=1)
        red, blue = self.start_match()
        blue.until_state("playing")
        with contextlib.suppress(ConnectionError):
            red.send("ping", padding="x" * 500_000)
        blue.until_status(lambda status: not status["seats"][0]["connected"] or blue.match["tick"] > 1000)
        self.assertFalse(blue.status["seats"][0]["connected"])

    def test_visitors_cannot_use_up_the_files_that_matches_need(self):
        _, connect = self.start_alone("--loops", 1, before=("prlimit", "--nofile=100"))
        player = connect()
        player.send("create", game="test", bots={"blue": "turtle"})
        token = player.expect("created")["seats"][0]["token"]
        crowd = [connect() for _ in range(100)]
        self.assertTrue(is_closed(crowd[-1]))
        player.join(token).command("surrender")
        self.assert_has(player.until("result"), winners=["blue"])

    def test_a_log_that_is_not_read_holds_nothing_up_and_loses_nothing(self):
        process, connect = self.start_alone()
        fcntl.fcntl(process.stderr, fcntl.F_SETPIPE_SZ, 4096)
        client = connect()
        for _ in range(100):
            client.send("create", game="test")
            client.expect("created")
        client.close()
        process.terminate()
        events = [json.loads(line)["event"] for line in self.finish(process).stderr.splitlines()]
        self.assertEqual(events, ["match_created"] * 100 + ["stopping"])

    def test_the_limits_are_as_documented(self):
        page = (docs.DOCS / "hosting.md").read_text(encoding="utf-8")
        documented = re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.MULTILINE)
        source = (docs.DOCS / "../server/net/limits.h").read_text(encoding="utf-8")
        self.assertEqual(documented, re.findall(r"LIMIT\((\w+), +(\d+),", source))
        for setting, cause in (("grase_s=1", '"grace_s"'), ("matches=0", "from 1"), ("matches", "matches=N")):
            self.assertIn(cause, self.truetick("serve", "--limit", setting, status=2).stderr)


class Observing(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff())
        self.match_id, tokens = self.create()
        red, blue = self.join(tokens[0], name='"} 1 <b>'), self.join(tokens[1])
        blue.release()
        red.command("dance")
        red.advance(12)

    def test_metrics_and_the_log_count_what_happens_and_name_nobody(self):
        wait_for(lambda: self.server.metric("tick_duration_seconds_count") == 12, "the steps to be counted")
        for name, value in (('matches{state="playing"}', 1), ('clients{role="player"}', 2),
                            ('refusals_total{what="command"}', 1)):
            self.assertEqual(self.server.metric(name), value)
        self.assertGreater(self.server.metric("sent_bytes_total"), self.server.metric("received_bytes_total"))
        self.assertEqual([(entry["event"], entry["match"]) for entry in self.server.events()],
                         [("match_created", self.match_id), ("match_started", self.match_id)])
        self.assertNotIn("<b>", repr([self.server.events(), self.server.get("/metrics")]))

    @unittest.skipUnless(shutil.which("promtool"), "needs promtool")
    def test_promtool_accepts_the_metrics(self):
        subprocess.run(["promtool", "check", "metrics"], input=self.server.get("/metrics"), check=True)
