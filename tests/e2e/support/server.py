"""Starts `truetick serve` on a free loopback port, and checks that it stops cleanly."""
import contextlib
import re
import select
import signal
import subprocess
import tempfile
import time

from .client import Client
from .program import TIMEOUT, ProgramTest, check_sanitizers, program


def wait_for(condition, what):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)


class Server:
    def __init__(self, folder, arguments):
        # A file, because a pipe that nobody reads would fill up and block the server.
        self.log = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [program(), "serve", *map(str, arguments), "--listen", "127.0.0.1:0", "--data", "data"],
            cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=self.log, text=True)
        self.port = self.address = self.stderr = None

    def wait_until_listening(self):
        assert select.select([self.process.stdout], [], [], TIMEOUT)[0], "the server printed nothing"
        line = self.process.stdout.readline()
        listening = re.fullmatch(r"listening on (127\.0\.0\.1:(\d+))\n", line)
        assert listening, f"the server printed {line!r}"
        self.address, self.port = listening[1], int(listening[2])

    def stop(self, how=signal.SIGTERM):
        """Ends the server, unless that has been done."""
        if self.stderr is None:
            with self.stopping(how):
                pass

    @contextlib.contextmanager
    def stopping(self, how=signal.SIGTERM):
        """Signals the server, runs the body, and then waits for the exit."""
        with self.process, self.log:
            try:
                self.process.send_signal(how)
                yield
                status = self.process.wait(TIMEOUT)
            finally:
                self.process.kill()
                self.log.seek(0)
                self.stderr = self.log.read().decode(errors="replace")
        check_sanitizers(self.stderr)
        expected = -how if how == signal.SIGKILL else 0
        assert status == expected, f"the server exited with {status}:\n{self.stderr}"


class ServerTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.clients = []

    def serve(self, game, *options, lockstep=True):
        """Starts self.server on a game: a dictionary, or the GAME argument itself."""
        if isinstance(game, dict):
            game = self.write("game.yaml", game)
        self.server = Server(self.folder, [game, *options] + ["--lockstep"] * lockstep)
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()

    def connect(self, **options):
        client = Client(self.server.port, **options)
        self.clients.append(client)
        self.addCleanup(client.close)
        return client

    def stop_server(self):
        """Hangs up first, since a stopping server gives open connections some seconds to close."""
        for client in self.clients:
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
        _, tokens = self.create(**keys)
        return [self.join(token) for token in tokens]

    def results(self, *options):
        return self.truetick_json("results", "--data", "data", *options)["matches"]

    @staticmethod
    def replay_of(match_id):
        return f"data/replays/{match_id}.ttr"
