"""A blocking client of docs/protocol.md, for either encoding."""
import socket

import msgpack

from . import packed
from .program import TIMEOUT

MAGIC = b"TRUETICK"

# A `next` for this step lets a lockstep match run to its end.
FOREVER = 2**31 - 1


class Client:
    def __init__(self, port, greeting=MAGIC, receive_buffer=None, source="127.0.0.1"):
        self.socket = socket.socket()
        self.socket.bind((source, 0))
        self.socket.settimeout(TIMEOUT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.connect(("127.0.0.1", port))
        self.socket.sendall(greeting)
        self.unpacker = msgpack.Unpacker()
        self.welcome = self.level = self.decoder = None
        self.state = {}  # the tables, in the form of packed.with_names()
        self.keyframe = False  # whether the last snapshot was one
        self.answers = []
        self.status = None

    def close(self):
        self.socket.close()

    def send(self, kind, **keys):
        self.socket.sendall(msgpack.packb({"type": kind, **keys}))

    def command(self, do, **keys):
        self.send("command", do=do, **keys)

    def release(self, step=FOREVER):
        self.send("next", step=step)

    def read_message(self):
        while (message := next(self.unpacker, None)) is None:
            data = self.socket.recv(1 << 16)
            if not data:
                return None
            self.unpacker.feed(data)
        return message

    def receive(self):
        """Takes in the next message but a status and returns it, or None once the server has closed."""
        while (message := self.take_in()) and message["type"] == "status":
            pass
        return message

    def take_in(self):
        if (message := self.read_message()) is None:
            return None
        if isinstance(message, bytes):
            self.state = packed.with_names(self.welcome["tables"], self.decoder.decode(message))
            self.keyframe = self.decoder.keyframe
            return {"type": "snapshot", "packed": message}
        if message["type"] == "snapshot":
            self._apply_plain(message)
        elif message["type"] == "welcome":
            self.welcome = message
            self.decoder = packed.Decoder(message["tables"])
        elif message["type"] == "level":
            self.level = message
        elif message["type"] == "status":
            self.status = message
        elif message["type"] in ("ack", "refused"):
            self.answers.append(message)
        return message

    def _apply_plain(self, message):
        self.keyframe = message.get("keyframe", False)
        for table in self.welcome["tables"]:
            name = table["name"]
            if table["transient"]:
                blank = {field["name"]: None if field["kind"] == "name" else 0 for field in table["fields"]}
                self.state[name] = [{**blank, **row} for row in message.get(name, [])]
                continue
            if self.keyframe:
                self.state[name] = {}
            for handle in message.get(name, {}).get("gone", []):
                del self.state[name][handle]
            for row in message.get(name, {}).get("set", []):
                fields = {key: value for key, value in row.items() if key != "id"}
                self.state[name].setdefault(row["id"], {}).update(fields)

    def expect(self, kind):
        """The very next message, which must be of this type."""
        message = self.receive()
        assert message and message["type"] == kind, f"expected {kind}, got {message}"
        return message

    def until(self, kind):
        """Reads on to the next message of this type."""
        while True:
            message = self.receive()
            if message and message["type"] == kind:
                return message
            assert message and message["type"] not in ("error", "result"), f"expected {kind}, got {message}"

    def until_status(self, condition):
        while not (self.status and condition(self.status)):
            assert self.take_in(), f"the server closed after the status {self.status}"

    def until_state(self, state):
        self.until_status(lambda status: status["state"] == state)

    def until_step(self, step):
        while self.match["step"] < step:
            self.until("snapshot")

    def advance(self, steps=1):
        """Plays some steps of a lockstep match whose other seats are ready for them."""
        goal = self.match["step"] + steps
        self.release(goal - 1)
        self.until_step(goal)

    def rest(self):
        """Reads all messages up to the server's close, and closes in turn."""
        with self.socket:
            return list(iter(self.receive, None))

    def join(self, token, **keys):
        self.send("join", token=token, **keys)
        for kind in ("welcome", "level", "snapshot"):
            self.expect(kind)
        assert self.keyframe, "the first snapshot must be a keyframe"
        return self

    @property
    def match(self):
        row, = self.state["match"].values()
        return row

    @property
    def entities(self):
        return self.state["entities"]

    def handle(self, name):
        """The handle of the entity with this spawn name, or None while it is out of sight."""
        return next((handle for handle, row in self.entities.items() if row["name"] == name), None)
