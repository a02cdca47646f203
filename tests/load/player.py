"""An honest client. It checks the order of its snapshots, and remembers what it was told."""
import asyncio

from link import ENCODINGS, TRANSPORTS, Link, MatchRow
from support.games import SCALE

STEPS_BETWEEN_COMMANDS = 10


class Player:
    """Without a token it is a spectator."""

    def __init__(self, match_id, token, random, nap_s=0):
        self.match_id, self.token, self.random = match_id, token, random
        self.nap_s = nap_s  # between reads, so that each brings several snapshots
        self.transport, self.encoding = random.choice(TRANSPORTS), random.choice(ENCODINGS)
        self.step = self.result = self.match = None
        self.decisions = set()  # each is a level run, with its outcome, reason and ticks
        self.rewinds = []       # for each return, by how many steps the match had gone back
        self.snapshots = self.acks = 0
        self.next_command_step = 0

    def __str__(self):
        role = "player" if self.token else "spectator"
        return f"a {self.encoding} {role} of {self.match_id} ({self.transport}) after step {self.step}"

    async def play(self, port):
        """Stays for one connection, up to the result."""
        with Link(self.transport) as link:
            await link.open(port, self.match_id)
            await link.send("join", token=self.token, match=self.match_id, encoding=self.encoding)
            while True:
                for message in await link.receive():
                    self.take("snapshot" if isinstance(message, bytes) else message["type"], message)
                if self.result:
                    return
                await self.command(link)
                await asyncio.sleep(self.nap_s)

    async def command(self, link):
        if self.token and self.step is not None and self.step >= self.next_command_step:
            self.next_command_step = self.step + STEPS_BETWEEN_COMMANDS
            to = [self.random.randrange(16 * SCALE, 48 * SCALE) for _ in "xy"]
            await link.send("command", do=self.random.choice(("move", "attack_move")), units="all", to=to)

    def take(self, kind, message):
        if kind == "snapshot":
            self.take_snapshot(message)
        elif kind == "welcome":
            self.match = MatchRow(message["tables"])
        elif kind == "ack":
            self.acks += 1
        elif kind == "result":
            self.result = message
        elif kind == "error":
            assert message.get("retry"), f"{self} was refused: {message['reason']}"
            raise ConnectionRefusedError(message["reason"])

    def take_snapshot(self, snapshot):
        is_first = not self.match.row
        row = self.match.take(snapshot)
        assert self.match.keyframe == is_first, f"{self} got a keyframe, or none, at step {row['step']}"
        if not is_first:
            assert row["step"] == self.step + 1, f"{self} got step {row['step']}"
        elif self.step is not None:
            self.rewinds.append(self.step - row["step"])
        if row["outcome"] != "unfinished":
            self.decisions.add((row["level_run"], row["outcome"], row["reason"], row["tick"]))
        self.step = row["step"]
        self.snapshots += 1
