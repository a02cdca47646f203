"""`truetick run --games`: who sits where, the counts and intervals, expectations, and kept replays."""
import json
import shlex
import sys
from statistics import NormalDist, mean

from support import docs, games
from support.program import ProgramTest

RUSH_V_TURTLE = ("--bot", "red=rush", "--bot", "blue=turtle")


def deck(team, name):
    return "--seat", json.dumps({"team": team, "name": name, "parameters": {"deck": name}})


DECKS = (*deck("red", "strong"), *deck("blue", "weak"))

# The higher roll wins, and a strong deck adds to it. Some games go on for ever.
DICE = """
on.start(function()
  local red, blue = level:team("red"), level:team("blue")
  local lead = red:random(6) + 2 * #red:entities("scout") - blue:random(6) - 2 * #blue:entities("scout")
  if red:random(8) == 1 then return end
  level:after(red:random(5) / 20, function()
    if lead == 0 then level:draw() else level:win(lead > 0 and red or blue) end
  end)
end)
"""
ABORTS_SOMETIMES = """
on.tick(function() if level:team("red"):random(4) == 1 then print("oh") error("boom") end end)
"""

# It never walks the same way twice.
RESTLESS_BOT = """
import json, random, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "snapshot":
        to = [random.randrange(256, 2048) for _ in "xy"]
        print(json.dumps({"type": "command", "do": "move", "units": "all", "to": to}))
        print(json.dumps({"type": "next", "step": message["match"]["set"][0]["step"]}), flush=True)
    elif message["type"] == "result":
        print(message["hash"], file=open("hashes", "a"))
"""


def dice_level(name="field"):
    spawns = [games.spawn("post", team, x, 1.5) for team, x in (("red", 1.5), ("blue", 9.5))]
    spawns += [games.spawn("scout", team, x, 4.5, when={"deck": "strong"})
               for team, x in (("red", 1.5), ("blue", 9.5))]
    return games.level(spawns, name, size=(12, 12))


def first_team_wins(*teams, **keys):
    """On tick 1."""
    names = [team["name"] if isinstance(team, dict) else team for team in teams]
    spawns = [games.spawn("post" if i else "tower", name, 10.5 + i, 10.5) for i, name in enumerate(names)]
    level = games.level(spawns, victory=[{"time_limit": 0.05, "tie_break": ["health"]}])
    return games.game(level, teams=teams, **keys)


def interval(seeds):
    """Wilson's, by its definition: the rates that a score test does not reject. A seed is a list of wins."""
    total = sum(map(len, seeds))
    rate = sum(map(sum, seeds)) / total
    variance = sum((sum(seed) - rate * len(seed)) ** 2 for seed in seeds) / total ** 2
    size = total ** 2 / sum(len(seed) ** 2 for seed in seeds)
    if 0 < rate < 1:
        size = max(size, min(total, rate * (1 - rate) / max(variance, 1e-30)))
    z = NormalDist().inv_cdf(0.975)

    def edge(inside, outside):
        for _ in range(60):
            middle = (inside + outside) / 2
            is_kept = (rate - middle) ** 2 * size <= z * z * middle * (1 - middle)
            inside, outside = (middle, outside) if is_kept else (inside, middle)
        return 100 * inside
    return [edge(rate, 0), edge(rate, 1)]


def row(table, name):
    found, = (party for party in table["contestants"] + table["teams"] if party["name"] == name)
    return found


class SeriesTest(ProgramTest):
    def write_dice(self, *levels, script=DICE, **keys):
        self.write("rules.lua", script)
        self.write("game.yaml", games.game(*levels or [dice_level()], scripts="rules.lua", **keys))

    def series(self, count, *options, status=0):
        return self.truetick_json("run", ".", "--games", count, "--ticks", 20, *options, status=status)

    def one_by_one(self, report):
        """For each seed, the results of plain `run` in each seating."""
        seeds = range(report["first_seed"], report["first_seed"] + report["seeds"])
        return {seed: [self.truetick_json(*seating["arguments"], "--seed", seed, status=(0, 1))
                       for seating in report["seatings"]] for seed in seeds}

    def kept(self, folder="kept"):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}


