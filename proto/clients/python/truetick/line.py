"""One TCP connection, as messages."""
import socket
from collections.abc import Iterator

from .shapes import Message

CHECK_S = 2.0
SILENT_CHECKS = 5


class Refused(Exception):
    """The server's `error`. With `retry`, the same may succeed later."""

    def __init__(self, reason: str, retry: bool = False) -> None:
        super().__init__(reason)
        self.retry = retry


class Line:
    def __init__(self, host: str, port: int) -> None:
        import msgpack  # a bot on its standard streams does without it

        self.is_welcomed = False
        self._socket = socket.create_connection((host, port), CHECK_S * SILENT_CHECKS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.settimeout(CHECK_S)
        self._pack, self._unpacker = msgpack.packb, msgpack.Unpacker()
        self._write(b"TRUETICK")

    def close(self) -> None:
        self._socket.close()

    def send(self, message: Message) -> None:
        self._write(self._pack(message))

    def __iter__(self) -> Iterator[Message]:
        """Ends only by raising Refused or an OSError."""
        while True:
            for message in self._unpacker:
                if message["type"] == "error":
                    raise Refused(message["reason"], bool(message.get("retry")))
                self.is_welcomed |= message["type"] == "welcome"
                if message["type"] != "pong" or message["id"]:
                    yield message
            self._unpacker.feed(self._read())

    def _write(self, data: bytes) -> None:
        try:
            self._socket.sendall(data)
        except TimeoutError:
            self.close()  # half a message may have gone out
        except OSError:
            pass  # the server's last words may still be there to read, and reading reports the failure

    def _read(self) -> bytes:
        for _ in range(SILENT_CHECKS):
            try:
                if data := self._socket.recv(1 << 16):
                    return data
                raise ConnectionError("the server closed the connection")
            except TimeoutError:
                if self.is_welcomed:
                    self.send({"type": "ping"})
        raise TimeoutError("the server does not answer")
