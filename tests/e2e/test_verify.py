"""`truetick verify`: statuses, folders, reports and --game."""
import json
import os
import pty
import re
import subprocess
import unittest
from xml.etree import ElementTree

import yaml

from support import docs, games
from support.program import TIMEOUT, ProgramTest, program
from support.replay import HASH, TICK, Replay


class DuelTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.result = self.play(docs.duel(), "--record", "duel.ttr", commands=docs.duel_command())
        self.whole = self.read("duel.ttr")
        replay = Replay(self.whole)
        replay.steps[30][HASH] ^= 1
        self.by_status = {"ok": self.whole, "incomplete": self.whole[:-1], "diverged": replay.to_bytes(),
                          "unreadable": b"This is not a replay, but it is long enough for one."}


class Statuses(DuelTest):
    def test_a_good_replay_passes(self):
        printed = self.truetick_json("verify", "duel.ttr")
        self.assert_has(printed, passed=1, failed=0)
        self.assert_has(printed["replays"][0], path="duel.ttr", status="ok", ticks=self.result["ticks"],
                        tick_rate=20, simulation=Replay(self.whole).header["simulation"])

    def test_the_worst_status_decides_the_exit_status(self):
        for statuses, exit_status in ((["ok", "ok"], 0), (["incomplete", "ok"], 1), (["ok", "diverged"], 1),
                                      (["unreadable", "diverged", "ok"], 2),
                                      (["incomplete", "unreadable"], 2)):
            with self.subTest(statuses):
                paths = [self.write(f"{i}.ttr", self.by_status[status]) for i, status in enumerate(statuses)]
                printed = self.truetick_json("verify", *paths, status=exit_status)
                self.assertEqual([report["status"] for report in printed["replays"]], statuses)
                passed = statuses.count("ok")
                self.assert_has(printed, passed=passed, failed=len(statuses) - passed)
                self.truetick("verify", *paths, status=exit_status)

    def test_a_missing_file_is_unreadable(self):
        report = self.verify("lost.ttr", status=2)
        self.assert_has(report, path="lost.ttr", status="unreadable")
        self.assertIn("No such file", report["error"])

    def test_a_cut_file_plays_to_its_last_whole_chunk(self):
        chunks = Replay(self.whole).chunks
        ends = [chunk.offset for chunk in chunks[1:]] + [len(self.whole) - 8]
        cuts = {*range(32), *range(len(self.whole) - 9, len(self.whole))}
        cuts |= {chunk.offset + into for chunk in chunks for into in (-1, 0, 1, 21, 22)}
        paths = [self.write(f"{cut}.ttr", self.whole[:cut]) for cut in sorted(cuts)]
        reports = self.truetick_json("verify", *paths, status=1)["replays"]
        self.assertEqual(len(reports), len(cuts))
        for cut, report in zip(sorted(cuts), reports):
            ticks = [chunk.values[-1][TICK] for chunk, end in zip(chunks, ends)
                     if chunk.kind == "S" and end <= cut]
            self.assert_has(report, path=f"{cut}.ttr", status="incomplete", ticks=max(ticks, default=0))

    def test_only_a_cut_file_that_agrees_can_be_allowed(self):
        for name, data, status in (("cut", self.whole[:-50], 0), ("headless", self.whole[:20], 1),
                                   ("wrong", self.by_status["diverged"][:-50], 1)):
            report = self.verify(self.write(f"{name}.ttr", data), "--allow-incomplete", status=status)
            self.assertEqual(report["passed"], status == 0)

    def test_any_number_of_threads_gives_the_same_reports_in_order(self):
        for number in range(24):
            self.write(f"all/{number:02}.ttr", list(self.by_status.values())[number % 4])
        alone, together = (self.truetick("verify", "all", "--jobs", jobs, status=2) for jobs in (1, 5))
        self.assertEqual(alone.stdout, together.stdout)
        self.assertEqual(together.stderr, "")
        self.assertTrue(alone.stdout.endswith("add --game GAME.\n6 passed, 18 failed\n"))
        self.assertIn("used the recorded rules", alone.stdout)

    @unittest.skipUnless(os.path.exists("/dev/pts/ptmx"), "this system has no terminals to give")
    def test_a_terminal_gets_a_progress_bar_that_is_wiped_again(self):
        self.play(games.game(games.battle()), "--record", "battle.ttr", commands=games.charge())
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        done = subprocess.run([program(), "verify", *["battle.ttr"] * 8], cwd=self.folder,
                              stdout=subprocess.PIPE,
                              stderr=terminal, timeout=TIMEOUT, check=True)
        shown = os.read(screen, 1 << 16)
        os.close(terminal)
        self.assertRegex(shown, rb"\r\[[#-]{30}\] \d/8")
        self.assertTrue(shown.endswith(b"\r\x1b[K"))
        self.assertNotIn(b"\r", done.stdout)

    def test_a_difference_that_never_shows_says_so(self):
        said = self.truetick("verify", self.write("a b.ttr", self.by_status["diverged"]), status=1).stdout
        for part in ("tick 30 ", "the picture never shows a difference", "the winner is the same: draw",
                     "truetick view 'a b.ttr' --tick 30"):
            self.assertIn(part, said)

    def test_a_failure_under_another_simulation_names_both_versions(self):
        replay = Replay(self.by_status["diverged"])
        now = replay.header["simulation"]
        replay.header["simulation"] -= 1
        self.assert_has(self.verify(self.write("old.ttr", replay.to_bytes()), status=1), simulation=now - 1,
                        rerun_simulation=now)
        self.assertIn(f"simulation version {now - 1}, and this is version {now}",
                      self.truetick("verify", "old.ttr", status=1).stdout)

    def test_a_flipped_bit_anywhere_is_damage(self):
        steps = Replay(self.whole).chunks[3].offset
        size = len(self.whole)
        for at in {*range(30), *range(steps, steps + 22), *range(0, size, 101), *range(size - 9, size)}:
            data = bytearray(self.whole)
            data[at] ^= 4
            self.write(f"flipped/{at}.ttr", data)
        self.write("flipped/longer.ttr", self.whole + b"\0")
        reports = self.truetick_json("verify", "flipped", status=2)["replays"]
        self.assertEqual(len(reports), len(list((self.folder / "flipped").iterdir())))
        self.assertEqual([report for report in reports if report["status"] != "unreadable"], [])

    def test_folders_are_searched_for_replays(self):
        for name in ("all/b.ttr", "all/a.ttr", "all/deep/er/c.ttr"):
            self.write(name, self.whole)
        self.write("all/notes.txt", "not a replay")
        reports = self.truetick_json("verify", "all")["replays"]
        self.assertCountEqual([report["path"] for report in reports],
                              ["all/a.ttr", "all/b.ttr", "all/deep/er/c.ttr"])

    def test_a_search_passes_over_what_need_never_end(self):
        folder = (self.folder / self.write("all/a.ttr", self.whole)).parent
        os.mkfifo(folder / "pipe.ttr")
        for name, target in (("here.ttr", "."), ("again.ttr", "."), ("null.ttr", os.devnull),
                             ("broken.ttr", "lost"), ("link.ttr", "a.ttr")):
            (folder / name).symlink_to(target)
        reports = self.truetick_json("verify", "all", status=2)["replays"]
        self.assertEqual({report["path"]: report["status"] for report in reports},
                         {"all/a.ttr": "ok", "all/broken.ttr": "unreadable", "all/link.ttr": "ok"})

    def test_a_folder_with_no_replay_is_an_error(self):
        self.write("empty/notes.txt", "not a replay")
        self.truetick("verify", "duel.ttr", "empty", status=2)
        self.assertIn("empty", json.dumps(self.truetick_json("verify", "empty", status=2)))


