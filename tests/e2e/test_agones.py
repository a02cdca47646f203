"""The server in a pod of Agones, against a mock of the sidecar."""
import contextlib
import json
import signal
import sqlite3
import threading

import yaml

from support import docs, games
from support.receiver import NO_PROXY, Receiver
from support.server import Server, ServerTest, wait_for
from support.sidecar import Sidecar

PATCH = "PATCH /v1beta1/counters/matches"


def manifest(name):
    return yaml.safe_load((docs.DOCS.parent / "docker/agones" / name).read_text())["spec"]


class PodTest(ServerTest):
    def setUp(self):
        super().setUp()
        self.sidecar, self.receiver = Sidecar(), Receiver(self)
        self.addCleanup(self.sidecar.stop)
        self.environment = {**NO_PROXY, "AGONES_SDK_HTTP_PORT": str(self.sidecar.port)}

    def start_pod(self, **limits):
        self.serve(games.standoff(), "--webhook", self.receiver.url, environment=self.environment, matches=4,
                   **limits)
        self.addCleanup(self.interrupt)

    def interrupt(self):
        self.server.stop(signal.SIGINT)

    def open_lobby(self):
        return self.server.post("/v1/matches", {"game": "test"}, 201, admin=True)["id"]


class Counting(PodTest):
    def test_an_allocation_is_neither_overwritten_nor_counted_twice(self):
        self.start_pod()
        self.sidecar.await_counter("Ready", 0, 4)
        self.sidecar.allocate(2)
        first = self.open_lobby()
        self.assertNotIn(PATCH, self.sidecar.await_round())

        def allocate_once():
            self.sidecar.before_patch = lambda: None
            self.sidecar.allocate(2)

        self.sidecar.before_patch = allocate_once
        self.abort(first)
        self.sidecar.await_counter("Allocated", 3, 4)
        self.assertNotIn(PATCH, self.sidecar.await_round())

    def test_a_pod_is_given_back_once_it_is_empty_and_has_delivered(self):
        self.start_pod(reservation_s=1)
        self.receiver.results.may_answer.clear()
        match_id = self.open_lobby()
        self.sidecar.await_counter("Allocated", 1, 4)
        self.sidecar.allocate()  # whose match never comes
        self.abort(match_id)
        self.sidecar.await_counter("Allocated", 0, 4)
        self.assertNotIn("POST /ready", self.sidecar.await_round())
        self.receiver.results.may_answer.set()
        self.sidecar.await_counter("Ready", 0, 4)

    def test_a_full_disk_leaves_no_slot_on_offer(self):
        self.start_pod(free_mib=2000000000)
        self.sidecar.await_counter("Ready", 0, 0)


class Troubles(PodTest):
    def test_a_sidecar_that_starts_late_fails_and_restarts(self):
        sidecar = self.sidecar
        sidecar.stop()
        self.start_pod()
        self.open_lobby()
        wait_for(lambda: self.server.events("agones_failed"), "a complaint")
        sidecar.fails = True
        sidecar.start()
        sidecar.await_round()
        sidecar.fails = False
        sidecar.await_counter("Allocated", 1, 4)
        self.assertLess(sidecar.calls.index("POST /ready"), sidecar.calls.index("POST /allocate"))

        sidecar.forgets, start = True, len(sidecar.calls)
        self.open_lobby()
        wait_for(lambda: PATCH in sidecar.calls[start:], "a change that the restart loses")
        sidecar.stop()
        sidecar.forgets = False
        sidecar.start()
        sidecar.await_counter("Allocated", 2, 4)
        causes = [entry["cause"] for entry in self.server.events("agones_failed")]
        self.assertEqual(causes.count("GET /gameserver: connection error"), 1)

    def test_matches_go_on_while_the_sidecar_hangs(self):
        asked = threading.Event()
        with self.sidecar.lock:
            self.sidecar.http.verify_request = lambda *_: asked.set() or True
            self.start_pod()
            wait_for(asked.is_set, "a call")
            red, blue = self.start_match()
            red.command("surrender")
            red.release(), blue.release()
            self.assert_has(blue.until("result"), winners=["blue"])
            self.assertEqual(self.sidecar.calls, [])

    def test_no_health_is_reported_while_a_loop_hangs(self):
        self.start_pod()
        wait_for(lambda: "POST /health" in self.sidecar.calls, "health")
        creator = threading.Thread(target=self.server.request, args=["POST", "/v1/matches", {"game": "test"}])
        with contextlib.closing(sqlite3.connect(self.folder / "data/truetick.db")) as database:
            database.execute("BEGIN IMMEDIATE")
            creator.start()
            wait_for(lambda: "POST /health" not in self.sidecar.await_round(), "silence")
        creator.join()
        wait_for(lambda: "POST /health" in self.sidecar.calls[-3:], "health again")

    def test_a_fleet_without_a_webhook_or_a_counter_is_told_so(self):
        self.sidecar.has_counter = False
        self.serve(games.standoff(), environment=self.environment)
        self.addCleanup(self.interrupt)
        wait_for(lambda: self.sidecar.state == "Ready", "readiness")
        self.sidecar.allocate(0)
        self.assertNotIn("POST /ready", self.sidecar.await_round()[1:])
        self.assertEqual(self.server.events("results_will_be_lost")[0]["level"], "error")
        self.assertIn("counter not found: matches", self.server.events("agones_failed")[0]["cause"])
        self.interrupt()
        self.assertNotIn("POST /shutdown", self.sidecar.calls)

    def test_the_port_must_be_one(self):
        server = Server(self.folder, [], {"AGONES_SDK_HTTP_PORT": "65536"})
        with server.stopping(0, status=2):
            pass
        self.assertIn("AGONES_SDK_HTTP_PORT", server.stderr)


