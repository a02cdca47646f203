"""Plays the built-in bots against each other on every map of skirmish, and prints the tables of
docs/skirmish.md. Exits with 1 if a figure misses its target.

usage: tests/balance.py PROGRAM [--seeds N] [--game GAME] [--jobs N]
"""
import argparse
import json
import os
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Iterable, Optional, Sequence

TEAMS = ("red", "blue", "green", "gold")
TICKS_A_MINUTE = 20 * 60

LEAST_DECIDED = 0.95
LEAST_FOR_A_BOT = 0.25
MOST_FOR_A_SIDE = 0.57
LEAST_DECIDED_IN_A_CROWD = 0.8


@dataclass(frozen=True)
class Game:
    bots: Sequence[str]  # by team
    winner: Optional[str]  # the team that was left standing before the time limit
    ticks: int

    @property
    def winning_bot(self) -> Optional[str]:
        return self.bots[TEAMS.index(self.winner)] if self.winner else None


@dataclass(frozen=True)
class Arena:
    program: str
    game: str
    jobs: int

    def ask(self, *arguments: str) -> Any:
        command = [self.program, *arguments, "--json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    def levels(self) -> list[str]:
        return [level["name"] for level in self.ask("check", self.game)["levels"]]

    def play(self, level: str, bots: Sequence[str], seed: int) -> Game:
        seats = [word for team, bot in zip(TEAMS, bots) for word in ("--bot", f"{team}={bot}")]
        result = self.ask("run", self.game, "--level", level, "--seed", str(seed), *seats)
        is_decided = (result["outcome"], result["reason"]) == ("win", "eliminate")
        return Game(bots, result["winners"][0] if is_decided else None, result["ticks"])

    def series(self, level: str, bots: Sequence[str], seeds: int) -> list[Game]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(lambda seed: self.play(level, bots, seed), range(1, seeds + 1)))


class Report:
    """Prints Markdown tables, in which a figure that misses its target is marked."""

    def __init__(self) -> None:
        self.misses = 0

    def share(self, hits: Iterable[bool], least: float = 0, most: float = 1) -> str:
        outcomes = list(hits)
        value = sum(outcomes) / max(len(outcomes), 1)
        is_missed = not least <= value <= most
        self.misses += is_missed
        return f"{value:.1%}" + " MISSED" * is_missed

    def decided(self, games: Sequence[Game], least: float = 0) -> str:
        return self.share((game.winner is not None for game in games), least)

    def won_by(self, bot: str, games: Sequence[Game]) -> str:
        return self.share((game.winning_bot == bot for game in games), LEAST_FOR_A_BOT)

    def won_by_red(self, games: Sequence[Game]) -> str:
        return self.share((game.winner == "red" for game in games if game.winner),
                          1 - MOST_FOR_A_SIDE, MOST_FOR_A_SIDE)

    def table(self, *headings: str) -> None:
        print()
        self.row(*headings)
        self.row(*["---"] * len(headings))

    def row(self, *cells: str) -> None:
        print("| " + " | ".join(cells) + " |", flush=True)


def median_length(games: Sequence[Game]) -> str:
    return f"{statistics.median(game.ticks for game in games) / TICKS_A_MINUTE:.1f} min"


def report_duels(report: Report, arena: Arena, seeds: int) -> None:
    report.table("Map", "Decided", "`rush` wins", "`turtle` wins", "Median length",
                 "Red's share, with sides swapped too")
    for level in arena.levels():
        games = arena.series(level, ("rush", "turtle"), seeds)
        swapped = arena.series(level, ("turtle", "rush"), seeds)
        report.row(level, report.decided(games, LEAST_DECIDED), report.won_by("rush", games),
                   report.won_by("turtle", games), median_length(games), report.won_by_red(games + swapped))


def report_mirrors(report: Report, arena: Arena, seeds: int) -> None:
    report.table("Map", "Both are", "Decided", "Median length", "Red's share")
    for level in arena.levels():
        for bot in ("rush", "turtle"):
            games = arena.series(level, (bot, bot), seeds)
            report.row(level, f"`{bot}`", report.decided(games), median_length(games),
                       report.won_by_red(games))


def report_crowds(report: Report, arena: Arena, seeds: int) -> None:
    report.table("Map", "Teams", "Decided", "Median length")
    for level in arena.levels():
        for bots in (("rush", "turtle", "rush"), ("rush", "turtle", "rush", "turtle")):
            games = arena.series(level, bots, seeds)
            report.row(level, str(len(bots)), report.decided(games, LEAST_DECIDED_IN_A_CROWD),
                       median_length(games))


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures the balance of skirmish and the built-in bots.")
    parser.add_argument("program", help="the path of truetick")
    parser.add_argument("--seeds", type=int, default=400, help="games of each pairing on each map")
    parser.add_argument("--game", default="skirmish", help="an edited copy to measure in its place")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="games to play at once")
    options = parser.parse_args()
    arena, report = Arena(options.program, options.game, options.jobs), Report()
    report_duels(report, arena, options.seeds)
    report_mirrors(report, arena, options.seeds)
    report_crowds(report, arena, max(options.seeds // 8, 1))
    return 1 if report.misses else 0


if __name__ == "__main__":
    sys.exit(main())
