"""Makes the first inputs of each fuzz target from the project's own files and program.

usage: seeds.py TRUETICK FOLDER
"""
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgpack
import yaml
from websockets.frames import Opcode

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/e2e"))

from support import docs, tiled  # noqa: E402
from support.packed import Encoder  # noqa: E402
from support.replay import PICTURE, Replay  # noqa: E402

PLAYGROUND = ROOT / "tests/fuzz/playground.yaml"
SOURCES = ROOT / "replays/sources"
GAMES = ROOT / "server/games"

Map = dict[str, Any]


def parts(*named: tuple[str, str | bytes]) -> bytes:
    """The form that fuzz_parts() splits."""
    return b"\n".join(f"=== {name}\n".encode() + (content.encode() if isinstance(content, str) else content)
                      for name, content in named)


def stream(values: Iterable[Any]) -> bytes:
    return b"".join(msgpack.packb(value) for value in values)


def page(name: str) -> str:
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def yaml_examples() -> Iterator[Any]:
    for path in sorted(ROOT.glob("docs/*.md")):
        yield from map(yaml.safe_load, re.findall("^```yaml\n(.*?)^```$", page(path.name), re.S | re.M))


def verbs() -> list[str]:
    """The first column of the protocol's tables of commands."""
    tables = "".join(re.findall(r"^\| `do` \|.*?\n(.*?)\n\n", page("protocol.md"), re.S | re.M))
    found = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", tables, re.M)))
    assert "move" in found
    return found


def record(truetick: str) -> list[bytes]:
    """Short replays, since the time of each run grows with its input."""
    runs = [[PLAYGROUND, "--ticks", "12", "--bot", "red=rush"],
            [PLAYGROUND, "--ticks", "55", "--bot", "blue=rush"],
            [PLAYGROUND, "--ticks", "8", "--level", "coast"]]
    runs += [[SOURCES / f"{name}.yaml", "--ticks", "6", "--commands", SOURCES / f"{name}.jsonl"]
             for name in ("abilities", "allies", "duel", "rules", "yard")]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{i}.ttr") for i in range(len(runs))]
        for run, file in zip(runs, files):
            subprocess.run([truetick, "run", *run, "--record", file], check=True, capture_output=True)
        return [file.read_bytes() for file in files]


def welcome(replay: Replay) -> Map:
    return {"type": "welcome", "protocol": 1, "match": "m", "team": "red", "seat": 0, "encoding": "packed",
            "lockstep": False, "game": replay.header["game"], "tables": replay.header["tables"]}


def first_level(replay: Replay) -> Map:
    return replay.chunks[1].values[0]


def conversations() -> Iterator[list[Map]]:
    join = {"type": "join", "token": "t", "encoding": "packed", "name": "n"}
    step = {"type": "next", "step": 1}
    everything = {"type": "command", "id": 1, "to": [2000, 900], "direction": [256, 0], "queue": True}
    for verb in verbs():
        command = {**everything, "do": verb, "unit": "hall" if verb == "build" else "worker"}
        yield [{**command, "units": "all", "target": 1}, step, join, {**command, "units": [1, 2]}]
        yield [{**command, "units": "all", "target": target} for target in range(2, 9)]
    yield [{"type": "create", "game": "playground", "level": "yard", "seed": 7,
            "seats": [{"team": "red", "name": "n", "player": "p", "parameters": {"deck": "a"}}],
            "bots": {"blue": "rush"}},
           {"type": "command", "do": "pause"}, step, {"type": "command", "do": "resume"}, step]
    yield [{"type": "created", "id": "m", "seats": [{"team": "red", "token": "t"}]},
           {"type": "ack", "id": 1, "level_run": 1, "tick": 2}, {"type": "refused", "id": 1, "reason": "r"},
           {"type": "ping", "id": 1}, {"type": "chat", "text": "t", "to": "team"}]


def frame(opcode: Opcode, payload: bytes, is_final: bool = True) -> bytes:
    """With a mask of zeros, so that the dictionary's words mean something in it."""
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2, "big")
    return bytes([is_final << 7 | opcode]) + size + bytes(4) + payload


def frames(conversation: Iterable[Map]) -> Iterator[bytes]:
    """Each message as text, and again as two binary fragments with a ping between them."""
    for message in conversation:
        packed = msgpack.packb(message)
        yield frame(Opcode.TEXT, json.dumps(message).encode())
        yield frame(Opcode.BINARY, packed[:5], False) + frame(Opcode.PING, b"p")
        yield frame(Opcode.CONT, packed[5:])
    yield frame(Opcode.CLOSE, b"\x03\xe8")