class Counts(SeriesTest):
    def assert_table(self, table, seeds, places):
        """`seeds` lists pairs of seating and outcome for each; `places` has each party's team by seating."""
        outcomes = [outcome for seed in seeds for _, outcome in seed]
        kinds = [outcome["outcome"] for outcome in outcomes]
        self.assert_has(table, played=len(kinds), decided=kinds.count("win"), draws=kinds.count("draw"),
                        unfinished=kinds.count("unfinished"), aborted=0)
        self.assertAlmostEqual(table["mean_ticks"], mean(outcome["ticks"] for outcome in outcomes))
        for name, teams in places.items():
            wins = [[teams[seating] in outcome["winners"] for seating, outcome in seed
                     if outcome["outcome"] == "win"] for seed in seeds]
            won = sum(map(sum, wins))
            self.assert_has(row(table, name), wins=won, losses=table["decided"] - won,
                            win_percent=100 * won / table["decided"])
            for actual, expected in zip(row(table, name)["interval"], interval(wins), strict=True):
                self.assertAlmostEqual(actual, expected)

    PLACES = {"strong": ("red", "blue"), "weak": ("blue", "red"),
              "red": ("red", "red"), "blue": ("blue", "blue")}

    def test_counts_and_intervals_agree_with_games_played_one_by_one(self):
        self.write_dice()
        report = self.series(50, *DECKS, "--seed", 7)
        self.assert_has(report, games=50, first_seed=7, seeds=25, passed=True, kept=None)
        seeds = [list(enumerate(results)) for results in self.one_by_one(report).values()]
        self.assert_table(report["whole"], seeds, self.PLACES)
        self.assertTrue(report["whole"]["draws"] and report["whole"]["unfinished"])

    def test_each_level_of_a_rotation_has_a_table_and_counts_towards_the_whole(self):
        self.write_dice(dice_level("one"), dice_level("two"))
        report = self.series(16, *DECKS)
        seeds = [[(seating, level) for seating, result in enumerate(results) for level in result["levels"]]
                 for results in self.one_by_one(report).values()]
        self.assert_table(report["whole"], seeds, self.PLACES)
        self.assertEqual([table["level"] for table in report["levels"]], ["one", "two"])
        for table in report["levels"]:
            self.assert_table(table, [[each for each in seed if each[1]["level"] == table["level"]]
                                      for seed in seeds], self.PLACES)

    def test_the_whole_of_a_campaign_is_its_result(self):
        self.write_dice(dice_level("one"), dice_level("two"), sequence="campaign", retries=1)
        report = self.series(16, *DECKS)
        seeds = [list(enumerate(results)) for results in self.one_by_one(report).values()]
        self.assert_table(report["whole"], seeds, self.PLACES)
        self.assertEqual(sum(table["played"] for table in report["levels"]),
                         sum(len(result["levels"]) for seed in seeds for _, result in seed))

    def test_a_seed_that_decides_both_its_games_counts_once(self):
        self.write_dice()
        swapped = row(self.series(400, *RUSH_V_TURTLE)["whole"], "red")
        unswapped = row(self.series(200, *RUSH_V_TURTLE, "--no-swap")["whole"], "red")
        self.assertEqual(swapped["wins"], 2 * unswapped["wins"])
        for twice, once in zip(swapped["interval"], unswapped["interval"]):
            self.assertAlmostEqual(twice, once)

    def test_a_game_without_chance_gets_no_interval(self):
        self.write("game.yaml", first_team_wins("red", "blue"))
        whole = self.series(100, *RUSH_V_TURTLE)["whole"]
        self.assert_has(whole, seeds_are_alike=True, reasons={"time_limit": 100})
        self.assert_has(row(whole, "rush"), win_percent=50, interval=None)
        self.assertIn("Every seed gave the same", self.truetick("run", ".", "--games", 4).stdout)

    def test_output_and_replays_do_not_depend_on_the_threads(self):
        self.write_dice(script=DICE + ABORTS_SOMETIMES)

        def play(jobs):
            printed = self.truetick("run", ".", "--games", 2202, *DECKS, "--keep", "weak=won",
                                    "--keep-most", 7, "--jobs", jobs, status=1)
            kept = self.kept()
            (self.folder / "kept").rename(self.folder / f"kept-{jobs}")
            return printed.stdout, printed.stderr, kept
        alone = play(1)
        self.assertIn("2202 played", alone[0])
        self.assertEqual(len(alone[2]), 7)
        self.assertEqual(play(5), alone)

    def test_the_manuals_example_prints_what_it_shows(self):
        for name, text in docs.files("balance.md").items():
            self.write(name, text)
        command, shown = docs.example("balance.md", "$ truetick run").split("\n", 1)
        self.assertEqual(self.truetick(*shlex.split(command)[2:], status=1).stdout, shown)


