"""`replay dump` as commands, events and statistics."""
import collections
import csv
import io
import json
import random
import shlex

from support import chaos, games, packed
from support.replay import COMMANDS, HASH, LEVEL_RUN, TICK, Replay
from support.server import ServerTest


class Commands(ServerTest):
    def setUp(self):
        super().setUp()
        self.write("rules.lua", chaos.RULES)

    def play_again(self, replay):
        """Runs the very line that the dump suggests. Returns the dumped lines, and the steps of both."""
        dumped = self.truetick("replay", "dump", replay, "--commands")
        self.write("FILE", dumped.stdout)
        self.truetick(*shlex.split(dumped.stderr.splitlines()[-1])[1:], "--record", "again.ttr")
        steps = [[step[:COMMANDS + 1] for step in Replay(self.read(name)).steps]
                 for name in (replay, "again.ttr")]
        return [json.loads(line) for line in dumped.stdout.splitlines()], *steps

    def test_random_play_comes_back_the_same(self):
        met = collections.Counter()
        for seed in range(12):
            chance = random.Random(seed)
            options = chance.choice([(), (), ("--level", "second"), ("--ticks", 30)])
            result = self.play(chaos.game(), *chaos.SEATS, "--seed", seed, *options, "--record", "game.ttr",
                               commands=chaos.command_file(chance))
            lines, recorded, again = self.play_again("game.ttr")
            self.assertEqual(again, recorded, seed)
            met.update(key for line in lines for key in line)
            met.update(declined=sum(line["reason"] == "not now" for line in result["refused"]),
                       between=sum(bool(step[COMMANDS]) for last, step in zip(recorded, recorded[1:])
                                   if step[LEVEL_RUN] > last[LEVEL_RUN]))
        for case in "delay level_run seat args queue cause auto_ready declined between".split():
            self.assertGreater(met[case], 0, case)

    def test_a_hosted_match_that_loops_comes_back_the_same(self):
        self.serve(chaos.game(loop=True), "--ticks", 70)
        for seed in range(3):
            chance = random.Random(seed)
            match_id, _, (red, blue) = self.seated(bots={"green": "rush", "wild": "rush"})
            for step in range(90):
                for client in red, blue:
                    client.until_step(step)
                    client.send("command", **chaos.command(chance, list(client.entities), seed > 0, 256))
                    client.release(step)
            for client in red, blue:
                client.release()
            self.ended(match_id)
            lines, recorded, again = self.play_again(self.replay_of(match_id))
            self.assertIn({"loop": True}, lines)
            self.assertEqual(again, recorded, seed)

    def test_a_resume_within_a_tick_does_not_end_the_pause_before_it(self):
        commands = [{"tick": tick, "delay": 0, "team": "red", "do": verb}
                    for tick, verb in ((2, "pause"), (3, "pause"), (3, "resume"))]
        self.play(games.standoff(pause={"length": 1}), "--ticks", 5, "--record", "game.ttr",
                  commands=commands)
        _, recorded, again = self.play_again("game.ttr")
        self.assertEqual((len(again), again), (26, recorded))

    def test_a_bundled_game_between_bots_comes_back_the_same(self):
        self.truetick("run", "skirmish", "--bot=red=rush", "--bot=blue=turtle", "--ticks=600",
                      "--record=game.ttr")
        lines, recorded, again = self.play_again("game.ttr")
        self.assertTrue(lines)
        self.assertEqual(again, recorded)

    def test_a_tick_or_a_level_run_picks_its_lines(self):
        self.play(chaos.game(), *chaos.SEATS, "--record=game.ttr",
                  commands=chaos.command_file(random.Random(0)))
        lines = [line for line in self.dump("game.ttr", "--commands") if "do" in line]
        for run in 1, 2:
            own = [line for line in lines if line.get("level_run", 1) == run]
            self.assertEqual(self.dump("game.ttr", "--commands", "--level-run", run), own)
            for tick in 0, 7, chaos.LEVEL_TICKS:
                self.assertEqual(self.dump("game.ttr", "--commands", "--level-run", run, "--tick", tick),
                                 [line for line in own if line["tick"] == tick])

    def test_what_a_command_file_cannot_mean_is_refused(self):
        self.write("game.yaml", games.standoff())
        order = {"tick": 1, "team": "red"}
        for line, cause in (({**order, "do": "pause", "cause": "bot_crash"}, 'only a "forfeit"'),
                            ({**order, "do": "forfeit", "cause": "eliminate"}, "no cause"),
                            ({**order, "do": "pause", "loop": True}, "of its own"),
                            ({"loop": 1}, "of its own"),
                            ({**order, "tick": 0, "delay": 0, "do": "pause"}, '"tick"')):
            said = self.truetick("run", "game.yaml", "--commands", self.write("bad", json.dumps(line)),
                                 status=2)
            self.assertIn(cause, said.stderr)


