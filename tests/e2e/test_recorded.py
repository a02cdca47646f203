"""What the replays in replays/ cover, and that they are up to date. `make replay-test` re-runs them."""
import functools
import json
import re
from typing import NamedTuple

from support import docs, packed
from support.program import ProgramTest
from support.replay import COMMANDS, PICTURE, Replay

ROOT = docs.DOCS.parent
FOLDER = ROOT / "replays"
SCENES = sorted(FOLDER.glob("sources/*.yaml"))
BUNDLED = sorted({path.parent.name for path in ROOT.glob("server/games/*/game.yaml")} - {"blank"})
TILE = 256


@functools.cache
def replay_of(name):
    return Replay((FOLDER / f"{name}.ttr").read_bytes())


class Step(NamedTuple):
    """Two pictures in a row."""
    before: dict
    after: dict

    def rows(self, table, **wanted):
        rows = self.after[table]
        return [row for row in (rows.values() if isinstance(rows, dict) else rows)
                if wanted.items() <= row.items()]

    def has_event(self, kind):
        return self.rows("events", kind=kind)

    def changes(self, table, field, **wanted):
        """The field's old and new values where they differ, in the rows that have the wanted ones in both."""
        pairs = ((self.before[table].get(handle), row) for handle, row in self.after[table].items())
        return [(old[field], new[field]) for old, new in pairs
                if old and old[field] != new[field] and wanted.items() <= old.items() & new.items()]

    def moves(self, **wanted):
        return self.changes("entities", "x", **wanted)

    def brings(self, **wanted):
        """The entities that appear in the midst of a level."""
        return [row for handle, row in self.after["entities"].items() if handle not in self.before["entities"]
                and wanted.items() <= row.items() and not self.rows("match", tick=0)]

    def cuts_short(self, stage):
        *_, top = self.before["stages"].values()
        return top["stage"] == stage and top["steps_left"] > 1 and not self.rows("stages", stage=stage)


@functools.cache
def steps_of(name):
    replay = replay_of(name)
    pictures = [packed.with_names(replay.header["tables"], picture) for picture in replay.pictures()]
    return list(map(Step, pictures, pictures[1:]))


def is_at_the_windows_bottom(step):
    """The level "down" has a window of ten tiles, and orders its ship of radius 0.3 beyond that."""
    return any(match["window_y"] + 10 * TILE - ship["y"] == round(0.3 * TILE)
               for match in step.rows("match", level="down") for ship in step.rows("entities", order="move"))


def is_past_the_hidden_wall(step):
    return step.rows("match", level="hidden_wall") and any(
        hunter["x"] > 11 * TILE for hunter in step.rows("entities", type="hunter"))


# For each controller, a scene, and something in its picture that cannot happen without that controller.
EVIDENCE = {
    "construction": ("building", lambda step: step.changes("entities", "work_left")),
    "production": ("training", lambda step: step.has_event("finish")),
    "roster": ("waves", lambda step: step.brings(type="archer")),
    "eviction": ("building", lambda step: step.brings(type="hut") and step.moves(type="idler", team="red")),
    "spawn_hooks": ("hooks", lambda step: any(unit["born_at"] > 1 for unit in step.brings())),
    "commands": ("queues", lambda step: step.rows("entities", order="patrol")),
    "steering": ("pickups", lambda step: step.moves(type="ship", order="idle")),
    "waves": ("waves", lambda step: step.moves(order="travel")),
    "wandering": ("herds", lambda step: step.moves(type="deer", order="travel")),
    "orders": ("queues", lambda step: step.moves(order="follow")),
    "navigation": ("maze", lambda step: step.rows("match", reason="reach")),
    "movement": ("lobby", lambda step: step.moves(order="move")),
    "separation": ("crowds", lambda step: step.moves(team="neutral", order="idle")),
    "crowding": ("crowds", lambda step: step.moves(team="neutral", order="idle")),
    "confinement": ("scrolling", is_at_the_windows_bottom),
    "vision": ("fog", lambda step: step.changes("entities", "seen_by")),
    "targeting": ("ties", lambda step: step.changes("entities", "target", order="idle")),
    "projectiles": ("artillery", lambda step: step.changes("projectiles", "x")),
    "triggers": ("pickups", lambda step: step.rows("events", kind="hit", team="guards", amount=15)),
    "weapons": ("artillery", lambda step: step.has_event("shot")),
    "touch": ("contact", lambda step: step.has_event("hit")),
    "tick_hooks": ("hooks", lambda step: step.changes("entities", "walked")),
    "damage_hooks": ("hooks", lambda step: step.rows("events", kind="hit", amount=7)),
    "damage": ("ties", lambda step: step.has_event("death")),
    "pickups": ("pickups", lambda step: step.has_event("pickup")),
    "healing": ("medics", lambda step: step.has_event("heal")),
    "gathering": ("gathering", lambda step: step.has_event("delivery")),
    "departures": ("herds", lambda step: step.has_event("leave")),
    "death_hooks": ("hooks", lambda step: step.changes("teams", "kills")),
    "survey": ("fog", is_past_the_hidden_wall),
    "objectives": ("defeats", lambda step: step.changes("objectives", "progress")),
    "victory": ("defeats", lambda step: step.has_event("victory")),
    "countdown": ("lobby", lambda step: step.changes("stages", "steps_left")),
    "readiness": ("lobby", lambda step: step.cuts_short("lobby")),
    "resumption": ("pauses", lambda step: step.cuts_short("pause")),
}