class Leaving(PodTest):
    def test_sigterm_ends_matches_at_the_deadline_and_waits_for_their_delivery(self):
        self.start_pod(drain_s=1)
        self.receiver.replays.status = 500
        match_id, _, clients = self.seated()
        self.sidecar.await_counter("Allocated", 1, 4)
        with self.server.stopping():
            self.sidecar.await_counter("Allocated", 1, 1)
            refusal = self.server.request("POST", "/v1/matches", {"game": "test"})
            self.assertEqual((refusal.status, refusal.headers["Retry-After"]), (503, "5"))
            for client in clients:
                self.assert_has(client.until("result"), outcome="aborted", reason="server_stopped")
                client.close()
            self.receiver.replays.next()
            self.receiver.replays.status = 200
            self.assertNotIn("POST /shutdown", self.sidecar.calls)
            self.write("delivered.ttr", self.receiver.replays.next_taken().body)
        self.assertEqual(self.sidecar.state, "Shutdown")
        self.assertEqual(json.loads(self.receiver.results.next().body)["id"], match_id)
        self.assert_has(self.verify("delivered.ttr"), status="ok")

    def test_the_manifests_host_a_match_and_retire_a_pod(self):
        fleet, allocation = manifest("fleet.yaml"), manifest("allocation.yaml")
        pod = fleet["template"]["spec"]
        container, = pod["template"]["spec"]["containers"]
        variables = {entry["name"]: entry.get("value", "secret") for entry in container["env"]}
        limits = dict(limit.split("=") for limit in variables["TRUETICK_LIMIT"].split())
        self.assertLess(int(limits["drain_s"]), pod["template"]["spec"]["terminationGracePeriodSeconds"])
        self.assertEqual(manifest("autoscaler.yaml")["policy"]["counter"]["key"], "matches")
        self.sidecar.labels = fleet["template"]["metadata"]["labels"]
        for selector in allocation["selectors"]:
            self.assertEqual(selector["matchLabels"], {"agones.dev/fleet": "truetick", **self.sidecar.labels})

        self.environment |= variables | {"TRUETICK_WEBHOOK": self.receiver.url}
        self.serve(games.game(games.shootout("red")), environment=self.environment)
        self.sidecar.await_counter("Ready", 0, pod["counters"]["matches"]["capacity"])
        self.sidecar.allocate(allocation["counters"]["matches"]["amount"])
        created = self.server.post("/v1/matches", {"game": "test", "bots": {"blue": "rush"}}, 201,
                                   headers={"Authorization": "Bearer secret"})
        self.sidecar.labels = fleet["allocationOverflow"]["labels"]
        self.sidecar.await_counter("Allocated", 1, 1)
        with self.server.stopping(0):
            self.truetick("bot", "rush", "--server", self.server.address, "--token",
                          created["seats"][0]["token"])
        self.assertEqual(self.sidecar.state, "Shutdown")
        self.assertEqual(json.loads(self.receiver.results.next().body)["result"]["winners"], ["red"])
        self.assertEqual(self.receiver.replays.next().body, self.read(self.replay_of(created["id"])))
        self.assertEqual([entry for entry in self.server.events() if entry["level"] == "error"], [])
