"""Starts `truetick serve` on a free loopback port, and checks that it stops cleanly."""
import contextlib
import ctypes
import http.client
import json
import os
import re
import select
import signal
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from .client import Client
from .program import TIMEOUT, ProgramTest, check_sanitizers, program
from .websocket import WebSocketClient


def wait_for(condition, what):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


class Answer(NamedTuple):
    status: int
    body: Any
    headers: http.client.HTTPMessage


class Server:
    def __init__(self, folder, arguments, environment=(), command=("serve", "--data", "data"), port=0):
        self.launch(folder, [program(), *command, *map(str, arguments), "--listen", f"127.0.0.1:{port}"],
                    {**os.environ, **dict(environment)})

    def launch(self, folder, command, environment):
        self.folder = folder
        # A file, because a pipe that nobody reads would fill up and block the server.
        self.log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(command, cwd=folder, env=environment, text=True,
                                        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=self.log)
        self.port = self.address = self.stderr = None

    def wait_until_listening(self):
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "the server printed nothing"
        line = self.process.stdout.readline()
        listening = re.fullmatch(r"listening on (127\.0\.0\.1:(\d+))\n", line)
        assert listening, f"the server printed {line!r}"
        self.address, self.port = listening[1], int(listening[2])

    @property
    def admin_token(self):
        return (self.folder / "data/admin-token").read_text().strip()

    def request(self, method, path, body=None, admin=False, headers=(), source="127.0.0.1"):
        """A body that is not bytes is sent as JSON, and one that comes as JSON is parsed."""
        headers = {**({"Authorization": f"Bearer {self.admin_token}"} if admin else {}), **dict(headers)}
        link = http.client.HTTPConnection("127.0.0.1", self.port, TIMEOUT, (source, 0))
        with contextlib.closing(link):
            link.request(method, path, body if body is None or isinstance(body, bytes) else json.dumps(body),
                         headers)
            response = link.getresponse()
            content = response.read()
        is_json = content and response.headers["Content-Type"] == "application/json"
        return Answer(response.status, json.loads(content) if is_json else content, response.headers)

    def get(self, path, status=200, **options):
        answer = self.request("GET", path, **options)
        assert answer.status == status, answer
        return answer.body

    def post(self, path, body=None, status=200, **options):
        answer = self.request("POST", path, body, **options)
        assert answer.status == status, answer
        return answer.body

    def metric(self, name):
        samples = dict(line.rsplit(" ", 1) for line in self.get("/metrics").decode().splitlines())
        return float(samples[f"truetick_{name}"])

    def events(self, name=None):
        """The entries of its log so far."""
        text = self.stderr if self.log.closed else os.pread(self.log.fileno(), 1 << 26, 0).decode()
        entries = [json.loads(line) for line in text.split("\n")[:-1]]
        return [entry for entry in entries if name in (None, entry["event"])]

    def peak_memory(self):
        """In bytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024

    def send_signal(self, how):
        self.process.send_signal(how)

    def cpu_ms_by_thread(self):
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return {int(task.name): int((task / "schedstat").read_text().split()[0]) / 1e6 for task in tasks}

    def cpu_ms(self):
        return sum(self.cpu_ms_by_thread().values())

    def crash(self):
        self.stop(signal.SIGKILL)

    def fault_in_busiest_thread(self):
        """Ends the server as an illegal instruction there would."""
        before = self.cpu_ms_by_thread()
        time.sleep(0.05)
        after = self.cpu_ms_by_thread()
        busiest = max(before, key=lambda thread: after[thread] - before[thread])
        with self.stopping(0, status=-signal.SIGILL):
            ctypes.CDLL(None).tgkill(self.process.pid, busiest, signal.SIGILL)

    def stop(self, how=signal.SIGTERM):
        """Ends the server, unless that has been done."""
        if self.stderr is None:
            with self.stopping(how):
                pass

    @contextlib.contextmanager
    def stopping(self, how=signal.SIGTERM, status=0):
        """Signals the server unless `how` is 0, runs the body, and then waits for the exit."""
        with self.process, self.log:
            try:
                self.send_signal(how)
                yield
                self.process.wait(TIMEOUT)
            finally:
                self.process.kill()
                self.log.seek(0)
                self.stderr = self.log.read().decode(errors="replace")
        check_sanitizers(self.stderr)
        expected = -how if how == signal.SIGKILL else status
        assert self.process.returncode == expected, f"{self.process}\n{self.stderr}"


class ServerTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.clients = []

    def serve(self, game, *options, lockstep=True, environment=(), port=0, **limits):
        """Starts self.server on a game: a dictionary, or the GAME argument itself."""
        if isinstance(game, dict):
            game = self.write("game.yaml", game)
        options += tuple(f"--limit={name}={value}" for name, value in limits.items())
        options += ("--lockstep",) * lockstep
        self.server = Server(self.folder, [game, *options], environment, port=port)
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()

    def keep(self, client):
        self.clients.append(client)
        self.addCleanup(client.close)
        return client

    def connect(self, **options):
        return self.keep(Client(self.server.port, **options))

    def open_stream(self, match_id, **options):
        return self.keep(WebSocketClient(self.server.port, match_id, **options))

    def stop_server(self):
        """Hangs up first, since a stopping server gives open connections some seconds to close."""
        for client in reversed(self.clients):  # the first seat is the one that holds a match in lockstep
            client.close()
        self.server.stop()

    def create(self, game="test", **keys):
        """Creates a match. Returns its id and its tokens, by team."""
        client = self.connect()
        client.send("create", game=game, **keys)
        created = client.expect("created")
        client.close()
        return created["id"], [seat["token"] for seat in created["seats"]]

    def join(self, token, **keys):
        return self.connect().join(token, **keys)

    def start_match(self, **keys):
        """Creates a match, and returns a client for each seat."""
        return self.seated(**keys)[2]

    def seated(self, **keys):
        """Creates a match. Returns its id, its tokens, and a client for each seat."""
        match_id, tokens = self.create(**keys)
        return match_id, tokens, [self.join(token) for token in tokens]

    def ended(self, match_id, **options):
        """Waits for a match to end, and returns what the server then shows of it."""
        wait_for(lambda: "result" in self.server.get(f"/v1/matches/{match_id}"), "the match to end")
        return self.server.get(f"/v1/matches/{match_id}", **options)

    def abort(self, match_id):
        self.server.post(f"/v1/matches/{match_id}/abort", status=202, admin=True)

    def results(self, *options):
        return self.truetick_json("results", "--data", "data", *options)["matches"]

    def change_database(self, sql):
        with contextlib.closing(sqlite3.connect(self.folder / "data/truetick.db")) as database:
            database.executescript(sql)

    @staticmethod
    def replay_of(match_id):
        return f"data/replays/{match_id}.ttr"
