"""Prints the CPU time of each feature, at a usual size and at ten times that.

usage: tests/feature_times.py PROGRAM [FEATURE...]
"""
import contextlib
import json
import math
import os
import random
import resource
import shlex
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from e2e.support.client import Client
from e2e.support.program import program
from e2e.support.server import Server, wait_for
from e2e.support.websocket import WebSocketClient

CLIENTS = Path(__file__).resolve().parents[1] / "proto/clients"
TICKS = 200
SOLDIER = {"health": 100, "speed": 3, "radius": 0.3, "sight": 8, "weapon": "rifle"}
ROOMY = ("--lockstep", "--limit=requests_per_s=100000", "--limit=matches_per_address=2000",
         "--limit=connections_per_address=4000", "--limit=load_percent=1000")

PYTHON_CLIENT = f"""
import sys
sys.path.insert(0, {str(CLIENTS / "python")!r})
from truetick import Client
client = Client(*sys.argv[1:])
for message in client:
    if message["type"] == "snapshot":
        client.next()
"""
JS_CLIENT = f"""
import {{ Client, streamUrl }} from "{CLIENTS}/js/src/index.js";
const [server, match, token] = process.argv.slice(1);
const client = new Client(streamUrl(server, match), {{ token }});
client.on("snapshot", () => client.next());
"""
PYTHON = (sys.executable, "-c", PYTHON_CLIENT)
NODE = ("node", "--experimental-websocket", "--input-type=module", "-e", JS_CLIENT)


def spent_ms():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def command_ms(*command, rounds=1):
    before = spent_ms()
    for _ in range(rounds):
        subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                       check=True)
    return (spent_ms() - before) / rounds


def truetick_ms(*arguments, rounds=1):
    return command_ms(program(), *arguments, rounds=rounds)


@contextlib.contextmanager
def serving(*arguments, command=("serve", "--data=data", *ROOMY)):
    server = Server(Path.cwd(), arguments, command=command)
    try:
        server.wait_until_listening()
        yield server
    finally:
        server.stop()


def write_game(level, teams=("red",), **keys):
    units = {"soldier": SOLDIER, "deer": {"health": 9, "speed": 2, "radius": 0.3, "wander": 8}}
    Path("game.yaml").write_text(json.dumps({
        "name": "test", "teams": teams, "weapons": {"rifle": {"damage": 5, "range": 5, "reload": 1}},
        "units": units, "levels": [{"name": "field", **level}], **keys}))


def write_herd(count, **level):
    """A soldier, and that many units which wander about."""
    side, draw = 3 * math.isqrt(count), random.Random(1).uniform
    herd = [{"unit": "deer", "team": "neutral", "at": [round(draw(1, side - 1), 2) for _ in "xy"]}
            for _ in range(count)]
    write_game({"size": [side, side], "spawn": [{"unit": "soldier", "team": "red", "at": [1, 1]}, *herd],
                **level})


def start(size):
    yield "--version", truetick_ms("--version", rounds=50)
    yield "one tick of skirmish", truetick_ms("run", "skirmish", "--level=dunes", "--ticks=1", rounds=20)


def maps(size):
    side = round(1024 * math.sqrt(size))
    cells = ",".join(random.Random(1).choices("01", (4, 1), k=side * side))
    Path("map.tmx").write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">'
        f'<layer name="walls" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>'
        '</map>')
    write_game({"map": "map.tmx"})
    yield f"check a map of {side} x {side}", truetick_ms("check", "map.tmx")
    yield "play one tick on it", truetick_ms("run", "game.yaml", "--ticks=1")


def dig_maze(side):
    """Returns the steps from (1, 1) to each open tile."""
    steps, trail, choose = {(1, 1): 0}, [(1, 1)], random.Random(1).choice
    while trail:
        x, y = trail[-1]
        ways = [(dx, dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))
                if 0 < x + 2 * dx < side and 0 < y + 2 * dy < side and (x + 2 * dx, y + 2 * dy) not in steps]
        if not ways:
            trail.pop()
            continue
        dx, dy = choose(ways)
        steps[x + dx, y + dy], steps[x + 2 * dx, y + 2 * dy] = steps[x, y] + 1, steps[x, y] + 2
        trail.append((x + 2 * dx, y + 2 * dy))
    return steps


def mazes(size):
    side = round(256 * math.sqrt(size)) | 1
    steps = dig_maze(side)
    x, y = max(steps, key=steps.get)
    rows = ("".join(".@"[(column, row) not in steps] for column in range(side)) for row in range(side))
    Path("maze.map").write_text(f"type octile\nheight {side}\nwidth {side}\nmap\n" + "\n".join(rows))
    Path("maze.scen").write_text(f"version 1\n0\tmaze.map\t{side}\t{side}\t1\t1\t{x}\t{y}\t{steps[x, y]}\n")
    yield f"walk {steps[x, y]} tiles of a maze", truetick_ms("bench", "paths", "maze.map", "maze.scen")