def messages(replay: Replay) -> Iterator[bytes]:
    for conversation in conversations():
        yield stream(conversation)
        yield parts(*(("json", json.dumps(message)) for message in conversation))
        yield parts(("frames", b"".join(frames(conversation))))
    yield from map(msgpack.packb, [welcome(replay), first_level(replay), replay.header, replay.steps[1],
                                   replay.result, replay.index])


def plain_row(table: Map, row: list[int]) -> Map:
    return {field["name"]: field["names"][value] if field["kind"] == "name" else value
            for field, value in zip(table["fields"], row)}


def plain_news(table: Map, before: Any, rows: Any) -> Any:
    if table["transient"]:
        return [plain_row(table, row) for row in rows]
    return {"set": [{"id": id, **plain_row(table, row)} for id, row in rows.items() if before.get(id) != row],
            "gone": [id for id in before if id not in rows]}


def plain(tables: list[Map], before: Map, picture: Map) -> Map:
    news = {table["name"]: plain_news(table, before.get(table["name"], {}), picture[table["name"]])
            for table in tables}
    return {"type": "snapshot", "keyframe": not before or None, **news}


def snapshots(replays: list[Replay]) -> Iterator[bytes]:
    for replay in replays:
        opening, tables = [welcome(replay), first_level(replay)], replay.header["tables"]
        pictures, packed = replay.pictures(), [step[PICTURE] for step in replay.steps[:12]]
        yield stream(opening + packed)
        yield stream(opening + [plain(tables, {}, pictures[1]), plain(tables, pictures[1], pictures[-1])])
    # With so little else in them, most mutations of these fall on the snapshots.
    fields = [{"name": "x", "kind": "position"}, {"name": "n", "kind": "name", "names": [None, "a"]}]
    tables = [{"name": "t", "transient": False, "fields": fields},
              {"name": "e", "transient": True, "fields": fields}]
    game = {"name": "", "tick_rate": 1, "scale": 1, "fog": False, "teams": [], "units": [], "weapons": []}
    opening = [{**welcome(replays[0]), "game": game, "tables": tables},
               {"name": "", "level_run": 1, "width": 1, "height": 1, "walls": b"\0"}]
    first, second = {"t": {1: [5, 1], 2: [-9, 0]}, "e": []}, {"t": {2: [70000, 1]}, "e": [[3, 1]]}
    encoder = Encoder(tables)
    yield stream(opening + [plain(tables, {}, first), plain(tables, first, second)])
    yield stream(opening + [encoder.encode(first, True), encoder.encode(second, False)])


def replay_files(files: list[bytes]) -> Iterator[bytes]:
    yield min(files, key=len)
    for replay in map(Replay, files):
        *chunks, _ = [(chunk.kind, stream(chunk.values)) for chunk in replay.chunks]
        yield parts(*chunks, ("R", stream([replay.result])))
        yield parts(*chunks, ("R", stream([replay.result, replay.index])))


def drawn_maps() -> Iterator[Map]:
    """Between them, they have every kind of layer, object and reference."""
    box, points, properties = tiled.box, tiled.points, tiled.properties
    rows = [[0] * 6, [0, 1, 2 | tiled.ACROSS, 3 | tiled.DIAGONALLY, 0, 0], *[[0] * 6] * 3]
    shapes = tiled.object_layer(
        "walls", box(60, 2, 20, 9, rotation=30), box(70, 40, 18, 18, ellipse=True), box(90, 8, point=True),
        box(40, 40, polygon=points((0, 0), (20, 4), (6, 18))), box(1, 30, polyline=points((0, 0), (20, 1))),
        box(64, 32, 16, 16, gid=2))
    cast = tiled.object_layer(
        "cast", box(8, 8, type="soldier", name="ada", properties=properties(count=2, after=0.2)),
        box(8, 70, type="soldier", polyline=points((0, 0), (30, 0)), properties=properties(then="loop")),
        box(8, 56, template="thing.tx"), box(2, 2, 30, 30, name="camp"), properties=properties(team="red"))
    sets = [{"firstgid": 1, "source": "set.tsx"}]
    rocks = tiled.tile_layer("rocks", rows)
    yield tiled.tiled_map(6, 5, rocks, tilesets=sets)
    yield tiled.tiled_map(6, 5, tiled.group("all", shapes, offsetx=2), cast, tilesets=sets)
    yield tiled.tiled_map(6, 5, rocks, shapes, orientation="isometric", tilewidth=32)
    yield tiled.tiled_map(6, 5, tiled.chunked_layer("walls", tiled.chunk(-6, 0, rows)), infinite=True)