class Seatings(SeriesTest):
    def seatings(self, game, bots, *options):
        self.write("game.yaml", game)
        self.report = self.series(1, *(f"--bot={bot}" for bot in bots.split()), *options)
        self.assertEqual(self.report["games"], len(self.report["seatings"]))
        return [" ".join(seating["teams"].values()) for seating in self.report["seatings"]]

    def wins(self, kind):
        return {party["name"]: party["wins"] for party in self.report["whole"][kind]}

    def test_three_contestants_each_get_every_side(self):
        self.assertEqual(self.seatings(first_team_wins("a", "b", "c"), "b=rush c=turtle", "--seat", "a"),
                         ["player rush turtle", "turtle player rush", "rush turtle player"])
        self.assertEqual(self.wins("contestants"), {"player": 1, "rush": 1, "turtle": 1})
        self.assertEqual(self.wins("teams"), {"a": 3, "b": 0, "c": 0})

    def test_no_seating_is_played_twice(self):
        self.assertEqual(self.seatings(first_team_wins(*"abcd"), "a=rush b=turtle c=rush d=turtle"),
                         ["rush turtle rush turtle", "turtle rush turtle rush"])
        self.assertEqual(self.seatings(first_team_wins("a", "b"), "a=rush b=rush"), ["rush rush"])
        self.assertEqual(self.wins("contestants"), {})

    def test_allies_and_the_seats_of_a_team_move_together(self):
        allied = first_team_wins("a", "b", "c", "d", alliances=[["a", "b"], ["c", "d"]])
        self.seatings(allied, "a=rush b=turtle c=turtle d=turtle")
        self.assertEqual(self.wins("contestants"), {"rush+turtle": 1, "turtle+turtle": 1})
        self.assertEqual(self.report["seatings"][1]["arguments"][-7::2],
                         ["c=rush", "d=turtle", "a=turtle", "b=turtle"])
        roomy = first_team_wins({"name": "a", "max_seats": 2}, {"name": "b", "max_seats": 2})
        self.assertEqual(self.seatings(roomy, "a=rush a=rush b=rush"), ["rush+rush rush", "rush rush+rush"])

    def test_a_team_without_seats_stays_and_an_absent_one_is_left_out(self):
        game = first_team_wins("a", {"name": "b", "seats": 0}, {"name": "c", "seats": 0, "max_seats": 1})
        self.assertEqual(self.seatings(game, "a=rush b=turtle"), ["rush"])
        self.assertEqual(self.wins("teams"), {"a": 1, "b": 0})

    def test_nobody_moves_with_no_swap_or_a_command_file(self):
        game = first_team_wins("a", "b")
        self.write("late.jsonl", '{"tick": 9, "team": "a", "do": "surrender"}')
        self.assertEqual(self.seatings(game, "a=rush b=turtle", "--no-swap"), ["rush turtle"])
        self.assertEqual(self.seatings(game, "a=rush b=turtle", "--commands", "late.jsonl"), ["rush turtle"])
        self.assertEqual(self.series(6, "--commands", "late.jsonl")["refused_commands"], 6)

    def test_names_are_made_distinct_and_plain(self):
        seats = [{"team": "a", "parameters": {"deck": 1}}, {"team": "b", "parameters": {"deck": 2}},
                 {"team": "c", "name": "A"}, {"team": "d", "name": "../Zoë"}]
        options = [f"--seat={json.dumps(seat)}" for seat in seats]
        self.assertEqual(self.seatings(first_team_wins(*"abcd"), "", *options)[0],
                         "player.1 player.2 A.1 ___Zoë")

    def test_contestants_that_do_not_fit_the_other_side_are_refused(self):
        for game, bots in ((first_team_wins({"name": "a", "seats": 2}, "b"), "a=rush a=rush b=rush"),
                           (first_team_wins(*"abc", alliances=[["a", "b"]]), "a=rush b=rush c=rush")):
            self.assertEqual(len(self.seatings(game, bots, "--no-swap")), 1)
            failed = self.series(2, *(f"--bot={bot}" for bot in bots.split()), status=2)
            self.assertIn("--no-swap", failed["error"])


