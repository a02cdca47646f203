"""Clients that misbehave. Each takes a link that has joined its seat, and goes on until it is dropped."""
import asyncio
import contextlib
import socket

from link import PING, TRANSPORTS, Link, frame, upgrade_request
from support.client import MAGIC

RETURN_S = 2


async def discard(link):
    while True:
        await link.read()


async def trickle(link, data):
    for byte in data:
        await link.write(bytes([byte]))
        await asyncio.sleep(0.2)


async def never_read(link, pest):
    """Its commands are refused at length, which soon fills the buffers on the way."""
    while True:
        await link.write(link.encode("command", do="x" * 200) * 500)
        await asyncio.sleep(0.5)


async def trickle_in_seat(link, pest):
    await trickle(link, link.encode("chat", text="x" * 400))


async def trickle_at_door(link, pest):
    with Link() as visit:
        await visit.connect(pest.port)
        await trickle(visit, pest.random.choice((upgrade_request(pest.match_id), MAGIC + b"\xda\x0f" * 99)))


async def flood(link, pest):
    messages = [link.encode("ping"), link.encode("chat", text="x" * 400),
                link.encode("command", do="move", units="all", to=[8000, 8000])]
    burst = pest.random.choice(messages + [frame(PING, b"x" * 125)] * (link.transport != "tcp")) * 1000
    while True:
        await link.write(burst)
        await asyncio.sleep(0.05)


async def garbage_in_seat(link, pest):
    """Noise, or a sound message with one byte changed."""
    while True:
        message = bytearray(link.encode("command", do="move", units=[1, 2, 3], to=[8000, 8000]))
        message[pest.random.randrange(len(message))] = pest.random.randrange(256)
        await link.write(pest.random.randbytes(4096) if pest.random.random() < 0.1 else message)
        await asyncio.sleep(0.2)


async def garbage_at_door(link, pest):
    openings = (b"", MAGIC, b"POST /v1/matches HTTP/1.1\r\n", upgrade_request(pest.match_id),
                b"POST /v1/matches HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 2000\r\n\r\n")
    while True:
        with Link() as visit, contextlib.suppress(OSError):
            await visit.connect(pest.port)
            noise = pest.random.randbytes(pest.random.randrange(4096))
            await visit.write(pest.random.choice(openings) + noise)
            await asyncio.sleep(0.2)


HABITS = (never_read, flood, garbage_in_seat, trickle_in_seat, garbage_at_door, trickle_at_door)


class Pest:
    def __init__(self, habit, port, match_id, token, random):
        self.habit, self.port, self.match_id, self.token, self.random = habit, port, match_id, token, random

    async def visit(self):
        with Link(self.random.choice(TRANSPORTS)) as link:
            if self.habit is never_read:
                link.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            await link.open(self.port, self.match_id)
            await link.send("join", token=self.token)
            await link.read()
            doings = [self.habit(link, self)] + ([] if self.habit is never_read else [discard(link)])
            tasks = [asyncio.create_task(doing) for doing in doings]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def pester(self):
        """Comes back whenever it is dropped, until it is cancelled."""
        while True:
            with contextlib.suppress(OSError):
                await self.visit()
            await asyncio.sleep(RETURN_S)