class JUnit(DuelTest):
    def report(self, *paths, status):
        self.truetick("verify", *paths, "--junit", "report.xml", status=status)
        return ElementTree.fromstring(self.read("report.xml"))

    def test_each_replay_is_a_test_case(self):
        paths = [self.write(f"{name}.ttr", data) for name, data in self.by_status.items()]
        suite = self.report(*paths, status=2)
        self.assert_has(suite.attrib, tests="4", failures="2", errors="1")
        cases = {case.get("name"): case for case in suite.iter("testcase")}
        self.assertEqual({name: [child.tag for child in case] for name, case in cases.items()},
                         {"ok.ttr": [], "incomplete.ttr": ["failure"], "diverged.ttr": ["failure"],
                          "unreadable.ttr": ["error"]})
        self.assertIn("tick 30", ElementTree.tostring(cases["diverged.ttr"], encoding="unicode"))

    def test_markup_in_file_names_stays_text(self):
        names = ["<b>&amp;\"it's\".ttr", "]]><!--.ttr", "100%s%n é 地图.ttr"]
        suite = self.report(*(self.write(name, self.by_status["diverged"]) for name in names), status=1)
        self.assertEqual([case.get("name") for case in suite], names)
        self.assertEqual({element.tag for element in suite.iter()}, {"testsuite", "testcase", "failure"})

    def test_file_names_that_xml_cannot_hold_leave_the_reports_well_formed(self):
        names = ["escape\x1b[31m.ttr", "new\nline.ttr", "latin\udce9.ttr", "nonchar\uffff.ttr"]
        paths = [self.write(name, self.by_status["diverged"]) for name in names]
        self.assertEqual(len(self.truetick_json("verify", *paths, status=1)["replays"]), len(names))
        self.assertEqual(len(self.report(*paths, status=1)), len(names))

    def test_a_report_that_cannot_be_written_is_an_error(self):
        failed = self.truetick_json("verify", "duel.ttr", "--junit", "duel.ttr/report.xml", status=2)
        self.assertIn("duel.ttr/report.xml", failed["error"])

    def test_a_report_gets_its_folder_and_never_replaces_a_replay(self):
        self.truetick("verify", "duel.ttr", "--junit", "new/report.xml")
        self.assertIn(b"<testsuite", self.read("new/report.xml"))
        self.truetick("verify", "--junit", self.write("a.ttr", self.whole), "duel.ttr", status=2)
        self.assertEqual(self.read("a.ttr"), self.whole)