class Checks(SeriesTest):
    def test_a_range_includes_its_ends(self):
        self.write("game.yaml", games.game(games.shootout("red", "one"), games.shootout("blue", "two")))
        verdicts = {"rush=50..50": True, "RED=45..55%": True, "one/red=100..": True, "two/red=..0": True,
                    "eliminate=100..": True, "decided=100..": True, "draw=..0": True,
                    "rush=50.1..60": False, "one/red=..99.9": False, "unfinished=1..": False}
        report = self.series(4, *RUSH_V_TURTLE, *(f"--expect={text}" for text in verdicts), status=1)
        self.assertEqual({each["expect"]: each["passed"] for each in report["expectations"]}, verdicts)
        self.assert_has(self.series(4, *RUSH_V_TURTLE, "--expect", "rush=45..55"), passed=True)
        failed = self.series(4, "--level", "one", "--expect", "two/red=1..", status=2)
        self.assertIn("leaves out", failed["error"])

    def test_a_rate_of_no_games_meets_no_range(self):
        self.write("game.yaml", games.standoff())
        printed = self.truetick("run", ".", "--games", 2, "--ticks", 1, "--expect", "red=0..100", status=1)
        self.assertIn("FAIL red=0..100: no game was decided\n", printed.stdout)

    def test_an_aborted_game_fails_and_its_command_aborts_again(self):
        self.write_dice(script=DICE + ABORTS_SOMETIMES)
        report = self.series(12, *DECKS, "--keep", "aborted", status=1)
        aborted = [seed for seed, results in self.one_by_one(report).items() for result in results
                   if result["outcome"] == "aborted"]
        self.assertEqual([each["seed"] for each in report["aborted"]["first"]], aborted[:5])
        self.assertEqual([report["aborted"]["count"], report["whole"]["aborted"], len(self.kept())],
                         [len(aborted)] * 3)
        self.truetick("verify", "kept")

        text = self.truetick("run", ".", "--games", 12, *DECKS, status=1).stdout
        self.assertRegex(text,
                         rf"FAIL seed {aborted[0]} was aborted: rules.lua:\d+: boom\n  \| tick \d+: oh\n")
        command = text.split("play it again: truetick")[1].splitlines()[0]
        self.assertIn("boom", self.truetick(*shlex.split(command), status=1).stdout)

    def test_bad_options_exit_2_and_name_the_cause(self):
        self.write("game.yaml", games.standoff())
        for line, cause in (("--games 0", "--games"), ("--expect red=1..2", "needs --games"),
                            ("--games 2 --record a.ttr", "--keep"), ("--games 2 --bot pink=rush", "pink"),
                            (f"--games 2 --seed {2**53 - 1}", "--seed"), ("--games 2 --jobs 0", "--jobs"),
                            ("--games 2 --expect rde=1..2", "red"),
                            ("--games 2 --expect moon/red=1..", "moon"),
                            ("--games 2 --keep red", "red=won"), ("--games 2 --keep red=drew", "lost"),
                            ("--games 2 --keep draws", '"draw"'),
                            ("--games 2 --keep all --keep-in game.yaml", "--keep-in"),
                            ("--games 2 --keep-in a", "need --keep"),
                            ("--games 2 --keep-most 1", "need --keep"),
                            *((f"--games 2 --expect red{bad}", "LEAST..MOST")
                              for bad in ("", "=50", "=..", "=9..1", "=0..101", "=-1..5",
                                          "=nan..5", "=1..2x"))):
            with self.subTest(line):
                self.assertIn(cause, self.truetick_json("run", ".", *line.split(), status=2)["error"])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["game.yaml"])