# The keys of a rule in the schema that are not its kind.
RULE_OPTIONS = {"team", "text", "for", "count", "units", "tie_break"}


def rule_states(name):
    """Each kind of rule, with each state that it came to."""
    levels = [chunk.values[0] for chunk in replay_of(name).chunks if chunk.kind == "L"]
    return {(levels[match["level_run"] - 1]["objectives"][row["objective"]]["rule"], row["state"])
            for step in steps_of(name) for match in step.rows("match") for row in step.rows("objectives")}


def inputs_of(replay):
    return replay.header["seats"], [step[:PICTURE] for step in replay.steps]


class Coverage(ProgramTest):
    def test_every_controller_shows_in_a_scene(self):
        listed = re.findall(r"\b(?:RUN|SET_UP)\((\w+)\)[,}]", (ROOT / "sim/stage/stage.c").read_text())
        self.assertEqual(set(listed), set(EVIDENCE))
        for controller, (scene, shows) in EVIDENCE.items():
            with self.subTest(controller):
                self.assertTrue(any(map(shows, steps_of(scene))), f"{scene}.ttr no longer shows it")

    def test_every_victory_rule_settles_a_level(self):
        schema = json.loads((docs.DOCS / "game.schema.json").read_text())
        kinds = set(schema["definitions"]["full_rule"]["properties"]) - RULE_OPTIONS
        reasons = {level["reason"] for level in replay_of("rules").result["levels"]}
        self.assertEqual(kinds - reasons, {"all", "any", "not"})
        # Those three give the reason of a rule inside them.
        self.assertLessEqual({("all", "met"), ("all", "failed"), ("any", "met"), ("any", "failed"),
                              ("not", "failed")}, rule_states("rules") | rule_states("defeats"))

    def test_every_built_in_command_is_given(self):
        page = (docs.DOCS / "protocol.md").read_text(encoding="utf-8")
        tables = re.findall(r"^\| `do` \|.*?\n(.*?)\n\n", page, re.S | re.M)
        verbs = set(re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", "\n".join(tables), re.M))))
        given = {command["do"] for scene in SCENES for step in replay_of(scene.stem).steps
                 for command in step[COMMANDS]}
        self.assertIn("move", verbs)
        self.assertEqual(verbs - given, set())

    def test_each_scene_ends_as_its_source_says(self):
        self.assertGreaterEqual(len(SCENES), 20)
        for scene in SCENES:
            with self.subTest(scene.stem):
                said = " ".join(re.findall(r"^# Ends: (.*)$", scene.read_text(), re.M))
                ends = [f"{'+'.join(level['winners']) or level['outcome']} ({level['reason']})"
                        for level in replay_of(scene.stem).result["levels"]]
                self.assertEqual(", ".join(ends), said)


class Freshness(ProgramTest):
    """After a failure here, run replays/record.sh."""

    def assert_fresh(self, name, game):
        self.assert_has(self.verify(FOLDER / f"{name}.ttr", "--game", game), status="ok")

    def test_there_is_a_replay_for_each_scene_and_bundled_game_and_no_other(self):
        self.assertEqual(sorted(path.stem for path in FOLDER.glob("*.ttr")),
                         sorted([scene.stem for scene in SCENES] + BUNDLED))

    def test_the_bundled_games_as_they_now_are(self):
        for game in BUNDLED:
            with self.subTest(game):
                self.assert_fresh(game, game)

    def test_the_scenes_as_they_now_are(self):
        for scene in SCENES:
            with self.subTest(scene.stem):
                self.assert_fresh(scene.stem, scene)

    def test_their_commands_and_seats_as_they_now_are(self):
        for scene in SCENES:
            with self.subTest(scene.stem):
                commands, seats = scene.with_suffix(".jsonl"), scene.with_suffix(".seats")
                options = ["--commands", commands] if commands.exists() else []
                for seat in seats.read_text().splitlines() if seats.exists() else ():
                    options += ["--seat", seat]
                self.truetick("run", scene, *options, "--record", "now.ttr", status=(0, 1))
                self.assertTrue(inputs_of(Replay(self.read("now.ttr"))) == inputs_of(replay_of(scene.stem)),
                                "it now has other seats, commands or hashes")
