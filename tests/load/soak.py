"""Keeps the server that TRUETICK names full of matches and clients, some of which misbehave, and checks
that its memory is flat and that the honest clients miss no step."""
import asyncio
import itertools
import os
import random
import re
import resource
import statistics
import time
from pathlib import Path

import rig
from pests import HABITS, Pest
from player import Player
from support.server import Server

CLIENTS_OF_MATCH = 4
NAP_S = 0.5


def sample(server):
    """Its metrics, with the time and what the system knows of it."""
    lines = server.get("/metrics").decode().splitlines()
    metrics = dict(line.removeprefix("truetick_").split() for line in lines if not line.startswith("#"))
    process = Path(f"/proc/{server.process.pid}")
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return {**{name: float(value) for name, value in metrics.items()}, "time_s": time.monotonic(),
            "cpu_s": (int(user) + int(system)) / os.sysconf("SC_CLK_TCK"),
            "rss_mib": int(re.search(r"VmRSS:\s*(\d+)", (process / "status").read_text())[1]) / 1024}


def mean(samples, name):
    return statistics.mean(each[name] for each in samples)


def by_label(metrics, name):
    return {key.split('"')[1]: value for key, value in metrics.items() if key.startswith(name + "{")}


def describe_histogram(change, name):
    count = change[f"{name}_count"]
    within = {float(bound) * 1e3: below for bound, below in by_label(change, f"{name}_bucket").items()}
    shares = [f"{share:.1%} within {min(ms for ms in within if within[ms] >= share * count):g} ms"
              for share in (0.5, 0.99, 0.999)]
    return (f"mean {change[f'{name}_sum'] / count * 1e3:.3f} ms, {', '.join(shares)}, "
            f"{count - within[250]:.0f} of {count:.0f} over 250 ms")


class Soak:
    def __init__(self, folder, options):
        self.folder, self.options = folder, options
        self.match_s = 2 * (options.level_s + rig.OUTRO_S)
        self.seeds = itertools.count()
        self.habits = itertools.cycle(HABITS)
        self.server = None
        self.players, self.audiences, self.samples = [], [], []
        self.is_over = False

    async def create(self, request):
        """A server that is busy may put a match off."""
        request = "POST", "/v1/matches", {"game": "battles", "seed": next(self.seeds), **request}
        while (answer := await asyncio.to_thread(self.server.request, *request)).status == 503:
            await asyncio.sleep(1)
        assert answer.status == 201, answer
        return answer.body["id"], [seat["token"] for seat in answer.body["seats"]]

    async def attend(self, match_id, tokens, choices):
        players = [Player(match_id, token, choices, NAP_S) for token in tokens]
        self.players += players
        await asyncio.gather(*(player.play(self.server.port) for player in players))

    async def play_match(self, choices, has_pest):
        """A pest has one of red's two seats. Spectators make up the number, and stay a little longer."""
        match_id, tokens = await self.create({"bots": {"blue": "rush"}} if choices.random() < 0.25 else {})
        audience = self.attend(match_id, [None] * (CLIENTS_OF_MATCH - len(tokens)), choices)
        self.audiences.append(asyncio.create_task(audience))
        if not has_pest:
            return await self.attend(match_id, tokens, choices)
        pest = Pest(next(self.habits), self.server.port, match_id, tokens[0], choices)
        pestering = asyncio.create_task(pest.pester())
        await self.attend(match_id, tokens[1:], choices)
        assert pestering.cancel(), pestering.exception()

    async def keep_table(self, number):
        """Tables open one by one over the length of a match, so that matches end at an even rate."""
        choices = random.Random(f"{self.options.seed} {number}")
        await asyncio.sleep(choices.uniform(0, self.match_s))
        while not self.is_over:
            await self.play_match(choices, has_pest=number < self.options.pests)

    async def watch(self):
        await asyncio.sleep(self.match_s)
        end_s = time.monotonic() + self.options.seconds
        while time.monotonic() < end_s:
            self.samples.append(await asyncio.to_thread(sample, self.server))
            await asyncio.sleep(1)
        self.is_over = True

    def report_load(self):
        first, last = self.samples[0], self.samples[-1]
        change = {name: last[name] - first[name] for name in last}
        steps = change["tick_duration_seconds_count"]
        refusals = [f"{what} {count:.0f}" for what, count in by_label(change, "refusals_total").items()]
        print(f"over {change['time_s']:.0f} s: {steps / change['time_s'] / rig.TICK_RATE:.0f} matches in "
              f"play and {mean(self.samples, 'connections'):.0f} connections on average, "
              f"{change['ended_matches_total']:.0f} matches ended\n"
              f"refused: {', '.join(refusals)}\n"
              f"lateness: {describe_histogram(change, 'tick_lateness_seconds')}\n"
              f"a step: {describe_histogram(change, 'tick_duration_seconds')}\n"
              f"CPU: {change['cpu_s'] / change['time_s']:.0%} of a core, "
              f"{change['cpu_s'] / steps * rig.TICK_RATE * 1e3:.2f} ms per match-second")

    def check_memory(self):
        """The first quarter is for pools and caches to fill."""
        size = len(self.samples) / 4
        quarters = [mean(self.samples[int(i * size):int((i + 1) * size)], "rss_mib") for i in range(4)]
        growth = quarters[3] / quarters[1] - 1
        print(f"RSS in each quarter: {', '.join(f'{mib:.1f}' for mib in quarters)} MiB")
        assert growth * 100 <= self.options.growth_percent, f"memory grew by {growth:.1%}"

    def audit(self, results):
        last_steps = rig.audit_matches(self.folder, results, self.players)
        for player in self.players:
            assert player.step == last_steps[player.match_id], f"{player} did not see the end"
        print(f"{len(self.players)} honest clients got {sum(player.snapshots for player in self.players)} "
              f"snapshots with no gap, and {len(results)} replays verified")

    async def run(self):
        game = rig.write_game(self.folder, rig.two_battles(self.options.level_s))
        self.server = Server(self.folder, [game, *rig.server_options(self.options)])
        try:
            self.server.wait_until_listening()
            await asyncio.gather(self.watch(), *map(self.keep_table, range(self.options.matches)))
            await asyncio.gather(*self.audiences)
            results = rig.stored_results(self.server)
            await asyncio.to_thread(self.server.stop)
        finally:
            self.server.crash()
        self.report_load()
        self.audit(results)
        self.check_memory()


if __name__ == "__main__":
    chosen = rig.parse_options(
        __doc__, matches=(200, f"at once, with {CLIENTS_OF_MATCH} clients each"),
        pests=(60, "how many of the clients misbehave, one to a match"), seconds=(180, "at full load"),
        level_s=(10, "the length of a level"),
        growth_percent=(5, "by how much memory may grow from the second quarter to the last"))
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    rig.run(Soak, chosen, time_limit_s=2 * chosen.seconds + 8 * chosen.level_s + 120)
