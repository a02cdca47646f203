"""What the load programs share: their games, their options, and the audit of what a server has stored."""
import argparse
import asyncio
import collections
import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

from support import games
from support.program import check_sanitizers, program
from support.replay import STEP, Replay

TICK_RATE = 20
OUTRO_S = 0.5


def two_battles(level_s):
    return games.game(games.battle("first", level_s), games.battle("second", level_s), name="battles",
                      teams=games.TWO_RED_SEATS, tick_rate=TICK_RATE, fog=True, stages={"outro": OUTRO_S})


def write_game(folder, game):
    path = folder / f"{game['name']}.yaml"
    path.write_text(json.dumps(game))
    return path


def server_options(options):
    return ["--loops", options.loops, "--limit=spectator_delay_s=1"]


def expect_each_once(what, items):
    repeated = [item for item, count in collections.Counter(items).items() if count > 1]
    assert not repeated, f"{what} stored more than once: {repeated}"


def audit_database(folder):
    with contextlib.closing(sqlite3.connect(folder / "data/truetick.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the database is damaged"
        expect_each_once("matches", database.execute("SELECT seed FROM matches"))
        expect_each_once("results", database.execute("SELECT match_id, level_run FROM results"))
        expect_each_once("scores", database.execute("SELECT match_id, level_run, team FROM high_scores"))


def stored_results(server):
    entries, query = [], ""
    while query is not None:
        page = server.get(f"/v1/results{query}", admin=True)
        entries += page["results"]
        query = f"?before={page['next']}" if page.get("next") else None
    expect_each_once("results", (entry["id"] for entry in entries))
    return {entry["id"]: {"type": "result", **entry["result"]} for entry in entries}


def audit_player(player, result, last_step, lost_steps):
    assert player.result == result, f"{player} was told {player.result}, but {result} is stored"
    decisions = {(run, level["outcome"], level["reason"], level["ticks"])
                 for run, level in enumerate(result["levels"], 1)}
    assert player.decisions <= decisions, f"{player} saw {player.decisions}, but {decisions} is stored"
    assert (player.step or 0) - last_step <= lost_steps, f"{player}: the replay ends at step {last_step}"


def audit_matches(folder, results, players, lost_steps=0):
    """Every match was played out, its replay proves its result, and that is what its clients were told.
    Returns each match's last step."""
    last_steps = {}
    replays = {path.stem: path for path in (folder / "data/replays").iterdir()}
    assert replays.keys() == results.keys(), f"no replay or no result: {replays.keys() ^ results.keys()}"
    for match_id, result in results.items():
        assert result["reason"] in ("time_limit", "eliminate"), f"{match_id} was cut short: {result}"
        replay = Replay(replays[match_id].read_bytes())
        assert replay.result == result, f"{match_id} has {replay.result} in its replay, but {result} stored"
        last_steps[match_id] = replay.steps[-1][STEP]
    for player in players:
        assert player.match_id in results, f"{player}: the match is lost"
        audit_player(player, results[player.match_id], last_steps[player.match_id], lost_steps)
    verified = subprocess.run([program(), "verify", folder / "data/replays"], capture_output=True, text=True)
    check_sanitizers(verified.stderr)
    assert verified.returncode == 0, verified.stdout + verified.stderr
    audit_database(folder)
    return last_steps


def parse_options(description, **options):
    """Each option is a default and its help."""
    parser = argparse.ArgumentParser(description=description)
    shared = {"seed": (1, "for every random choice"), "loops": (2, "of the server")}
    for name, (default, text) in {**options, **shared}.items():
        parser.add_argument("--" + name.replace("_", "-"), type=int, default=default,
                            help=f"{text} (default %(default)s)")
    return parser.parse_args()


def run(trial, options, time_limit_s):
    """Runs it in a new folder, which a miss leaves behind."""
    folder = Path(tempfile.mkdtemp(prefix="truetick-load-"))
    try:
        asyncio.run(asyncio.wait_for(trial(folder, options).run(), time_limit_s))
    except Exception:
        traceback.print_exc()
        sys.exit(f"FAIL: the server's files are in {folder}")
    shutil.rmtree(folder)
    print("ok")