class Annotations(DuelTest):
    def test_a_failure_points_at_its_replay_and_at_the_change(self):
        self.write("a,b:c.ttr", self.whole)
        self.write("rules/game.yaml", docs.duel().replace("damage: 10", "damage: 12"))
        lines = self.truetick("verify", ".", "--game", "rules", "--github", status=1).stdout.splitlines()
        token = lines[0].removeprefix("::stop-commands::")
        first, change, second = lines[lines.index(f"::{token}::") + 1:-2]
        self.assertRegex(first,
                         r'^::error file=a%2Cb%3Ac.ttr,title=Replay failed::FAIL .*%0A  red/.*health')
        self.assertRegex(change,
                         r"^::warning file=rules/game.yaml,line=6,title=.*::weapons.rifle.damage: 10 → 12$")
        self.assertRegex(second, r"^::error file=duel.ttr,")
        self.assertEqual(lines[-1], "0 passed, 2 failed")

    def test_the_example_workflow_passes_a_game_and_fails_its_edit(self):
        steps = yaml.safe_load((docs.DOCS / "github-workflow.yaml").read_text())["jobs"]["verify"]["steps"]
        script = " && ".join(step["run"] for step in steps if "build/truetick" in step.get("run", ""))
        self.write("replays/duel.ttr", self.whole)
        (self.folder / ".truetick/build").mkdir(parents=True)
        (self.folder / ".truetick/build/truetick").symlink_to(program())
        self.finish(self.start("sh", "-c", script))
        self.write("game.yaml", docs.duel().replace("damage: 10", "damage: 12"))
        said = self.finish(self.start("env", "GITHUB_ACTIONS=true", "sh", "-c", script), 1).stdout
        self.assertIn("\n::warning file=game.yaml,line=6,", said)
        self.assertIn(b"<failure", self.read(steps[-1]["with"]["path"]))

    def test_the_manual_shows_the_very_report(self):
        self.write("game.yaml", docs.duel().replace("damage: 10", "damage: 12"))
        self.assertIn(docs.example("replays.md", "FAIL duel.ttr"),
                      self.truetick("verify", "duel.ttr", "--game", ".", status=1).stdout)

    def test_they_come_by_themselves_in_github_actions_and_leave_json_alone(self):
        self.write("bad.ttr", self.by_status["diverged"])
        done = self.finish(self.start("env", "GITHUB_ACTIONS=true", program(), "verify", "bad.ttr", "--json"),
                           1)
        self.assertEqual(json.loads(done.stdout)["failed"], 1)
        self.assertEqual(len(re.findall("(?m)^::error ", done.stderr)), 1)


