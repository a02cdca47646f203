"""Results and replays on their way to a back end."""
import json
import os
import signal
from unittest import mock
from urllib.parse import urlsplit

from support import docs, games
from support.receiver import NO_PROXY, Receiver
from support.server import ServerTest, wait_for


class Webhook(ServerTest):
    def setUp(self):
        super().setUp()
        receiver = Receiver(self)
        self.url, self.result_inbox, self.replay_inbox = receiver.url, receiver.results, receiver.replays
        self.write("game.yaml", games.game(games.shootout("red")))

    def start_server(self, *options, **limits):
        self.serve("game.yaml", "--webhook", self.url, *options, environment=NO_PROXY, **limits)

    def play_hosted(self):
        seats = [{"team": team, "bot": "turtle", "player": f"{team} é"} for team in ("red", "blue")]
        return self.server.post("/v1/matches", {"game": "test", "seats": seats}, 201, admin=True)["id"]

    def assert_signed(self, post):
        example = {}
        exec(docs.example("api.md", "def is_genuine"), example)
        secret = self.read("data/webhook-secret").decode().strip()
        self.assertTrue(example["is_genuine"](secret, post.headers, post.body))
        self.assertFalse(example["is_genuine"](secret, post.headers, post.body[:-1] + b"?"))

    def test_a_result_and_its_replay_are_signed_as_documented(self):
        self.start_server("--webhook-replays")
        match_id = self.play_hosted()
        result, replay = self.result_inbox.next(), self.replay_inbox.next()
        self.assertEqual(json.loads(result.body), self.ended(match_id, admin=True))
        self.assertEqual(replay.body, self.read(self.replay_of(match_id)))
        for post, key in ((result, match_id), (replay, f"{match_id}.ttr")):
            self.assertEqual((post.path, post.headers["Idempotency-Key"], post.headers["Truetick-Match"]),
                             ("/results", key, match_id))
            self.assert_signed(post)

    def test_it_is_tried_until_it_is_taken_across_a_crash(self):
        self.start_server()
        self.result_inbox.status = 307
        first = self.play_hosted()
        self.assertEqual([self.result_inbox.next()[:2] for _ in range(2)], [(307, "/results")] * 2)
        self.server.crash()
        self.result_inbox.status = 200
        self.start_server()
        self.assertEqual(json.loads(self.result_inbox.next_taken().body)["id"], first)
        second = self.play_hosted()
        self.assertEqual(json.loads(self.result_inbox.next().body)["id"], second)
        self.assertTrue(self.replay_inbox.posts.empty())

    def test_no_result_waits_behind_a_replay(self):
        self.start_server("--webhook-replays")
        self.replay_inbox.may_answer.clear()
        self.play_hosted()
        self.result_inbox.next(), self.replay_inbox.next()
        second = self.play_hosted()
        self.assertEqual(self.result_inbox.next().headers["Truetick-Match"], second)
        self.assertEqual(self.server.events("replay_webhook_failed"), [])
        self.replay_inbox.may_answer.set()

    def test_a_drain_waits_for_the_receiver_and_a_long_replay_is_kept_and_streamed(self):
        self.replay_inbox.status = 503
        self.start_server("--webhook-replays")
        kept, deleted = self.play_hosted(), self.play_hosted()
        wait_for(lambda: self.server.metric('undelivered{what="replay"}') == 2, "both replays to be refused")
        self.server.stop()
        self.assertTrue(self.server.events("replays_undelivered"))
        size = 64 << 20
        os.truncate(self.folder / self.replay_of(kept), size)
        os.remove(self.folder / self.replay_of(deleted))
        self.change_database("UPDATE matches SET ended_at = '2000-01-01T00:00:00Z'; DELETE FROM high_scores")

        self.start_server("--webhook-replays", keep_days=1)
        before = self.server.peak_memory()
        self.server.process.send_signal(signal.SIGUSR1)
        wait_for(lambda: self.server.metric('undelivered{what="replay"}') == 1, "the deleted one to go")
        while len(self.replay_inbox.next().body) != size:
            pass
        self.assertLess(self.server.peak_memory() - before, size / 2)
        with self.server.stopping(0):
            self.replay_inbox.status = 201
            post = self.replay_inbox.next_taken()
        self.assertEqual(len(post.body), size)
        self.assert_signed(post)
        self.assertEqual(self.server.events("replays_undelivered"), [])

    def test_only_a_web_address_is_taken(self):
        for options, hint in ((["--webhook", "results.json"], "http://"),
                              (["--webhook-replays"], "--webhook URL")):
            self.assertIn(hint, self.truetick("serve", "--listen", "127.0.0.1:0", *options, status=2).stderr)

    def test_only_a_webhook_and_agones_need_libcurl(self):
        self.write("libraries/libcurl.so.4", "not a library")
        with mock.patch.dict(os.environ, LD_LIBRARY_PATH=str(self.folder / "libraries")):
            refusal = self.truetick("serve", "--listen=127.0.0.1:0", "--webhook", self.url, status=2).stderr
            self.assertRegex(refusal, r"cannot load libcurl \(.*libcurl\.so\.4.*\); install it")
            with mock.patch.dict(os.environ, AGONES_SDK_HTTP_PORT=str(urlsplit(self.url).port)):
                self.assertEqual(self.truetick("serve", "--listen=127.0.0.1:0", status=2).stderr, refusal)
            self.serve("game.yaml")
        self.assertEqual(self.ended(self.play_hosted())["result"]["winners"], ["red"])
