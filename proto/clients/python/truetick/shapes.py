"""The shapes of docs/protocol.md. Lengths are in 1/scale tile, and times in ticks."""
from typing import Any, TypedDict

Message = dict[str, Any]
Row = dict[str, Any]


class _EntityOfAnyGame(TypedDict):
    id: int
    team: str
    type: str
    name: str | None
    x: int
    y: int
    health: int
    order: str
    birth: int


class Entity(_EntityOfAnyGame, total=False):
    """A game's own fields are keys too. For a type checker, read them from `tables["entities"]`."""
    seat: int
    shielded_until: int
    work_left: int
    load: int
    cargo: str | None
    queued: int
    rally_x: int
    rally_y: int


class Event(TypedDict):
    kind: str
    team: str
    x: int
    y: int
    entity: int
    target: int
    weapon: str | None
    amount: int


class _Named(TypedDict):
    name: str


class _Typed(_Named):
    type: str


class Argument(_Typed, total=False):
    choices: list[str]
    min: int
    max: int
    optional: bool


class OwnCommand(_Named, total=False):
    """An item of `welcome["game"]["commands"]`."""
    description: str
    key: str
    units: list[str]
    ready_at: str
    args: list[Argument]


class OwnEvent(_Named, total=False):
    """An item of `welcome["game"]["events"]`."""
    text: str


class _Explained(TypedDict):
    message: str


class ScriptError(_Explained, total=False):
    """The `error` of a result."""
    file: str
    line: int
    traceback: list[str]


class Ticket(TypedDict):
    team: str
    seat: int
    token: str


class Created(TypedDict):
    id: str
    seats: list[Ticket]
    invitation: str
