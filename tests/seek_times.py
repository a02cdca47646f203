"""Records two half-hour replays, and times their streams over loopback.

usage: tests/seek_times.py PROGRAM
"""
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from e2e.support.program import program
from e2e.support.server import Server
from e2e.support.websocket import WebSocketClient

GAMES = Path(__file__).resolve().parents[1] / "server/games"
TICKS = 36000
KEYFRAME_STEPS = 600  # no replay leaves these out
SEEKS = 200


def record(folder, game, hardy, *options):
    """Plays a copy of the game without its time limit, in which the units that match `hardy` do not die."""
    subprocess.run([program(), "new", folder / game.name, "--from", game], check=True, capture_output=True)
    file = folder / game.name / "game.yaml"
    rules = re.sub(r"time_limit: \d+", "time_limit: 3600", file.read_text())
    file.write_text(re.sub(hardy, "health: 1000000", rules))
    replay = folder / f"{game.name}.ttr"
    subprocess.run([program(), "run", file, "--ticks", str(TICKS), "--record", replay, *options], check=True)
    return replay


def record_skirmish(folder):
    return record(folder, GAMES / "skirmish", r"health: \d{4}\b", "--level", "dunes", "--bot", "red=turtle",
                  "--bot", "blue=turtle")


def record_battle(folder):
    """The armies fight, and are sent through each other twice a minute, so that they never settle."""
    commands = [{"tick": tick, "team": team, "do": "move" if turn % 2 else "attack_move", "units": "all",
                 "to": [(42, 86)[(turn // 2 + side) % 2], 64]}
                for turn, tick in enumerate(range(1, TICKS, 300))
                for side, team in enumerate(("blue", "red"))]
    (folder / "commands").write_text("\n".join(map(json.dumps, commands)))
    return record(folder, GAMES / "bench/battle", r"health: \d+", "--level", "1000v1000", "--commands",
                  folder / "commands")


def time_answers(label, server, client, messages):
    """Times each message up to its packed snapshot, which is not decoded."""
    waits_ms, cpu_before = [], server.cpu_ms()
    for message in messages:
        start = time.perf_counter()
        client.send(**message)
        while not isinstance(answer := client.read_message(), bytes):
            assert answer["type"] != "error", answer
        waits_ms.append(1000 * (time.perf_counter() - start))
    print(f"  {label:28} median {statistics.median(waits_ms):7.2f} ms, worst {max(waits_ms):7.2f} ms, "
          f"CPU {(server.cpu_ms() - cpu_before) / len(messages):7.2f} ms each")


def measure(replay):
    print(f"{replay.name}, {replay.stat().st_size / 2**20:.1f} MiB")
    server = Server(replay.parent, [replay], command=["view"])
    try:
        server.wait_until_listening()
        print(f"  {'start-up of view':28} CPU {server.cpu_ms():.0f} ms")
        client = WebSocketClient(server.port, "0" * 16 + "/replay", text=False)
        time_answers("opening", server, client, [{"kind": "join", "encoding": "packed"}])
        steps = sorted(random.Random(1).sample(range(TICKS), SEEKS))
        farthest = range(TICKS - 1, 0, -KEYFRAME_STEPS)
        for label, targets in (("forwards", steps), ("backwards", steps[::-1]),
                               ("back to just before keyframes", farthest),
                               ("to the next step", range(TICKS // 2, TICKS // 2 + SEEKS))):
            time_answers(label, server, client, [{"kind": "seek", "step": step} for step in targets])
        client.close()
    finally:
        server.stop()


def main():
    os.environ["TRUETICK"], = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        for replay in (record_skirmish(Path(name)), record_battle(Path(name))):
            measure(replay)
            cut = replay.with_stem(f"cut-{replay.stem}")
            cut.write_bytes(replay.read_bytes()[:-1])
            measure(cut)


if __name__ == "__main__":
    main()