class Replays(SeriesTest):
    def test_it_keeps_just_what_is_asked_for(self):
        self.write_dice()
        sides = ("red=strong-blue=weak", "red=weak-blue=strong")
        played = {f"seed{seed}-{sides[seating]}.ttr": (result["outcome"], result["winners"], seating)
                  for seed, results in self.one_by_one(self.series(20, *DECKS)).items()
                  for seating, result in enumerate(results)}
        for keep, is_wanted in (
                ("all", lambda outcome, winners, seating: True),
                ("strong=lost", lambda outcome, winners, seating: winners == [("blue", "red")[seating]]),
                ("red=won", lambda outcome, winners, seating: winners == ["red"]),
                ("draw unfinished", lambda outcome, winners, seating: outcome != "win")):
            with self.subTest(keep):
                folder = f"in/{keep}"
                self.series(20, *DECKS, *(f"--keep={word}" for word in keep.split()), "--keep-in", folder)
                self.assertTrue(self.kept(folder))
                self.assertEqual(set(self.kept(folder)),
                                 {name for name in played if is_wanted(*played[name])})
        report = self.series(20, *DECKS, "--keep", "all", "--keep-most", 3)
        self.assertEqual(report["kept"], {"folder": "kept", "count": 3, "matching": 20})
        self.assertEqual(set(self.kept()), set(list(played)[:3]))
        self.series(2, "--keep", "none", "--keep-in", "none")
        self.assertFalse((self.folder / "none").exists())

    def test_a_kept_replay_is_the_one_that_plain_run_records(self):
        for keep in ("all", "unfinished"):
            report = self.truetick_json("run", "skirmish", "--games", 2, "--level", "dunes", "--ticks", 600,
                                        *RUSH_V_TURTLE, "--keep", keep, "--keep-in", keep)
        self.truetick(*report["seatings"][1]["arguments"], "--seed", 1, "--record", "plain.ttr")
        for keep in ("all", "unfinished"):
            self.assertEqual(self.read(f"{keep}/dunes-seed1-red=turtle-blue=rush.ttr"),
                             self.read("plain.ttr"))

    def test_a_replay_that_cannot_be_written_is_an_error_and_leaves_no_draft(self):
        self.write("game.yaml", games.standoff())
        self.write("kept/seed2.ttr/in-the-way", "")
        self.assertIn("kept/seed2.ttr", self.series(50, "--keep", "all", status=2)["error"])
        self.assertEqual(sorted(path.name for path in (self.folder / "kept").iterdir()),
                         ["seed1.ttr", "seed2.ttr"])


class OutsideBots(SeriesTest):
    def test_a_kept_game_is_the_one_that_was_played_though_the_bot_never_repeats_itself(self):
        self.write("game.yaml", games.standoff())
        bot = f"red=exec:{sys.executable} -S {self.write('bot.py', RESTLESS_BOT)}"
        report = self.series(4, "--bot", bot, "--bot", "blue=rush", "--keep", "unfinished", "--jobs", 4)
        self.assertEqual(report["bot_failures"]["count"], 0)
        hashes = [self.truetick_json("replay", "info", f"kept/{name}")["result"]["hash"]
                  for name in self.kept()]
        self.assertCountEqual(hashes, self.read("hashes").decode().split())
        self.assertEqual(self.truetick_json("verify", "kept")["passed"], 4)

    def test_a_bot_that_fails_loses_and_its_last_words_are_shown(self):
        self.write("game.yaml", games.standoff())
        options = ("--bot", "red=exec:echo alas >&2; exit 3", "--bot", "blue=rush")
        report = self.series(8, *options, "--keep", "bot_crash", "--expect", "bot_crash=..0", status=1)
        self.assert_has(row(report["whole"], "exec"), wins=0, losses=8)
        self.assertEqual((report["bot_failures"]["count"], len(report["bot_failures"]["first"])), (8, 5))
        self.assertEqual(self.truetick_json("verify", "kept")["passed"], 8)
        text = self.truetick("run", ".", "--games", 2, *options).stdout
        self.assertIn("on seed 1, the bot of blue failed (bot_crash): it exited with status 3\n", text)
        self.assertIn("  | [blue] alas\n", text)
