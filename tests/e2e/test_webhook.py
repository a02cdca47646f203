"""Results on their way to a back end."""
import http.server
import json
import queue
import threading

from support import docs, games
from support.program import TIMEOUT
from support.server import ServerTest


class Receiver(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        status = self.server.status
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.server.posts.put((status, self.path, self.headers, body))

    def log_message(self, *arguments):
        pass


class Webhook(ServerTest):
    def setUp(self):
        super().setUp()
        self.receiver = http.server.HTTPServer(("127.0.0.1", 0), Receiver)
        self.receiver.posts, self.receiver.status = queue.Queue(), 204
        self.addCleanup(self.receiver.server_close)
        self.addCleanup(self.receiver.shutdown)
        threading.Thread(target=self.receiver.serve_forever, args=[0.02]).start()
        self.write("game.yaml", games.game(games.shootout("red")))
        self.start_server()

    def start_server(self):
        self.serve("game.yaml", "--webhook", f"http://127.0.0.1:{self.receiver.server_port}/results",
                   environment={"no_proxy": "*"})

    def play_hosted(self):
        seats = [{"team": team, "bot": "turtle", "player": f"{team} é"} for team in ("red", "blue")]
        return self.server.post("/v1/matches", {"game": "test", "seats": seats}, 201, admin=True)["id"]

    def next_post(self):
        return self.receiver.posts.get(timeout=TIMEOUT)

    def test_a_result_is_signed_as_documented(self):
        match_id = self.play_hosted()
        _, path, headers, body = self.next_post()
        self.assertEqual((path, headers["Idempotency-Key"]), ("/results", match_id))
        self.assertEqual(json.loads(body), self.ended(match_id, admin=True))
        example = {}
        exec(docs.example("api.md", "def is_genuine"), example)
        secret = self.read("data/webhook-secret").decode().strip()
        self.assertTrue(example["is_genuine"](secret, headers, body))
        self.assertFalse(example["is_genuine"](secret, headers, body.replace(b"red", b"RED")))

    def test_it_is_tried_until_it_is_taken_across_a_crash(self):
        self.receiver.status = 307
        first = self.play_hosted()
        self.assertEqual([self.next_post()[:2] for _ in range(2)], [(307, "/results")] * 2)
        self.server.crash()
        self.receiver.status = 200
        self.start_server()
        while (post := self.next_post())[0] != 200:
            pass
        self.assertEqual(json.loads(post[3])["id"], first)
        second = self.play_hosted()
        self.assertEqual(json.loads(self.next_post()[3])["id"], second)

    def test_only_a_web_address_is_taken(self):
        failed = self.truetick("serve", "--listen", "127.0.0.1:0", "--webhook", "results.json", status=2)
        self.assertIn("http://", failed.stderr)
