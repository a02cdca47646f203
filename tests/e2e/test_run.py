"""`truetick run`: its options, results and command files."""
import json

from support import docs, games
from support.program import ProgramTest

RESULT_KEYS = ("level", "outcome", "reason", "winners", "scores", "ticks", "unit_ticks", "hash")


class DocumentedExample(ProgramTest):
    def test_left_alone_it_is_a_draw_at_the_time_limit(self):
        result = self.play(docs.duel())
        self.assert_has(result, level="field", outcome="draw", reason="time_limit", winners=[], ticks=1200,
                        unit_ticks=2400, refused=[])
        self.assertRegex(result["hash"], r"^[0-9a-f]{16}$")
        self.assertEqual(result["levels"], [{key: result[key] for key in RESULT_KEYS}])

    def test_the_documented_command_makes_the_soldiers_kill_each_other(self):
        result = self.play(docs.duel(), commands=docs.duel_command())
        self.assert_has(result, outcome="draw", reason="eliminate", winners=[], refused=[])

    def test_a_folder_and_its_file_are_the_same_game(self):
        self.write("duel/game.yaml", docs.duel())
        result = self.truetick_json("run", "duel/game.yaml")
        self.assertEqual(self.truetick_json("run", "duel"), result)
        self.assertEqual(self.truetick_json("run", "duel/"), result)

    def test_the_text_result_agrees_with_the_json(self):
        result = self.play(docs.duel())
        text = self.truetick("run", "game.yaml").stdout
        for key in ("outcome", "reason", "ticks", "hash"):
            self.assertIn(str(result[key]), text)

    def test_on_a_map_the_soldier_walks_round_the_wall(self):
        rows = ["." * 25 + ("T" if 20 <= y < 45 else ".") + "." * 38 for y in range(64)]
        self.write("duel/maps/field.map", games.moving_ai_map(rows))
        self.write("duel/game.yaml", docs.duel().replace("size: [64, 64]", "map: maps/field.map"))
        commands = self.write("commands.jsonl", docs.duel_command())
        result = self.truetick_json("run", "duel", "--commands", commands, "--record", "duel.ttr")
        self.assert_has(result, reason="eliminate")
        way = [(int(entity["x"]), int(entity["y"])) for line in self.dump("duel.ttr")
               for entity in line["entities"] if entity["team"] == "red"]
        self.assertEqual({rows[y][x] for x, y in way}, {"."})
        self.assertGreater(way[-1][0], 25)

        (self.folder / "duel/maps/field.map").unlink()
        self.assert_has(self.verify("duel.ttr"), status="ok")