class Tables(ServerTest):
    def record(self):
        game = games.game(games.battle("first", 14), games.battle("second", 12), stages={"intro": 0.2},
                          pause={"length": 0.2})
        commands = games.charge(1) + games.charge(2) + [
            {"tick": 50, "team": "red", "do": "pause"},
            {"tick": 50, "delay": 2, "team": "red", "do": "hold", "units": "all"}]
        self.play(game, "--record", "game.ttr", commands=commands)

    def text(self, *options, replay="game.ttr"):
        return self.truetick("replay", "dump", replay, *options).stdout

    def table(self, *options, **keys):
        text = self.text(*options, **keys)
        self.assertEqual(text.count("\n"), text.count("\r\n"))
        return list(csv.DictReader(io.StringIO(text, newline=""), strict=True))

    def test_events_are_those_of_the_picture_with_lasting_ids(self):
        self.record()
        replay, known, expected = Replay(self.read("game.ttr")), {0: {}}, []
        for step, picture in zip(replay.steps, replay.pictures()):
            tables = packed.with_names(replay.header["tables"], picture)
            known.update(tables["entities"])
            for event in tables["events"]:
                entity, target = known[event["entity"]], known[event["target"]]
                place = event if event["x"] else entity
                weapon = games.UNITS[entity["type"]]["weapon"] if event["kind"] == "shot" else event["weapon"]
                expected.append([
                    step[LEVEL_RUN], step[TICK], event["kind"], event["team"],
                    *(each and "{team}/{type}/{birth}".format(**each) or "" for each in (entity, target)),
                    *(f"{place[axis] / 256:.10g}" if place else "" for axis in "xy"),
                    weapon or "", event["amount"]])
        rows = self.table("--events")
        self.assertEqual([list(row.values())[1:] for row in rows], [list(map(str, row)) for row in expected])
        self.assertLessEqual({"shot", "blast", "hit", "death"}, {row["kind"] for row in rows})
        for death in [row for row in rows if row["kind"] == "death"][::4]:
            time = "--level-run", death["level_run"], "--tick", death["tick"]
            self.assertEqual(self.table("--events", *time),
                             [row for row in rows
                              if all(row[key] == death[key] for key in ("level", "tick"))])

    def test_statistics_add_up_the_entities_the_events_and_the_commands(self):
        self.record()
        rows, events = self.table("--stats"), self.table("--events")
        ticks = {(line["level"], line["tick"]): line["entities"] for line in self.dump("game.ttr")}
        self.assertEqual([(row["level"], int(row["tick"]), row["team"]) for row in rows],
                         [(*time, team) for time in ticks for team in ("red", "blue")])
        for row in rows[::7]:
            tick = int(row["tick"])
            own = [entity for entity in ticks[row["level"], tick] if entity["team"] == row["team"]]
            amounts = collections.defaultdict(list)
            for event in events:
                if all(event[key] == row[key] for key in ("level", "team")) and int(event["tick"]) <= tick:
                    amounts[event["kind"]].append(int(event["amount"]))
            paused = (tick >= 50) + (tick > 50) if (row["level"], row["team"]) == ("first", "red") else 0
            self.assertEqual(
                [int(row[key]) for key in ("units", "health", "losses", "damage_taken", "shots", "commands")],
                [len(own), sum(entity["health"] for entity in own), len(amounts["death"]),
                 sum(amounts["hit"]), len(amounts["shot"]), (tick > 0) + paused], row)
        self.assertEqual(self.table("--stats", "--level-run", 2, "--tick", 230),
                         [row for row in rows if (row["level"], row["tick"]) == ("second", "230")])
        self.assertEqual(self.table("--stats", "--every", 100),
                         [row for row in rows if row["tick"] in ("0", "100", "200")
                          or (row["level"], row["tick"]) in (("first", "280"), ("second", "240"))])

    def test_the_economy_is_counted_and_a_stopped_game_shows_its_last_tick(self):
        self.truetick("run", "skirmish", "--bot=red=rush", "--bot=blue=turtle", "--ticks=950",
                      "--record=game.ttr")
        self.assertEqual([line["tick"] for line in self.dump("game.ttr", "--every", 400)], [0, 400, 800, 950])
        last = [row for row in self.table("--stats", "--every", 400) if row["team"] == "red"][-1]
        events = [event for event in self.table("--events") if event["team"] == "red"]
        self.assert_has(last, tick="950", finished=str(sum(event["kind"] == "finish" for event in events)),
                        gathered=str(sum(int(event["amount"]) for event in events
                                         if event["kind"] == "delivery")))
        self.assertTrue(all(int(last[key]) > 0 for key in ("buildings", "supply", "finished", "gathered")))

    def test_names_stay_text_and_negative_numbers_stay_numbers(self):
        self.write("rules.lua", """
            on.tick(function()
                local team, unit = level:team("=red"), level:entity("ada")
                team.units, team.lean, team.hero = -3, -1.25, unit
                level:emit("boom", {entity = unit, amount = -7})
                level:emit("boom")
            end)""")
        fields = {name: {"type": kind, "seen_by": "all"}
                  for name, kind in (("units", "whole"), ("lean", "number"), ("hero", "entity"))}
        spawns = [games.spawn("soldier", "=red", 5, 6.5, name="ada"), games.spawn("post", '@b,"c"', 50, 5)]
        self.play(games.game(games.level(spawns, "-1+1"), teams=["=red", '@b,"c"'], scripts="rules.lua",
                             events={"boom": {}}, fields={"team": fields}, resources={"+gold": 5}),
                  "--ticks=1", "--record=game.ttr")
        self.assertEqual(self.text("--events", "--tick", 1),
                         "level,level_run,tick,kind,team,entity,target,x,y,weapon,amount\r\n"
                         "'-1+1,1,1,boom,'=red,'=red/soldier/1,,5,6.5,,-7\r\n"
                         "'-1+1,1,1,boom,neutral,,,,,,0\r\n")
        first, second = self.table("--stats", "--tick", 1)
        self.assert_has(first, own_units="-3", units="1", lean="-1.25", hero="'=red/soldier/1",
                        **{"'+gold": "5"})
        self.assert_has(second, team="'@b,\"c\"", hero="")

    def test_another_simulation_and_a_cut_file_dump_alike(self):
        self.record()
        replay = Replay(self.read("game.ttr"))
        replay.header["simulation"] += 1
        for step in replay.steps:
            step[HASH] = 0
        self.write("other.ttr", replay.to_bytes())
        self.write("cut.ttr", self.read("game.ttr")[:replay.chunks[-5].offset + 9])
        for form in "--commands", "--events", "--stats":
            self.assertEqual(self.text(form, replay="other.ttr"), self.text(form))
            cut = self.truetick("replay", "dump", "cut.ttr", form)
            self.assertTrue(cut.stdout and self.text(form).startswith(cut.stdout))
            self.assertIn("is incomplete", cut.stderr)
            self.assertIn("no tick 999",
                          self.truetick("replay", "dump", "game.ttr", form, "--tick=999", status=2).stderr)

    def test_options_that_clash_are_refused(self):
        for options in "--events --stats", "--commands --every 2", "--tick 1 --every 2":
            self.assertIn("--events",
                          self.truetick("replay", "dump", "x.ttr", *options.split(), status=2).stderr)
