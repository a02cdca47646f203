"""Prints the steps a second that `truetick run` makes with an outside bot. Usage: bot_speed.py TRUETICK"""
import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIBRARY = ROOT / "proto/clients/python"
BATTLE = ROOT / "server/games/bench/battle"
ROUNDS = 5

TRIVIAL = """
import os
snapshots = (line for line in open(0, "rb", 1 << 16) if line.startswith(b'{"type":"snapshot"'))
for step, _ in enumerate(snapshots):
    os.write(1, b'{"type":"next","step":%d}\\n' % step)
"""
MIRROR = f"""
import sys
sys.path.insert(0, {str(LIBRARY)!r})
from truetick import Client
client = Client()
for message in client:
    if message["type"] == "snapshot":
        client.next()
"""


def python(*arguments):
    return "exec:" + shlex.join([sys.executable, *map(str, arguments)])


def ticks_a_second(arguments):
    start = time.perf_counter()
    played = subprocess.run([sys.argv[1], "run", *arguments, "--json"], capture_output=True, check=True)
    time_s, result = time.perf_counter() - start, json.loads(played.stdout)
    assert not any(bot["failure"] for bot in result.get("bots", [])), played.stderr
    return result["ticks"] / time_s


def measure(scene, arguments, bots):
    for name, bot in bots.items():
        best = max(ticks_a_second(arguments + [f"--bot=red={bot}"] * bool(bot)) for _ in range(ROUNDS))
        print(f"{scene:10} {name:8} {best:8.0f}")


def main():
    bots = {"none": None, "trivial": python("-c", TRIVIAL), "library": python("-c", MIRROR)}
    measure("skirmish", ["skirmish", "--level=crossings", "--bot=blue=turtle"],
            bots | {"bot.py": python(LIBRARY / "bot.py")})
    for level, middle in (("100v100", 32), ("1000v1000", 64), ("5000v5000", 128)):
        with tempfile.NamedTemporaryFile("w") as charge:
            for team in ("red", "blue"):
                order = {"tick": 1, "team": team, "do": "attack_move", "units": "all", "to": [middle, middle]}
                print(json.dumps(order), file=charge, flush=True)
            measure(level, [BATTLE, "--level", level, "--ticks=400", "--commands", charge.name], bots)


main()
