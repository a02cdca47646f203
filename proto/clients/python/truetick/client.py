"""A seat in a match, or a spectator of it, on the plain encoding."""
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from typing import Any, cast

from .line import Line, Refused
from .shapes import Created, Entity, Event, Message, Row
from .streams import Streams

PROTOCOL_VERSION = 1
FIRST_WAIT_S, LONGEST_WAIT_S = 0.5, 5.0


def create_match(host: str, port: int, game: str, **keys: Any) -> Created:
    """Takes the keys of the message `create`."""
    with closing(Line(host, port)) as line:
        line.send({"type": "create", "game": game, **keys})
        return cast(Created, next(iter(line)))


class Client:
    """Joins at once. Iterating gives each message after it has been applied, up to the result.

    With no host, it plays over its standard streams, for `truetick run --bot TEAM='exec:COMMAND'`.
    """

    def __init__(self, host: str | None = None, port: int | str = 7777, token: str | None = None, *,
                 match: str | None = None, name: str | None = None, patience_s: float = 600) -> None:
        # Each of these is empty until it is known.
        self.welcome: Message = {}
        self.level: Message = {}
        self.status: Message = {}
        self.result: Message = {}
        self.match: Row = {}
        self.tables: dict[str, dict[int, Row]] = defaultdict(dict)
        self.entities = cast(dict[int, Entity], self.tables["entities"])
        self.events: list[Event] = []

        self._address = None if host is None else (host, int(port))
        self._join = {"type": "join", "token": token, "match": match, "name": name}
        self._patience_s = patience_s
        self._last_id = 0
        self._is_closed = self._is_reconnecting = False
        self._dial()
        self._messages = self._follow()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Message]:
        """Raises Refused or an OSError when it cannot get back in."""
        return self._messages

    def close(self) -> None:
        self._is_closed = True
        self._line.close()

    def send(self, message: Message) -> bool:
        """Returns False, and drops the message, while reconnecting and once closed."""
        if self._is_closed or self._is_reconnecting:
            return False
        self._line.send(message)
        return True

    def command(self, do: str, **keys: Any) -> int:
        """Returns the id that its `ack` or `refused` will carry, or 0 if it was dropped."""
        return self._ask({"type": "command", "do": do, **keys})

    def chat(self, text: str, to: str = "all") -> int:
        return self._ask({"type": "chat", "text": text, "to": to})

    def ping(self) -> int:
        return self._ask({"type": "ping"})

    def next(self) -> None:
        """Lets a server in lockstep go on from the latest snapshot. Otherwise it does nothing."""
        if self.match and self.welcome["lockstep"]:
            self.send({"type": "next", "step": self.match["step"]})

    def _ask(self, message: Message) -> int:
        self._last_id += 1
        return self._last_id if self.send({**message, "id": self._last_id}) else 0

    def _dial(self) -> None:
        self._line: Line | Streams = Line(*self._address) if self._address else Streams()
        self._line.send(self._join)

    def _follow(self) -> Iterator[Message]:
        wait_s = deadline = 0.0
        with self:
            while not self._is_closed:
                try:
                    if self._is_reconnecting:
                        self._dial()
                    yield from self._listen()
                except (OSError, Refused) as loss:
                    self._line.close()
                    if not self._is_reconnecting:
                        wait_s, deadline = FIRST_WAIT_S, time.monotonic() + self._patience_s
                    if not self._may_rejoin(loss) or time.monotonic() >= deadline:
                        raise
                    self._is_reconnecting = True
                    yield {"type": "reconnecting", "reason": str(loss)}
                    time.sleep(0 if self._is_closed else wait_s * random.uniform(0.5, 1))
                    wait_s = min(2 * wait_s, LONGEST_WAIT_S)

    def _may_rejoin(self, loss: OSError | Refused) -> bool:
        if not self._address:
            return False
        return loss.retry if isinstance(loss, Refused) else bool(self.welcome) or self._is_reconnecting

    def _listen(self) -> Iterator[Message]:
        for message in self._line:
            self._take(message)
            yield message
            if self._is_closed:
                return

    def _take(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                if message["protocol"] != PROTOCOL_VERSION:
                    raise Refused("the server speaks another version of the protocol")
                self.welcome, self._is_reconnecting = message, False
                self._clear()
            case "level":
                self.level = message
            case "status":
                self.status = message
            case "snapshot":
                self._take_snapshot(message)
            case "result":
                self.result = message
                self.close()

    def _clear(self) -> None:
        self.match, self.events = {}, []
        for rows in self.tables.values():
            rows.clear()

    def _take_snapshot(self, snapshot: Message) -> None:
        if snapshot.get("keyframe"):
            self._clear()
        for table in self.welcome["tables"]:
            name = table["name"]
            if name == "events":
                self.events = [_whole_event(table["fields"], row) for row in snapshot.get(name, [])]
            elif name in snapshot and not table.get("transient"):
                _update(self.tables[name], snapshot[name])
        self.match, = self.tables["match"].values()


def _update(rows: dict[int, Row], news: Message) -> None:
    for handle in news.get("gone", []):
        del rows[handle]
    for row in news.get("set", []):
        rows.setdefault(row["id"], {}).update(row)


def _whole_event(fields: list[Message], row: Row) -> Event:
    """Puts back the fields that are not sent because they are 0 or nil."""
    return cast(Event, {field["name"]: None if field["kind"] == "name" else 0 for field in fields} | row)
