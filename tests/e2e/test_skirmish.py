"""The bundled strategy game: its counters, its maps, and a few of the games that tests/balance.sh plays."""
import re
import shutil
from collections import Counter

from support import docs
from support.program import ProgramTest
from support.replay import COMMANDS, STEP, Replay

FOLDER = docs.DOCS.parent / "server/games/skirmish"
GAME = (FOLDER / "game.yaml").read_text(encoding="utf-8")
RUSH_V_TURTLE = ("--bot", "red=rush", "--bot", "blue=turtle")

# What each side of a fight may spend, ore and crystal together.
BUDGET = 1400


def counters_in_the_manual():
    """The pairs (winner, loser) from the column "Beats" of the table of soldiers."""
    rows = re.findall(r"^\| `(\w+)` \|.*\| ((?:`\w+`(?:, )?)+) \|$",
                      (docs.DOCS / "skirmish.md").read_text(encoding="utf-8"), re.MULTILINE)
    return [(winner, loser) for winner, losers in rows for loser in re.findall(r"\w+", losers)]


class SkirmishTest(ProgramTest):
    def briefing(self):
        self.truetick("run", "skirmish", "--ticks", 1, "--record", "brief.ttr")
        return Replay(self.read("brief.ttr")).header["game"]


class Counters(SkirmishTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FOLDER / "sprites", self.folder / "sprites")
        self.prices = {unit["name"]: sum(unit.get("cost", {}).values()) for unit in self.briefing()["units"]}

    def army(self, team, x, shares):
        """Blocks in file, with the first in front. `shares` maps each unit to its part of the budget."""
        back = -2 if team == "red" else 2
        return [{"unit": unit, "team": team, "at": [x + back * place, 20], "columns": 2,
                 "count": round(BUDGET * share / self.prices[unit])}
                for place, (unit, share) in enumerate(shares.items())]

    def winners(self, fights):
        """Each pair of armies charges on a level of its own, in plain sight."""
        levels = [{"name": f"fight {number}", "size": [60, 40], "victory": ["eliminate", {"time_limit": 120}],
                   "spawn": self.army("red", 18, red) + self.army("blue", 42, blue)}
                  for number, (red, blue) in enumerate(fights)]
        rules = GAME[:GAME.index("\nlevels:")].replace("vital: false", "vital: true")
        game = rules.replace("fog: true", "fog: false") + f"\nlevels: {levels}\n"
        result = self.play(game, "--bot", "red=rush", "--bot", "blue=rush")
        return [level["winners"] for level in result["levels"]]

    def test_each_counter_in_the_manual_wins_at_equal_cost(self):
        pairs = counters_in_the_manual()
        winners = self.winners([({winner: 1}, {loser: 1}) for winner, loser in pairs])
        self.assertEqual(dict(zip(pairs, winners)), dict.fromkeys(pairs, ["red"]))

    def test_every_soldier_beats_another_and_is_beaten(self):
        soldiers = {"rifleman", "rocketeer", "buggy", "tank", "howitzer", "gunship"}
        winners, losers = map(set, zip(*counters_in_the_manual()))
        self.assertEqual((winners, losers - {"turret"}), (soldiers, soldiers))

    def test_medics_are_worth_their_price(self):
        self.assertEqual(self.winners([({"rifleman": 0.8, "medic": 0.2}, {"rifleman": 1})]), [["red"]])