class OtherGameFiles(DuelTest):
    def against(self, game, status):
        return self.verify("duel.ttr", "--game", self.write("edited.yaml", game), status=status)

    def test_changed_damage_names_the_tick_entity_and_field(self):
        first_hit = next(line["tick"] for line in self.dump("duel.ttr")
                         if line["entities"][0]["health"] < 100)
        report = self.against(docs.duel().replace("damage: 10", "damage: 12"), status=1)
        self.assert_has(report, status="diverged", level="field", level_run=1, tick=first_hit,
                        difference_count=2)
        self.assertCountEqual(report["differences"], [
            {"entity": f"{team}/soldier/1", "field": "health", "recorded": 90, "rerun": 88}
            for team in ("red", "blue")])
        text = self.truetick("verify", "duel.ttr", "--game", "edited.yaml", status=1).stdout
        self.assertIn(f'FAIL duel.ttr: level "field", tick {first_hit} ', text)
        self.assertRegex(text, r"red/soldier/1 +health +recorded 90, re-run 88")
        self.assertIn("    tick 1: red attack_move red/soldier/1, to [40.5, 32.5]\n", text)
        self.assertIn("    weapons.rifle.damage: 10 → 12\n", text)
        self.assertIn(f"see it: truetick view duel.ttr --tick {first_hit}", text)

    def test_the_report_tells_whether_the_winner_has_changed(self):
        tougher = docs.duel().replace("  scout:", "  veteran: {health: 999, weapon: rifle}\n  scout:")
        self.assert_has(self.against(docs.duel().replace("damage: 10", "damage: 12"), 1),
                        winner_changed=False)
        report = self.against(tougher.replace("unit: soldier, team: blue", "unit: veteran, team: blue"), 1)
        self.assert_has(report, winner_changed=True)
        self.assertEqual((report["recorded_end"]["winners"], report["rerun_end"]["winners"]), ([], ["blue"]))

    def test_the_commands_before_are_the_last_five_up_to_that_tick(self):
        orders = [{"tick": tick, "team": "red", "do": "move", "units": ["red/soldier/1"],
                   "to": [12, tick / 4]}
                  for tick in range(1, 40)]
        late = docs.duel().replace("    spawn:\n",
                                   "    spawn:\n      - {unit: scout, team: red, at: [1, 1], after: 1}\n")
        self.play(late, "--ticks", 50, "--record", "duel.ttr", commands=orders)
        report = self.against(late.replace("[1, 1]", "[2, 1]"), 1)
        self.assertEqual(report["commands_before"], orders[15:20])

    def test_each_change_is_named_by_its_key(self):
        duel = docs.duel()
        for old, new, expected in (
                ("range: 5,", "range: 5.0,", []), ("unit: soldier", "unit: Soldier", []),
                ("range: 5,", "range: 5, spread: 1,", [("weapons.rifle.spread", None, "1")]),
                (", blast: 2", "", [("weapons.mortar.blast", "2", None)]),
                ("[10.5, 32.5]", "[11, 32.5]", [("levels.field.spawn[0].at", "[10.5, 32.5]", "[11, 32.5]")]),
                ("    spawn:\n", "    spawn:\n      - {unit: scout, team: red, at: [1, 1]}\n",
                 [("levels.field.spawn[0]", None, "{unit: scout, team: red, at: [1, 1]}")]),
                ("time_limit: 60", "time_limit: 90", [("levels.field.victory[1].time_limit", "60", "90")])):
            with self.subTest(new):
                changes = self.against(duel.replace(old, new), (0, 1))["changes"]
                self.assertEqual([(each["key"], each["recorded"], each["now"]) for each in changes], expected)

    def test_another_file_that_has_changed_is_named_with_its_line(self):
        self.write("rules.lua", "local a = 1\nlocal b = 2\n")
        self.play(docs.duel() + "scripts: rules.lua\n", "--ticks", 5, "--record", "duel.ttr")
        self.write("rules.lua", "local a = 1\r\nlocal b = 2\r\n")
        self.assert_has(self.verify("duel.ttr", "--game", "."), changes=[])
        self.write("rules.lua", "local a = 1\r\nlocal b = 3\r\n")
        said = self.truetick("verify", "duel.ttr", "duel.ttr", "--game", ".").stdout
        self.assertEqual((said.count("rules.lua: differs from line 2"), said.count("changed as above")),
                         (1, 1))

    def test_a_difference_outside_play_names_its_stage_and_no_later_command(self):
        game = docs.duel() + "stages: {lobby: 2, intro: 1}\n"
        self.play(game, "--ticks", 5, "--record", "duel.ttr")
        for stage, step, commands in (("lobby", 0, []), ("intro", 1, ["ready", "ready"])):
            report = self.against(game.replace(f"{stage}: ", f"{stage}: 1"), 1)
            self.assert_has(report, tick=0, stage=stage, step=step)
            self.assertEqual([command["do"] for command in report["commands_before"]], commands)
            self.assertIn(f"tick 0 (0:00.0), in the {stage}\n",
                          self.truetick("verify", "duel.ttr", "--game", "edited.yaml", status=1).stdout)

    def test_a_level_that_is_gone_is_a_divergence(self):
        self.play(docs.duel(), "--level", "field", "--ticks", 5, "--record", "duel.ttr")
        report = self.against(docs.duel().replace("name: field", "name: meadow"), 1)
        self.assertIn('there is no level "field"', report["differences"][0]["rerun"])

    def test_a_moved_spawn_differs_in_tiles_at_tick_0(self):
        report = self.against(docs.duel().replace("[10.5, 32.5]", "[11.25, 32.5]"), status=1)
        self.assert_has(report, tick=0, differences=[
            {"entity": "red/soldier/1", "field": "x", "recorded": 10.5, "rerun": 11.25}])

    def test_added_entities_differ_in_alive_and_the_list_is_capped(self):
        crowd = "    spawn:\n      - {unit: scout, team: blue, at: [50, 50], count: 120}\n"
        report = self.against(docs.duel().replace("    spawn:\n", crowd), status=1)
        self.assert_has(report, tick=0, difference_count=120)
        self.assertEqual([difference["field"] for difference in report["differences"]], ["alive"] * 100)

    def test_a_shot_that_only_one_side_has_is_spelt_out(self):
        game = docs.duel().replace("weapon: rifle", "weapon: mortar")
        self.play(game, "--record", "duel.ttr", commands=docs.duel_command())
        count, *rows = self.against(game.replace("reload: 3", "reload: 4"), status=1)["differences"]
        self.assertEqual(count, {"entity": "projectiles", "field": "count", "recorded": 2, "rerun": 0})
        self.assertEqual([(row["field"], row["recorded"]["team"], row["recorded"]["weapon"], row["rerun"])
                          for row in rows], [("row", "red", "mortar", None), ("row", "blue", "mortar", None)])

    def test_a_seat_and_a_rule_are_named_with_their_team(self):
        for game, field, names in ((docs.duel() + "pause: {count: 1}\n", "pauses_left", "seat 0 of {}"),
                                   (docs.duel().replace("limit: 60", "limit: 70"), "goal",
                                    "rule time_limit of {}")):
            with self.subTest(field):
                differences = self.against(game, status=1)["differences"]
                self.assertEqual([(one["entity"], one["field"]) for one in differences],
                                 [(names.format(team), field) for team in ("red", "blue")])

    def test_a_change_that_shows_late_gets_a_visible_tick(self):
        report = self.against(docs.duel().replace("reload: 1}", "reload: 2}"), status=1)
        self.assertEqual(report["visible_tick"], report["tick"] + 20)
        self.assertEqual({difference["field"] for difference in report["differences"]}, {"health"})

    def test_edits_that_change_no_rule_still_pass(self):
        duel = docs.duel()
        edits = {"comments": "# A duel.\n" + duel.replace("\n", "  # note\n"),
                 "key order": duel.replace("name: duel\n", "").replace(
                     "damage: 10, range: 5", "range: 5, damage: 10") + "name: duel\n",
                 "unused weapon": duel.replace(
                     "weapons:", "weapons:\n  axe: {damage: 1, range: 1, reload: 1}"),
                 "unused unit": duel.replace("units:", "units:\n  ant: {health: 1, radius: 4, sight: 99}"),
                 "colours": duel.replace("weapon: rifle}",
                                         "weapon: rifle, look: {colour: '#102030'}}").replace(
                     "teams: [red, blue]",
                     "teams: [{name: red, colour: '#ff0000'}, blue]\nlook: {ground: '#000000'}"),
                 "unused unit removed": duel.replace("  scout:", "  # scout:")}
        for name, game in edits.items():
            with self.subTest(name):
                self.assertNotEqual(game, duel)
                self.assert_has(self.against(game, status=0), status="ok", ticks=self.result["ticks"])

    def test_unused_definitions_and_key_order_do_not_matter_in_a_crowded_battle(self):
        game = games.game(games.battle(), fog=True)
        self.play(game, "--record", "duel.ttr", commands=games.charge())
        game["weapons"] = {"axe": {"damage": 1, "range": 900, "reload": 1, "blast": 50}, **games.WEAPONS}
        game["units"] = {"ant": {"health": 1, "speed": 90, "radius": 4, "sight": 900}, **games.UNITS}
        self.assert_has(self.against(json.dumps(game, sort_keys=True), status=0), status="ok")

    def test_an_unrelated_game_diverges(self):
        self.assert_has(self.verify("duel.ttr", "--game", "skirmish", status=1), status="diverged", tick=0)

    def test_a_bad_game_file_is_an_error(self):
        self.write("bad.yaml", "name: [")
        failed = self.truetick_json("verify", "duel.ttr", "--game", "bad.yaml", status=2)
        self.assertRegex(failed["error"], r"^bad\.yaml:\d+:\d+: ")
