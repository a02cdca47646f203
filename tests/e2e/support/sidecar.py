"""A mock of the REST interface of Agones 1.57's SDK server, and of the GameServer behind it."""
import json
import threading
import time

from .receiver import LocalServer, QuietHandler
from .server import wait_for

STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}


class Refusal(Exception):
    def __init__(self, status, message):
        self.status, self.message = status, message


class Handler(QuietHandler):
    def answer(self):
        sidecar, body = self.server.sidecar, self.body()
        try:
            with sidecar.lock:
                status, content = 200, sidecar.serve(self.command, self.path, body)
        except Refusal as refusal:
            status, content = refusal.status, {"code": 2, "message": refusal.message, "details": []}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    do_GET = do_POST = do_PATCH = answer


class Sidecar:
    """The GameServer outlives a restart. While `forgets`, changes are accepted and never carried out."""

    def __init__(self):
        self.state, self.labels, self.annotations = "Scheduled", {}, {}
        self.count, self.capacity, self.has_counter = 0, 100, True
        self.calls, self.lock = [], threading.RLock()
        self.fails = self.forgets = False
        self.before_patch = lambda: None
        self.port = 0
        self.start()

    def start(self):
        self.http = LocalServer(Handler, self.port, sidecar=self)
        self.port = self.http.server_port

    def stop(self):
        self.http.close()

    def allocate(self, amount=1):
        """As a GameServerAllocation does."""
        with self.lock:
            assert self.state in ("Ready", "Allocated") and self.count + amount <= self.capacity
            self.count += amount
            self.enter("Allocated")

    def await_counter(self, state, count, capacity):
        wait_for(lambda: (self.state, self.count, self.capacity) == (state, count, capacity),
                 f"{state} with {count} of {capacity}")

    def await_round(self):
        """Returns the calls of a round that has begun after this call, and of the one before it."""
        start = len(self.calls)
        wait_for(lambda: self.calls[start:].count("GET /gameserver") >= 2, "a round")
        return self.calls[start:]

    def enter(self, state):
        self.state = state
        if state == "Allocated":
            self.annotations["agones.dev/last-allocated"] = str(time.time())

    def serve(self, method, path, body):
        call = f"{method} {path}"
        self.calls.append(call)
        if self.fails:
            raise Refusal(503, "connection error")
        if call == "GET /gameserver":
            meta = {"labels": dict(self.labels), "annotations": dict(self.annotations)}
            return {"object_meta": {**meta, "deletion_timestamp": "0"}, "status": {"state": self.state}}
        if path.startswith("/v1beta1/counters/"):
            return self.serve_counter(method, path.rsplit("/", 1)[1], body)
        if method != "POST" or path not in (*STATES, "/health"):
            raise Refusal(404, "Not Found")
        if body != b"{}":
            raise Refusal(400, "unexpected body")
        if path in STATES and not self.forgets:
            self.enter(STATES[path])
        return {}

    def serve_counter(self, method, name, body):
        if name != "matches" or not self.has_counter:
            raise Refusal(500, f"counter not found: {name}")
        if method == "PATCH":
            self.before_patch()
            change = json.loads(body)
            capacity = int(change.get("capacity", self.capacity))
            count = int(change.get("count", self.count)) + int(change.get("countDiff", 0))
            if not 0 <= count <= capacity:
                raise Refusal(500, "out of range")
            if not self.forgets:
                self.count, self.capacity = count, capacity
        return {"name": name, "count": str(self.count), "capacity": str(self.capacity)}