def write_melee(team_count, unit_count):
    """Sixteen armies in a ring, which all go for its middle."""
    teams, middle = [f"team{i}" for i in range(team_count)], math.isqrt(unit_count)
    ring = [[round(middle * (1 + 0.75 * turn(i * math.tau / 16))) for turn in (math.cos, math.sin)]
            for i in range(16)]
    spawn = [{"unit": "soldier", "team": teams[i % team_count], "at": at, "count": unit_count // 16}
             for i, at in enumerate(ring)]
    write_game({"size": [2 * middle] * 2, "spawn": spawn}, teams, fog=True)
    orders = ({"tick": 1, "team": team, "do": "attack_move", "units": "all", "to": [middle] * 2}
              for team in teams)
    Path("orders").write_text("\n".join(map(json.dumps, orders)))
    return "run", "game.yaml", "--commands=orders", f"--ticks={TICKS}"


def teams(size):
    for count in (2, 16):
        melee = write_melee(count, 1600 * size)
        yield f"{1600 * size} units in {count} teams", truetick_ms(*melee)
        yield "the same, recorded", truetick_ms(*melee, "--record=game.ttr")


def armies(size):
    """Two lines, ten deep, that start just out of range."""
    count = 2500 * size
    height = count // 10
    spawn = [{"unit": "soldier", "team": team, "at": [x, height / 2 + 2], "count": count, "columns": 10}
             for team, x in (("red", 24), ("blue", 40))]
    write_game({"size": [64, height + 4], "spawn": spawn}, ("red", "blue"), fog=True)
    Path("orders").write_text("\n".join(
        json.dumps({"tick": 1, "team": team, "do": "attack_move", "units": "all", "to": [x, height / 2 + 2]})
        for team, x in (("red", 40), ("blue", 24))))
    for label, options in (("fight", ("--commands=orders",)), ("rest", ())):
        early, late = (truetick_ms("run", "game.yaml", *options, f"--ticks={ticks}") for ticks in (20, 120))
        yield f"a tick of {2 * count} units that {label}", (late - early) / 100


def scripts(size):
    rule = "rules[{0}] = function(unit)\n  if unit.health < {0} then\n    return unit.x .. 'a'\n  end\nend\n"
    write_game({"size": [8, 8], "scripts": "rules.lua"})
    Path("rules.lua").write_text("local rules = {}\n" + "".join(map(rule.format, range(200 * size))))
    yield f"load {1000 * size} lines", truetick_ms("run", "game.yaml", "--ticks=1", rounds=5)
    write_herd(200 * size, scripts="rules.lua")
    for label, hook in (("no hook", "nil"), ("a timer each tick", "level:every(0.05, check)")):
        Path("rules.lua").write_text("local hurt = 0\non.spawn(function(unit)\n"
                                     "  local function check() hurt = hurt + unit.health end\n"
                                     f"  return {hook}\nend)")
        yield f"{200 * size} units with {label}", truetick_ms("run", "game.yaml", "--ticks=1000")


def create(server):
    match = server.post("/v1/matches", {"game": "test"}, 201)
    return match["id"], match["seats"][0]["token"]


def clients(size):
    write_herd(2000 * size)
    yield f"{2000 * size} units and no client", truetick_ms("run", "game.yaml", f"--ticks={TICKS}")
    with serving("game.yaml", f"--ticks={TICKS}") as server:
        bot = (program(), "bot", "turtle", "--server", server.address, "--token")
        for name, command in {
            "C, packed": lambda match, token: (*bot, token),
            "C, plain": lambda match, token: (*bot, token, "--encoding=plain"),
            "JavaScript": lambda match, token: (*NODE, f"http://{server.address}", match, token),
            "Python": lambda match, token: (*PYTHON, "127.0.0.1", server.port, token),
        }.items():
            before = server.cpu_ms()
            yield f"{name}: the client", command_ms(*command(*create(server)))
            yield f"{name}: the server", server.cpu_ms() - before


def bots(size):
    write_herd(2000 * size)
    deaf = ("sh", "-c", """echo '{"type": "next", "step": 99999}'; cat >/dev/null""")
    for name, bot in (("that parses nothing", deaf), ("in Python", PYTHON)):
        yield f"{2000 * size} units as JSON, with a bot {name}", truetick_ms(
            "run", "game.yaml", f"--ticks={TICKS}", "--bot", "red=exec:" + shlex.join(bot))


def replays(size):
    write_herd(200)
    ticks = 6000 * size
    yield f"record {ticks} ticks of 200 units", truetick_ms(
        "run", "game.yaml", "--ticks", ticks, "--record=game.ttr")
    yield "info", truetick_ms("replay", "info", "game.ttr")
    yield "dump", truetick_ms("replay", "dump", "game.ttr")
    yield "dump the last tick", truetick_ms("replay", "dump", "game.ttr", "--tick", ticks)
    with serving("game.ttr", command=["view"]) as server:
        with contextlib.closing(WebSocketClient(server.port, "0" * 16 + "/replay", text=False)) as client:
            client.send("join", encoding="packed")
            client.until("snapshot")
            before = server.cpu_ms()
            for step in random.Random(1).sample(range(ticks), 100):
                client.send("seek", step=step)
                client.until("snapshot")
            yield "a seek", (server.cpu_ms() - before) / 100


def recovery(size):
    count = 200 * size
    with serving("skirmish") as server, contextlib.ExitStack() as seats:
        before = server.cpu_ms()
        request = {"game": "skirmish", "level": "dunes", "bots": {"blue": "rush"}}
        for _ in range(count):
            token = server.post("/v1/matches", request, 201)["seats"][0]["token"]
            client = seats.enter_context(contextlib.closing(Client(server.port)))
            client.join(token, encoding="plain").advance(TICKS)
        yield f"create {count} matches and play {TICKS} steps", server.cpu_ms() - before
        time.sleep(1)  # until the last replay is written
        server.crash()
    with serving("skirmish") as server:
        wait_for(lambda: len(server.events("match_recovered")) == count, "recovery")
        yield "recover them", server.cpu_ms()
        yield "of which the busiest thread", max(server.cpu_ms_by_thread().values())
        before = server.cpu_ms()
        for match in server.get("/v1/matches", admin=True)["matches"]:
            server.post(f"/v1/matches/{match['id']}/abort", status=202, admin=True)
        wait_for(lambda: len(server.events("match_ended")) == count, "the results")
        yield "end them", server.cpu_ms() - before


def fill_database(count):
    """Of skirmish, but for one in 10,000. The lowest scores are the first revision's, and have no bot."""
    with contextlib.closing(sqlite3.connect("data/truetick.db")) as database:
        database.executescript(f"""
            PRAGMA journal_mode = OFF;
            WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
            INSERT INTO matches (id, game, content_hash, seed, is_open, is_official, invitation_hash,
                                 request_hash, started_at, ending, ended_at, result, replay_bytes)
            SELECT printf('%016x', n), iif(n % 10000, 'skirmish', 'raid'),
                   printf('%016x', (n / 10000) << 48), n, 0, 1, '', '',
                   datetime(), n, datetime(), '{{}}', 1000 FROM numbers;
            INSERT INTO seats SELECT id, 0, 'red', 'Ada', NULL, NULL, NULL, '', 1 FROM matches;
            INSERT INTO results SELECT id, 0, 'dunes', 'win', 'eliminate', '[]', '{{}}', 9, '' FROM matches;
            INSERT INTO high_scores SELECT number, id, 0, 'red', number, game, '', content_hash, number > 100
            FROM matches;
            PRAGMA journal_mode = WAL""")


def results(size):
    count = 100000 * size
    with serving("skirmish"):
        pass
    fill_database(count)
    yield f"results, of {count}", truetick_ms("results", "--data=data", rounds=5)
    yield "scores", truetick_ms("scores", "--data=data", rounds=5)
    with serving("skirmish") as server:
        yield "start a server", server.cpu_ms()
        for path in ("results", f"results?before={count // 2}", "results?game=raid", f"matches/{7:016x}",
                     "scores?game=skirmish", "scores?game=skirmish&content_hash=0000",
                     "scores?game=skirmish&no_bots=true"):
            before = server.cpu_ms()
            for _ in range(10):
                server.get(f"/v1/{path}")
            yield f"GET /v1/{path}", (server.cpu_ms() - before) / 10


def main():
    os.environ["TRUETICK"] = os.path.abspath(sys.argv[1])
    for feature in (start, maps, mazes, teams, armies, scripts, clients, bots, replays, recovery, results):
        if feature.__name__ not in (sys.argv[2:] or [feature.__name__]):
            continue
        for size in (1,) if feature is start else (1, 10):
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                for label, time_ms in feature(size):
                    print(f"{feature.__name__:9} {label:60} {time_ms:9.2f} ms", flush=True)


if __name__ == "__main__":
    main()
