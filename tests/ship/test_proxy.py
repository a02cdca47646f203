"""Matches through Caddy with docker/Caddyfile and TLS, all on loopback. Strace tells whom Caddy calls."""
import contextlib
import http.client
import json
import re
import socket
import ssl
import subprocess

from shipping import CLEAN, SOURCE, run
from support import games
from support.program import TIMEOUT
from support.server import ServerTest, wait_for
from support.websocket import WebSocketClient

LOOPS = 4
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
           "Sec-WebSocket-Key": "A" * 22 + "=="}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Proxy(ServerTest):
    def start_both(self, admin_from=None, **limits):
        self.serve(games.standoff(), "--loops", LOOPS, "--proxy", "127.0.0.1", **limits)
        self.port = free_port()
        on_loopback = f"\n{{\ndefault_bind 127.0.0.1\nhttps_port {self.port}\nauto_https disable_redirects\n"
        self.write("Caddyfile", (SOURCE / "docker/Caddyfile").read_text().replace("\n{\n", on_loopback, 1))
        variables = {**CLEAN, "HOME": self.folder, "UPSTREAM": self.server.address,
                     **({"ADMIN_FROM": admin_from} if admin_from else {})}
        with open(self.folder / "caddy.log", "w") as log:
            caddy = subprocess.Popen(["strace", "-D", "-f", "-o", "calls", "-e", "connect,bind,sendto,execve",
                                      "caddy", "run"], cwd=self.folder, env=variables, stdout=log, stderr=log)
        self.addCleanup(caddy.wait)
        self.addCleanup(caddy.kill)
        wait_for(lambda: caddy.poll() is not None or self.answers(), "Caddy")
        self.assertIsNone(caddy.poll(), self.read("caddy.log").decode())
        self.addCleanup(self.check_caddy_kept_to_itself)

    def answers(self):
        with contextlib.suppress(OSError), self.dial():
            return True

    def check_caddy_kept_to_itself(self):
        calls = self.read("calls").decode()
        # Go binds to these at its start, to learn whether there is IPv6.
        self.assertLessEqual(set(re.findall(r'(?:inet_addr\(|AF_INET6, )"([^"]+)"', calls)),
                             {"127.0.0.1", "::1", "::ffff:127.0.0.1"})
        self.assertLessEqual(set(re.findall(r"connect\(.*?htons\((\d+)", calls)), {str(self.server.port)})
        self.assertEqual(calls.count("execve("), 1, "it ran a program, as it does to install a certificate")
        self.assertIn(b"trust store installation disabled", self.read("caddy.log"))

    def dial(self, source="127.0.0.1"):
        root = self.folder / ".local/share/caddy/pki/authorities/local/root.crt"
        trust = ssl.create_default_context(cafile=root)
        return trust.wrap_socket(socket.create_connection(("127.0.0.1", self.port), TIMEOUT, (source, 0)),
                                 server_hostname="localhost")

    def request(self, method, path, body=None, headers=(), source="127.0.0.1"):
        with contextlib.closing(http.client.HTTPConnection("localhost", self.port)) as link:
            link.sock = self.dial(source)
            link.request(method, path, body and json.dumps(body), dict(headers))
            response = link.getresponse()
            return response.status, response.read()

    def create_match(self, **options):
        status, body = self.request("POST", "/v1/matches", {"game": "test"}, **options)
        return json.loads(body) if status == 201 else status

    def seat(self, match, index):
        site = f"localhost:{self.port}"
        client = WebSocketClient(self.port, match["id"], text=index == 0, over=self.dial(), host=site,
                                 headers={"Origin": f"https://{site}"})
        return self.keep(client).join(match["seats"][index]["token"])

    def upstream_connections(self):
        return self.read("calls").count(f"htons({self.server.port})".encode())

    def test_the_file_is_valid_and_formatted(self):
        path = SOURCE / "docker/Caddyfile"
        run("caddy", "validate", "--config", path, env={"HOME": self.folder, "DOMAIN": "play.example.com"})
        self.assertEqual(run("caddy", "fmt", path, env={"HOME": self.folder}), path.read_text())

    def test_matches_on_every_loop_are_played_over_reused_connections(self):
        self.start_both()
        matches = [self.create_match() for _ in range(2 * LOOPS)]
        pairs = []
        for other, match in zip(matches[-1:] + matches, matches):
            # Caddy keeps connections for upgrades apart, so only one whose upgrade was refused comes again.
            refused, _ = self.request("GET", f"/v1/matches/{other['id']}/stream",
                                      headers={**UPGRADE, "Origin": "https://elsewhere.test"})
            self.assertEqual(refused, 403)
            before = self.upstream_connections()
            red = self.seat(match, 0)
            self.assertEqual(self.upstream_connections(), before, "the connection was not reused")
            pairs.append((red, self.seat(match, 1)))
            self.assertEqual(self.upstream_connections(), before + 1)
        for match, (red, blue) in zip(matches, pairs):
            self.assertEqual([red.welcome["match"], blue.welcome["match"]], [match["id"]] * 2)
            blue.release()
            red.advance(20)
            red.command("surrender")
            red.release()
            self.assertEqual([client.until("result")["winners"] for client in (red, blue)], [["blue"]] * 2)
        self.truetick("verify", "--data", "data")

    def test_only_what_players_need_is_open(self):
        self.start_both(admin_from="127.0.1.1")
        for path in "/", "/page/server/web/index.html", "/healthz", "/v1/games", "/v1/matches?open=true":
            self.assertEqual(self.request("GET", path)[0], 200, path)
        for path in ("/metrics", "/readyz", "/metrics%00", "//metrics", "/%6detrics", "/v1/../metrics",
                     "/v1/%2e%2e/metrics", "/metrics/../v1/games", "/metrics?/v1/",
                     "/metrics%00/../v1/games"):
            self.assertNotEqual(self.request("GET", path)[0], 200, path)
        admin = {"Authorization": f"Bearer {self.server.admin_token}", "X-Forwarded-For": "127.0.1.1"}
        self.assertEqual(self.request("POST", "/v1/reload")[0], 401)
        self.assertEqual(self.request("POST", "/v1/reload", headers=admin)[0], 403)
        self.assertEqual(self.request("POST", "/v1/reload", headers=admin, source="127.0.1.1")[0], 200)

    def test_limits_count_each_client_and_by_default_nobody_is_the_admin(self):
        self.start_both(matches_per_address=1)
        self.assertIn("id", self.create_match(source="127.0.1.1"))
        self.assertEqual(self.create_match(source="127.0.1.1", headers={"X-Forwarded-For": "127.0.1.9"}), 429)
        self.assertIn("id", self.create_match(source="127.0.1.2"))
        admin = {"Authorization": f"Bearer {self.server.admin_token}"}
        self.assertEqual(self.create_match(headers=admin), 403)
