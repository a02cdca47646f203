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


class Ticket(TypedDict):
    team: str
    seat: int
    token: str


class Created(TypedDict):
    id: str
    seats: list[Ticket]
    invitation: str