def maps() -> Iterator[bytes]:
    tileset = tiled.tileset(
        {"id": 0, "properties": tiled.properties(solid=True)},
        {"id": 1, "objectgroup": tiled.object_layer("", tiled.box(2, 2, 9, 20))},
        type="tileset", tileheight=32, objectalignment="bottom", tileoffset={"x": 1, "y": 2})
    template = {"type": "template", "tileset": {"firstgid": 1, "source": "set.tsx"},
                "object": {"type": "soldier", "gid": 3, "width": 16, "height": 16}}
    for name, write in ("a.tmx", tiled.as_xml), ("a.tmj", tiled.as_json):
        others = {"set.tsx": write(tileset), "thing.tx": write(template)}
        forms = {write(drawn, packing) for drawn in drawn_maps() for packing in (*tiled.PACKINGS, "tiles")}
        for text in sorted(forms):
            yield parts((name, text), *(other for other in others.items() if other[0] in text))
    yield parts(("a.map", "type octile\nheight 3\nwidth 4\nmap\n.G@S\n.OT.\nW...\n"))
    for path in sorted([*SOURCES.glob("*.tmx"), *GAMES.glob("bench/*/*.tmx")]):
        yield parts((path.name, path.read_bytes()))


def on_an_open_field(game: Map) -> Map:
    """The bundled games' maps are too large to load at every run."""
    spawns = [{"unit": unit, "team": "neutral" if "pickup" in rules else ("red", "blue")[i % 2],
               "at": [3 + 6 * (i % 7), 3 + 6 * (i // 7)]}
              for i, (unit, rules) in enumerate(game["units"].items())]
    return {**game, "teams": ["red", "blue"], "levels": [{"name": "a", "size": [44, 44], "spawn": spawns}]}


LUA_SYNTAX = r"""on.tick(function(...) --[=[ # ]=] local t = {...}
  for _, unit in pairs(level:entities()) do t[#t + 1] = ("%s"):format(unit.x ^ 2 .. [[#]] .. "\\\"") end
  level:spawn{unit = "monk", team = level.teams[1], at = {#t, 3}}:give_order("move", {to = level:zone"hill"})
  print(pcall(string.gsub, table.concat(t), "%d+", math.random), table.sort(t)) end)"""


def games() -> Iterator[bytes]:
    sprite = ("soldier.svg", docs.example("looks.md", "<svg"))
    for path in [PLAYGROUND, *sorted(SOURCES.glob("*.yaml"))]:
        yield parts(*((file.name, file.read_bytes())
                      for file in map(path.with_suffix, (".yaml", ".tmx", ".map", ".lua")) if file.exists()))
    for path in sorted(GAMES.glob("*/game.yaml")):
        # All of its sprites would make a seed longer than the fuzzer takes.
        text = re.sub(r"sprites/\w+", "soldier", path.read_text(encoding="utf-8"))
        yield parts(("game.yaml", json.dumps(on_an_open_field(yaml.safe_load(text)))), sprite)
    yield parts(("game.yaml", docs.example("scripts.md", "name: hill")),
                ("rules.lua", docs.example("scripts.md", 'on.enter("hill"') + LUA_SYNTAX))
    duel = yaml.safe_load(docs.duel())
    for example in yaml_examples():
        if isinstance(example, dict):
            level = {key: example.pop(key) for key in ("zones", "victory") if key in example}
            units = duel["units"] | example.get("units", {})
            game = {**duel, "levels": [duel["levels"][0] | level], **example, "units": units}
            yield parts(("game.yaml", yaml.safe_dump(game, default_flow_style=None)), sprite)


def game_words() -> str:
    """A dictionary of the keys and values that a game file can have."""
    return "".join(sorted({f"{word}\n" for word in re.findall('"[a-z_]+"', page("game.schema.json"))}))


def main(truetick: str, folder: str) -> None:
    files = record(truetick)
    replays = [Replay(file) for file in files]
    for target, seeds in {"messages": messages(replays[0]), "snapshots": snapshots(replays),
                          "replays": replay_files(files), "maps": maps(), "games": games()}.items():
        Path(folder, target).mkdir(parents=True)
        for number, seed in enumerate(seeds):
            Path(folder, target, f"{number:03}").write_bytes(seed)
    Path(folder, "games.dict").write_text((PLAYGROUND.parent / "games.dict").read_text() + game_words())


if __name__ == "__main__":
    main(*sys.argv[1:])
