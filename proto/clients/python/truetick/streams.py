"""The standard streams of a bot that `truetick run` has started, as messages."""
import base64
import io
import json
import os
import sys
from collections.abc import Iterator

from .shapes import Message


class Streams:
    """Takes standard output for itself. Whatever the program prints from now on goes to standard error."""

    def __init__(self) -> None:
        if os.isatty(0):
            raise ConnectionError("give a server's address, or use truetick run --bot TEAM='exec:COMMAND'")
        self._output = os.fdopen(os.dup(1), "w", encoding="ascii")
        os.dup2(2, 1)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True)

    def close(self) -> None:
        self._output.close()

    def send(self, message: Message) -> None:
        self._output.write(json.dumps(message) + "\n")
        self._output.flush()

    def __iter__(self) -> Iterator[Message]:
        """Ends only by raising an OSError."""
        for line in sys.stdin.buffer:
            yield _with_bytes(json.loads(line.decode()))
        raise ConnectionError("standard input has ended")


def _with_bytes(message: Message) -> Message:
    """Gives binary data as a socket does, and not in base64."""
    if message["type"] == "level":
        message["walls"] = base64.b64decode(message["walls"])
    elif message["type"] == "welcome":
        for unit in message["game"]["units"]:
            if sprite := unit.get("look", {}).get("sprite"):
                unit["look"]["sprite"] = base64.b64decode(sprite)
    return message