class Maps(SkirmishTest):
    def test_every_start_is_a_mirror_image_of_reds(self):
        levels = self.truetick_json("check", "skirmish")["levels"]
        self.assertEqual(len(levels), 3)
        for level in levels:
            self.truetick("check", "skirmish", "--level", level["name"], "--svg", "level.svg")
            strokes = re.findall(r"M(\d+) (\d+)h(\d+)", self.read("level.svg").decode())
            walls = [("wall", int(x) + along + 0.5, int(y) + 0.5)
                     for x, y, length in strokes for along in range(int(length))]
            self.assertEqual(len(walls), level["blocked"])
            reds = self.as_seen_by("red", level, walls)[0]
            for team in ("blue", "green", "gold"):
                with self.subTest(level=level["name"], team=team):
                    self.assertIn(reds, self.as_seen_by(team, level, walls))

    @staticmethod
    def as_seen_by(team, level, walls):
        """The walls, the neutrals and the team's own start, as they are and in each mirror."""
        things = walls + [(spawn["unit"], *spawn["at"]) for spawn in level["spawns"]
                          if spawn["team"] in (team, "neutral")]
        width, height = level["size"]
        images = [things] + [[(what, y, x) for what, x, y in things]] * (width == height)
        images += [[(what, width - x, y) for what, x, y in image] for image in images]
        images += [[(what, x, height - y) for what, x, y in image] for image in images]
        return [Counter(image) for image in images]


class Games(SkirmishTest):
    def assert_fought_out(self, result):
        self.assert_has(result, outcome="win", reason="eliminate")

    def test_rush_and_turtle_fight_out_every_map_and_each_wins_some(self):
        results = [self.truetick_json("run", "skirmish", "--seed", seed, *RUSH_V_TURTLE) for seed in (2, 3)]
        levels = [level for result in results for level in result["levels"]]
        self.assertEqual([level["level"] for level in levels], ["crossings", "dunes", "bastions"] * 2)
        for level in levels:
            self.assert_fought_out(level)
        self.assertEqual({level["winners"][0] for level in levels}, {"red", "blue"})

    def test_four_teams_fight_it_out(self):
        self.assert_fought_out(self.truetick_json("run", "skirmish", "--level", "dunes", *RUSH_V_TURTLE,
                                                  "--bot", "green=turtle", "--bot", "gold=rush"))

    def test_the_bots_play_a_copy_in_which_everything_has_another_name(self):
        game = self.briefing()
        names = [item["name"] for item in game["units"] + game["weapons"]] + game["resources"]
        names += {unit["armour"] for unit in game["units"] if "armour" in unit}
        # Spelt backwards, they are also in another order.
        pattern = re.compile(r"(?<!sprites/)\b(" + "|".join(names) + r")\b")
        for path in shutil.copytree(FOLDER, self.folder / "copy").iterdir():
            if path.suffix in (".yaml", ".tmx"):
                path.write_text(pattern.sub(lambda name: "x" + name[0][::-1], path.read_text()))
        self.assert_fought_out(self.truetick_json("run", "copy", "--level", "dunes", "--record", "a.ttr",
                                                  "--bot", "red=turtle", "--bot", "blue=turtle"))
        bought = {command["unit"][:0:-1] for step in Replay(self.read("a.ttr")).steps
                  for command in step[COMMANDS] if "unit" in command}
        self.assertLessEqual({"worker", "bunkhouse", "barracks", "factory", "turret", "rifleman"}, bought)
        self.assertLessEqual(bought, set(names))


class ReplaySize(SkirmishTest):
    def test_ten_minutes_between_two_bots_take_under_a_megabyte(self):
        # Turtles have the largest armies. Few of their games last this long on one map.
        turtles = ("--bot", "red=turtle", "--bot", "blue=turtle", "--seed", 6, "--level", "bastions")
        for options in (turtles, RUSH_V_TURTLE):
            with self.subTest(options):
                result = self.truetick_json("run", "skirmish", *options, "--ticks=12000", "--record=ten.ttr")
                self.assertEqual(result["ticks"], 12000, "pick a seed with which the game lasts")
                self.assertGreater(result["unit_ticks"], 1_000_000)
                self.assertLess(len(self.read("ten.ttr")), 1_000_000)
                keyframes = [point[STEP] for point in Replay(self.read("ten.ttr")).index]
                self.assertLessEqual(max(b - a for a, b in zip(keyframes, keyframes[1:] + [12000])), 30 * 20)