class Options(ProgramTest):
    def test_ticks_stops_the_game_unfinished_and_the_replay_verifies(self):
        result = self.play(docs.duel(), "--ticks", 50, "--record", "short.ttr")
        self.assert_has(result, outcome="unfinished", reason="tick_limit", ticks=50, unit_ticks=100)
        self.assert_has(self.verify("short.ttr"), status="ok", ticks=50)

    def test_record_makes_the_folders_that_are_missing(self):
        self.play(docs.duel(), "--ticks", 5, "--record", "replays/duels/short.ttr")
        self.assert_has(self.verify("replays/duels/short.ttr"), status="ok")

    def test_record_replaces_none_of_the_files_that_the_run_reads(self):
        files = {"a/game.yaml": docs.duel() + "scripts: a.lua\n", "a/a.lua": "local a\n", "a.jsonl": "\n"}
        for name, content in files.items():
            self.write(name, content)
        for name, content in files.items():
            failed = self.truetick("run", "a", "--commands", "a.jsonl", "--record", f"./{name}", status=2)
            self.assertIn("this run reads that file", failed.stderr)
            self.assertEqual(self.read(name), content.encode())

    def test_an_endless_game_stops_after_one_game_hour(self):
        self.assert_has(self.play(games.standoff(tick_rate=2)), outcome="unfinished", ticks=7200)

    def test_the_seed_is_1_by_default_and_decides_the_damage(self):
        def play(*options):
            spawns = [games.spawn("gunner", "red", 10.5, 10.5), games.spawn("tower", "blue", 17.5, 10.5)]
            result = self.play(games.game(games.level(spawns)), "--record", "game.ttr", *options)
            return result, [line["entities"] for line in self.dump("game.ttr")]

        self.assertEqual(play(), play("--seed", 1))
        self.assertEqual(play("--seed", 2), play("--seed", 2))
        self.assertNotEqual(play("--seed", 1)[1], play("--seed", 2)[1])

    def test_recording_changes_nothing_and_is_repeatable(self):
        arguments = ("run", "skirmish", "--bot", "red=rush", "--bot", "blue=turtle", "--ticks", 400)
        result = self.truetick_json(*arguments)
        for name in ("first.ttr", "second.ttr"):
            self.assertEqual(self.truetick_json(*arguments, "--record", name), result)
        self.assertEqual(self.read("first.ttr"), self.read("second.ttr"))

    def test_a_rush_bot_finds_and_beats_a_defenceless_team(self):
        spawns = [games.spawn("soldier", "red", 10.5, 32.5), games.spawn("post", "blue", 50.5, 32.5)]
        game = games.game(games.level(spawns), fog=True)
        result = self.play(game, "--bot", "red=rush", "--record", "a.ttr")
        self.assert_has(result, outcome="win", winners=["red"], reason="eliminate")
        self.assert_has(self.verify("a.ttr"), status="ok", ticks=result["ticks"])

    def test_it_is_a_loss_when_no_team_of_players_wins(self):
        game = games.game(games.shootout("blue"), teams=["red", {"name": "blue", "seats": 0}])
        self.assert_has(self.play(game), outcome="loss", reason="eliminate", ticks=1)


class Levels(ProgramTest):
    GAME = games.game(games.shootout("red", "first"),
                      {**games.standoff()["levels"][0], "name": "second", "victory": [{"time_limit": 2}]},
                      games.shootout("blue", "third"))

    def test_levels_play_in_order_and_the_top_level_sums_them(self):
        result = self.play(self.GAME)
        levels = result["levels"]
        self.assertEqual([(run["level"], run["outcome"], run["winners"], run["ticks"]) for run in levels],
                         [("first", "win", ["red"], 1), ("second", "draw", [], 40),
                          ("third", "win", ["blue"], 1)])
        self.assert_has(result, level="third", outcome="win", winners=["blue"], hash=levels[2]["hash"],
                        ticks=42, unit_ticks=sum(run["unit_ticks"] for run in levels))

    def test_level_plays_that_one_alone(self):
        result = self.play(self.GAME, "--level", "SECOND", "--record", "second.ttr")
        self.assertEqual([(run["level"], run["ticks"]) for run in result["levels"]], [("second", 40)])
        self.assert_has(self.verify("second.ttr"), status="ok", ticks=40)

    def test_ticks_counts_across_levels(self):
        result = self.play(self.GAME, "--ticks", 11, "--record", "cut.ttr")
        self.assertEqual([(run["outcome"], run["ticks"]) for run in result["levels"]],
                         [("win", 1), ("unfinished", 10)])
        self.assert_has(self.verify("cut.ttr"), status="ok", ticks=11)

    def test_a_tick_limit_that_falls_between_levels_leaves_the_game_unfinished(self):
        result = self.play(self.GAME, "--ticks", 1, "--record", "cut.ttr")
        self.assert_has(result, outcome="unfinished", reason="tick_limit", ticks=1)
        self.assert_has(self.verify("cut.ttr"), status="ok", ticks=1)

    def test_level_run_aims_a_command_at_a_later_level(self):
        result = self.play(self.GAME, commands=[{"level_run": 2, "tick": 7, "team": "red", "do": "surrender"},
                                                {"tick": 7, "team": "blue", "do": "surrender"}])
        self.assert_has(result["levels"][1], outcome="win", winners=["blue"], reason="surrender", ticks=7)
        self.assertEqual(result["refused"], [{"line": 2, "level_run": 1, "tick": 7, "team": "blue",
                                              "do": "surrender", "reason": "the level is over"}])


