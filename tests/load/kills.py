"""Kills the server that TRUETICK names at random moments under load, and checks that nothing is lost."""
import asyncio
import http.client
import itertools
import random

import rig
from player import Player
from support import games
from support.server import Server

EARLY_SHARE, EARLY_S = 0.3, 0.1  # of the kills, those that are aimed at the start and the recovery
LONGEST_LIFE_S = 2.5
RETRY_S = 0.02

# What each table plays, in turn. The siege takes a while to re-run, which gives kills time to land in that.
REQUESTS = ({"game": "siege", "bots": {"red": "rush", "blue": "rush"}},
            {"game": "battles"},
            {"game": "battles", "bots": {"blue": "rush"}},
            {"game": "battles", "bots": {"red": "turtle"}, "level": "second"})


def siege(seconds):
    armies = [games.spawn("soldier", team, x, 32.5, count=200) for team, x in (("red", 12), ("blue", 52))]
    units = {"soldier": {**games.UNITS["soldier"], "health": 10000}}
    return games.game(games.level(armies, victory=[{"time_limit": seconds}]), name="siege", units=units,
                      tick_rate=rig.TICK_RATE)


def matches_in(logs, *events):
    return {entry["match"] for log in logs for entry in log if entry["event"] in events}


def was_recovering(logs, life):
    """Whether that life left unrecovered a match that was open both before and after it."""
    waiting = matches_in(logs[:life], "match_started") & matches_in(logs[life + 1:], "match_recovered")
    return bool(waiting - matches_in([logs[life]], "match_recovered"))


class Kills:
    def __init__(self, folder, options):
        self.folder, self.options = folder, options
        self.arguments = [rig.write_game(folder, rig.two_battles(options.level_s)),
                          rig.write_game(folder, siege(4 * options.level_s)), *rig.server_options(options)]
        self.seeds = itertools.count()  # no two matches have the same, unless a request was counted twice
        self.server = None
        self.is_up = asyncio.Event()
        self.logs = []  # one for each life of the server
        self.players = []

    def start(self):
        self.server = Server(self.folder, self.arguments)
        asyncio.get_running_loop().add_reader(self.server.process.stdout, self.on_listening)

    def on_listening(self):
        asyncio.get_running_loop().remove_reader(self.server.process.stdout)
        self.server.wait_until_listening()
        self.is_up.set()

    def kill(self):
        self.is_up.clear()
        asyncio.get_running_loop().remove_reader(self.server.process.stdout)
        self.server.crash()
        self.logs.append(self.server.events())
        errors = [entry for entry in self.logs[-1] if entry["level"] == "error"]
        assert not errors, errors

    async def kill_again_and_again(self):
        moments = random.Random(self.options.seed)
        for _ in range(self.options.kills):
            longest_s = EARLY_S if moments.random() < EARLY_SHARE else LONGEST_LIFE_S
            await asyncio.sleep(moments.uniform(0, longest_s))
            self.kill()
            self.start()

    async def persist(self, attempt):
        """Tries it on each life of the server, until no kill cuts it short."""
        while True:
            while not self.is_up.is_set():
                await self.is_up.wait()
            try:
                return await attempt(self.server)
            except (OSError, http.client.HTTPException):
                await asyncio.sleep(RETRY_S)

    async def create(self, request, as_admin):
        """The admin repeats a request with its key. A player asks anew, and may leave an empty lobby."""
        first_seed = next(self.seeds)

        def attempt(server):
            seed, key = (first_seed, {"Idempotency-Key": first_seed}) if as_admin else (next(self.seeds), {})
            answer = server.request("POST", "/v1/matches", {**request, "seed": seed}, as_admin, key)
            if answer.status == 503:
                raise ConnectionRefusedError(answer.body)
            assert answer.status in (200, 201), answer
            return answer.body

        return await self.persist(lambda server: asyncio.to_thread(attempt, server))

    async def attend(self, player):
        self.players.append(player)
        await self.persist(lambda server: player.play(server.port))
        assert max(player.rewinds, default=0) <= rig.TICK_RATE, f"{player} went back {player.rewinds} steps"

    async def keep_table(self, number):
        """Plays one match after another for as long as the kills last."""
        choices = random.Random(f"{self.options.seed} {number}")
        request = REQUESTS[number % len(REQUESTS)]
        await asyncio.sleep(choices.uniform(0, self.options.level_s))
        while len(self.logs) < self.options.kills:
            match = await self.create(request, as_admin=request["game"] == "siege" or choices.random() < 0.5)
            tokens = [seat["token"] for seat in match["seats"]] + [None]
            await asyncio.gather(*(self.attend(Player(match["id"], token, choices)) for token in tokens))

    async def audit(self):
        """After one more kill, so that it reads only what is on the disk."""
        self.kill()
        self.start()
        await self.is_up.wait()
        results = rig.stored_results(self.server)
        for player in self.players:
            latecomer = Player(player.match_id, player.token, player.random)
            await latecomer.play(self.server.port)
            assert latecomer.result == player.result, f"{player} is now told {latecomer.result}"
        self.server.stop()
        rig.audit_matches(self.folder, results, self.players, lost_steps=rig.TICK_RATE)
        return results

    def report(self, results):
        rewinds = [steps for player in self.players if player.token for steps in player.rewinds]
        assert rewinds, "no kill met a running match"
        in_recovery = sum(was_recovering(self.logs, life) for life in range(self.options.kills))
        recoveries = sum(len(matches_in([log], "match_recovered")) for log in self.logs)
        print(f"{self.options.kills} kills, {in_recovery} of them before recovery was over\n"
              f"{len(results)} matches played out and verified, after {recoveries} recoveries\n"
              f"{sum(player.acks for player in self.players)} commands accepted\n"
              f"{len(rewinds)} returns of players, at most {max(rewinds) / rig.TICK_RATE:.2f} s earlier")

    async def run(self):
        self.start()
        try:
            tables = map(self.keep_table, range(self.options.matches))
            await asyncio.gather(self.kill_again_and_again(), *tables)
            self.report(await self.audit())
        finally:
            self.server.crash()


if __name__ == "__main__":
    chosen = rig.parse_options(__doc__, kills=(100, "how many"), matches=(16, "at once"),
                               level_s=(5, "the length of a level"))
    rig.run(Kills, chosen, time_limit_s=chosen.kills * LONGEST_LIFE_S + 8 * chosen.level_s + 120)
