"""A stream to the server for asyncio, light enough for one process to follow hundreds of them."""
import asyncio
import json
import socket
import struct

import msgpack
from support import packed
from support.client import MAGIC

TRANSPORTS = ("tcp", "binary", "text")  # the last two are a WebSocket's kinds of frame
ENCODINGS = ("packed", "plain")

TEXT, BINARY, CLOSE, PING = 1, 2, 8, 9


def frame(opcode, payload):
    """Its mask is zeros, which leaves the payload as it is."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0x80 | 126, size)
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


def take_frame(data):
    """Takes a frame of the server's off the front. Returns its opcode and payload, or None for too little."""
    if len(data) < 2:
        return None
    start = {126: 4, 127: 10}.get(data[1], 2)
    end = start + (int.from_bytes(data[2:start], "big") if start > 2 else data[1])
    if len(data) < end:
        return None
    taken = data[0] & 0x0F, data[start:end]
    del data[:end]
    return taken


def upgrade_request(match_id):
    return (f"GET /v1/matches/{match_id}/stream HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
            ).encode()


class Link:
    """Anything that breaks the connection raises an OSError."""

    def __init__(self, transport="tcp"):
        self.transport = transport
        self.socket = socket.socket()
        self.socket.setblocking(False)
        self.loop = asyncio.get_running_loop()
        self.unpacker = msgpack.Unpacker()
        self.unread = bytearray()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.socket.close()

    async def connect(self, port):
        await self.loop.sock_connect(self.socket, ("127.0.0.1", port))

    async def write(self, data):
        await self.loop.sock_sendall(self.socket, data)

    async def read(self):
        if not (data := await self.loop.sock_recv(self.socket, 1 << 16)):
            raise ConnectionResetError("the server has closed")
        return data

    async def open(self, port, match_id):
        await self.connect(port)
        if self.transport == "tcp":
            return await self.write(MAGIC)
        await self.write(upgrade_request(match_id))
        answer = b""
        while b"\r\n\r\n" not in answer:
            answer += await self.read()
        assert answer.startswith(b"HTTP/1.1 101"), answer

    def encode(self, kind, **keys):
        message = {"type": kind, **keys}
        if self.transport == "text":
            return frame(TEXT, json.dumps(message).encode())
        return msgpack.packb(message) if self.transport == "tcp" else frame(BINARY, msgpack.packb(message))

    async def send(self, kind, **keys):
        await self.write(self.encode(kind, **keys))

    async def receive(self):
        """Waits for bytes, and returns the messages that they complete."""
        data = await self.read()
        if self.transport == "tcp":
            self.unpacker.feed(data)
            return list(self.unpacker)
        self.unread += data
        return [json.loads(payload) if opcode == TEXT else msgpack.unpackb(payload)
                for opcode, payload in iter(lambda: take_frame(self.unread), None) if opcode != CLOSE]


class MatchRow(packed.Decoder):
    """Follows only the first table, `match`, in either encoding. Whole snapshots would take too long."""

    LONGEST_BYTES = 32

    def __init__(self, tables):
        super().__init__(tables[:1])
        self.row = {}
        self.moving = [(i, tables[0]["fields"][i]["name"]) for i in packed.split_fields(tables[0])[0]]

    def take(self, snapshot):
        if isinstance(snapshot, bytes):
            self.take_packed(snapshot)
        else:
            self.keyframe = snapshot.get("keyframe", False)
            self.row.update(snapshot["match"]["set"][0])
        return self.row

    def take_packed(self, data):
        self.keyframe = data[0] >= 0x80
        if data[0] >= 0x10:
            bits = packed.BitReader(data[:self.LONGEST_BYTES])
            bits.bit()
            self.snapshot = {"match": self._lasting(bits, self.tables[0])}
            self.row, = packed.with_names(self.tables, self.snapshot)["match"].values()
            return
        # Most snapshots begin with the table's end code: all is as expected.
        for (index, name), step in zip(self.moving, self.steps["match"][1]):
            self.row[name] = self.snapshot["match"][1][index] = self.row[name] + step