class CommandFiles(ProgramTest):
    MOVE = {"tick": 5, "team": "red", "do": "move", "units": ["ada"], "to": [20.5, 32.5]}

    def test_a_command_applies_before_the_movement_of_its_tick(self):
        self.play(games.standoff(), "--ticks", 5, "--record", "move.ttr", commands=[self.MOVE])
        ada = [entity for line in self.dump("move.ttr") for entity in line["entities"]
               if entity["name"] == "ada"]
        self.assertEqual([(entity["order"], entity["x"] > 10.5) for entity in ada],
                         [("idle", False)] * 5 + [("move", True)])

    def test_names_ids_and_all_mean_the_same_unit(self):
        hashes = {self.play(games.standoff(), "--ticks", 20, commands=[{**self.MOVE, "units": units}])["hash"]
                  for units in (["ada"], ["red/soldier/1"], "all")}
        self.assertEqual(len(hashes), 1)
        self.assertNotIn(self.play(games.standoff(), "--ticks", 20)["hash"], hashes)

    def test_lines_may_come_in_any_order(self):
        commands = [self.MOVE, {"tick": 10, "team": "red", "do": "stop", "units": "all"}]
        self.assertEqual(self.play(games.standoff(), "--ticks", 20, commands=commands),
                         self.play(games.standoff(), "--ticks", 20, commands=commands[::-1]))

    def test_refused_commands_are_listed_and_change_nothing(self):
        game = games.standoff(fog=True)
        game["levels"][0]["spawn"].append(games.spawn("post", "red", 5.5, 5.5, name="flag"))
        refusals = [({"units": ["bob"]}, "no such unit"),
                    ({"units": ["ada", "red/soldier/9"]}, "no such unit"),
                    ({"do": "attack", "target": "bob", "to": None}, "no such unit"),
                    ({"to": [64.5, 1]}, "the point is outside the map"),
                    ({"to": [-1, 1]}, "the point is outside the map"),
                    ({"do": "attack", "target": "flag", "to": None}, "the target is on your side"),
                    ({"units": ["flag"]}, "none of the units can do that"),
                    ({"tick": 21}, "the run stopped before it")]
        commands = [{key: value for key, value in {**self.MOVE, **change}.items() if value is not None}
                    for change, _ in refusals]
        result = self.play(game, "--ticks", 20, commands=commands)
        self.assertEqual(result["refused"], [
            {"line": line, "level_run": 1, "tick": command["tick"], "team": "red", "do": command["do"],
             "reason": reason} for line, (command, (_, reason)) in enumerate(zip(commands, refusals), 1)])
        self.assertEqual(result["hash"], self.play(game, "--ticks", 20)["hash"])

        stderr = self.truetick("run", "game.yaml", "--ticks", 20, "--commands", "commands.jsonl").stderr
        for line, (_, reason) in enumerate(refusals, 1):
            self.assertRegex(stderr, rf"commands\.jsonl:{line}: .*{reason}")

    def test_a_malformed_line_is_named_and_nothing_runs(self):
        self.write("game.yaml", games.standoff())
        changes = [{"tick": 0}, {"tick": 1.5}, {"tick": "1"}, {"tick": 2**40}, {"level_run": 0},
                   {"team": "green"}, {"team": "neutral"}, {"seat": 1}, {"seat": -1}, {"do": "dance"},
                   {"do": "attack"}, {"units": "some"}, {"units": [1]}, {"to": [1]}, {"to": ["a", "b"]},
                   {"tikc": 1}]
        lines = [json.dumps({**self.MOVE, **change}) for change in changes]
        lines += [json.dumps({key: self.MOVE[key] for key in self.MOVE if key != lost}) for lost in self.MOVE]
        lines += ["not json", "[]", '{"tick": 1', json.dumps(self.MOVE) * 2, "[" * 5000]
        for line in lines:
            with self.subTest(line=line[:100]):
                self.write("bad.jsonl", f"{json.dumps(self.MOVE)}\n\n{line}\n")
                failed = self.truetick("run", "game.yaml", "--commands", "bad.jsonl", "--record", "out.ttr",
                                       "--ticks", 10, status=2)
                self.assertIn("bad.jsonl:3:", failed.stderr)
                self.assertEqual(failed.stdout, "")
                self.assertFalse((self.folder / "out.ttr").exists())
