"""Counts the instructions of a step and of `verify` with callgrind, and the bytes of a player's stream, on
the battles of `truetick bench sim`. It fails when one of them has grown.

usage: tests/step_costs.py PROGRAM [BATTLE...]
"""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# For each unit-tick. The instructions are some 5% above what gcc 12 makes of -O3 for a processor with AVX2.
CEILINGS = {
    "100v100": {"step": 680, "verify": 1870, "bytes": 1},
    "1000v1000": {"step": 630, "verify": 905, "bytes": 1},
    "5000v5000": {"step": 625, "verify": 800, "bytes": 1},
}


def run(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)


def count(folder, *command):
    done = run("valgrind", "--tool=callgrind", f"--callgrind-out-file={folder}/counts", *command)
    return int(re.search(r"Collected : (\d+)", done.stderr)[1])


def record(program, battle, side, folder):
    """Each army is sent to the middle of the other's half."""
    orders, replay = Path(folder, "orders.jsonl"), Path(folder, "battle.ttr")
    march = {"tick": 1, "do": "attack_move", "units": "all"}
    orders.write_text("\n".join(json.dumps({**march, "team": team, "to": [side * quarters / 4, side / 2]})
                                for team, quarters in (("red", 3), ("blue", 1))))
    done = run(program, "run", "bench/battle", "--level", battle, "--commands", orders, "--record", replay,
               "--json")
    return replay, json.loads(done.stdout)["unit_ticks"]


def measure(program, battle, folder):
    bench = (program, "bench", "sim", "--battle", battle, "--rounds=1", "--json")
    figures, = json.loads(run(*bench, "--stream").stdout)["battles"]
    replay, unit_ticks = record(program, battle, figures["width"], folder)
    return {"step": count(folder, "--toggle-collect=tt_sim_step", *bench) / figures["unit_ticks"],
            "verify": count(folder, program, "verify", replay) / unit_ticks,
            "bytes": figures["bytes_per_visible_unit_tick"]}


def main(program, *battles):
    has_grown = False
    for battle in battles or CEILINGS:
        with tempfile.TemporaryDirectory() as folder:
            for name, cost in measure(program, battle, folder).items():
                fits = 0 < cost <= CEILINGS[battle][name]
                has_grown |= not fits
                print(f"{'ok  ' if fits else 'FAIL'} {battle:10} {name:7} {cost:8.2f}, "
                      f"of at most {CEILINGS[battle][name]}", flush=True)
    return has_grown


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
