"""The bundled capture the flag: each rule, for either side, and the bots that play it."""
import json
from dataclasses import dataclass

from support import packed
from support.program import ProgramTest
from support.replay import COMMANDS, Replay

SCALE, SECOND, TICKS_A_TILE = 256, 30, 5
WIDTH, HEIGHT, STAND = 44, 23, (4.5, 11.5)
RIVAL = {"red": "blue", "blue": "red"}

# Legs, in tiles and as red would run them. The lanes pass between the hedges, three tiles off the middle.
RAID = [(0, 2), (9, 0), (0, 4), (22, 0), (0, 3), (6, 0)]
LOW_RAID = [(0, 2), (9, 0), (0, 10), (22, 0), (0, -3), (6, 0)]
HOMEWARD = [(-6, 0), (0, 3), (-22, 0), (0, -3), (-7, 0)]


@dataclass
class Player:
    """Writes a seat's commands, in which east means towards the other side."""
    team: str
    seat: int = 0
    tick: int = 1

    def __post_init__(self):
        self.commands = []

    def way(self, x, y):
        return [x if self.team == "red" else -x, y]

    def give(self, do, **keys):
        self.commands.append({"tick": self.tick, "team": self.team, "seat": self.seat, "do": do, **keys})
        return self

    def wait(self, ticks):
        self.tick += ticks
        return self

    def until(self, tick):
        assert tick >= self.tick, f"it is tick {self.tick} already"
        return self.wait(tick - self.tick)

    def run(self, legs):
        for x, y in legs:
            self.give("steer", direction=self.way(x, y)).wait(abs(x + y) * TICKS_A_TILE)
        return self.give("steer", direction=[0, 0])

    def dash(self, x, y):
        return self.give("dash", units="all", args={"towards": self.way(x, y)})

    def fire(self, x, y, ticks):
        return self.give("fire", direction=self.way(x, y)).wait(ticks).give("fire", direction=[0, 0])


class Match:
    """A recorded match, tick by tick."""

    def __init__(self, result, replay):
        self.result = result
        self.refusals = [refusal["reason"] for refusal in result["refused"]]
        self.states, self.news = {}, []
        for picture in replay.pictures():
            state = packed.with_names(replay.header["tables"], picture)
            tick = state["match"][1]["tick"]
            self.states.setdefault(tick, state)
            self.news += [(event["kind"], event["team"], tick) for event in state["events"]]

    def ticks(self, kind, team):
        return [tick for *what, tick in self.news if what == [kind, team]]

    def team(self, tick, name):
        return next(row for row in self.states[tick]["teams"].values() if row["team"] == name)

    def unit(self, tick, team, kind="hero"):
        rows = self.states[tick]["entities"].values()
        return next((row for row in rows if (row["team"], row["type"]) == (team, kind)), None)

    def place(self, tick, team, kind="hero"):
        """As it would be for red."""
        row = self.unit(tick, team, kind)
        return row["x"] / SCALE if team == "red" else WIDTH - row["x"] / SCALE, row["y"] / SCALE


class FlagsTest(ProgramTest):
    def match(self, *players, after=SECOND, options=()):
        lines = "".join(json.dumps(command) + "\n" for player in players for command in player.commands)
        ticks = max(player.tick for player in players) + after
        result = self.truetick_json("run", "flags", "--commands", self.write("moves.jsonl", lines),
                                    "--ticks", ticks, "--record", "game.ttr", *options)
        self.assertNotIn("error", result)
        return Match(result, Replay(self.read("game.ttr")))

    def assert_near(self, place, expected):
        for actual, wanted in zip(place, expected):
            self.assertAlmostEqual(actual, wanted, delta=0.1, msg=place)


class RulesForRed(FlagsTest):
    own, rival = "red", "blue"

    def thief(self):
        return Player(self.own).run(RAID)

    def ambush(self):
        """The thief stops three tiles from the stand that it robbed, and is shot from beyond that."""
        thief = self.thief().run([(-3, 0)])
        return thief, Player(self.rival).run([(0, 9)]).until(thief.tick).fire(1, 0, 2 * SECOND)

    def test_the_flag_follows_its_carrier_and_is_captured_at_the_stand(self):
        thief = self.thief().run(HOMEWARD)
        match = self.match(thief)
        (taken,), (captured,) = match.ticks("taken", self.own), match.ticks("captured", self.own)
        for tick in range(taken, captured):
            hero, flag = match.unit(tick, self.own), match.unit(tick, self.rival, "flag")
            self.assert_has(flag, x=hero["x"], y=hero["y"])
            self.assert_has(match.team(tick, self.rival), flag="taken")
        self.assertEqual(match.place(captured, self.rival, "flag"), STAND)
        self.assert_has(match.unit(captured, self.own), carries=0)
        self.assertEqual(match.result["scores"], {self.own: 1, self.rival: 0})

    def test_three_captures_win(self):
        lap = [(-x, -y) for x, y in reversed(HOMEWARD)] + HOMEWARD
        result = self.match(self.thief().run(HOMEWARD + lap + lap)).result
        self.assert_has(result, outcome="win", winners=[self.own], reason="score")

    def test_the_lead_wins_at_the_time_limit(self):
        lines = "".join(json.dumps(command) + "\n" for command in self.thief().run(HOMEWARD).commands)
        result = self.truetick_json("run", "flags", "--commands", self.write("moves.jsonl", lines))
        self.assert_has(result, winners=[self.own], reason="time_limit", ticks=300 * SECOND)

    def test_a_death_drops_the_flag_which_goes_home_in_time_and_the_hero_comes_back(self):
        match = self.match(*self.ambush(), after=13 * SECOND)
        (death,) = match.ticks("death", self.own)
        self.assertEqual(match.ticks("dropped", self.own), [death])
        self.assert_has(match.team(death, self.rival), flag="dropped", returns_at=death + 12 * SECOND)
        self.assert_near(match.place(death + 12 * SECOND - 1, self.rival, "flag"), (7.5, 11.5))
        self.assertEqual(match.ticks("returned", self.rival), [death + 12 * SECOND])
        self.assertEqual(match.place(death + 12 * SECOND, self.rival, "flag"), STAND)
        self.assertIsNone(match.unit(death + 5 * SECOND - 1, self.own))
        self.assertEqual(match.place(death + 5 * SECOND, self.own), match.place(0, self.own))
        self.assert_has(match.unit(death + 5 * SECOND, self.own), carries=0, health=100)

    def test_its_own_side_returns_a_dropped_flag_with_a_touch(self):
        thief, guard = self.ambush()
        match = self.match(thief, guard.run([(5, 0)]))
        (returned,) = match.ticks("returned", self.rival)
        self.assertAlmostEqual(match.place(returned, self.rival)[0], 6.6, delta=0.15)
        self.assertEqual(match.place(returned, self.rival, "flag"), STAND)
        self.assert_has(match.team(returned, self.rival), flag="home", returns_at=0)

    def test_a_teammate_takes_up_a_dropped_flag_and_it_no_longer_goes_home(self):
        thief, guard = self.ambush()
        mate = Player(self.own, seat=1).run([(x, -y) for x, y in RAID[:-1]]).until(guard.tick).run([(3, 0)])
        match = self.match(thief, guard, mate, after=13 * SECOND, options=["--seat", self.own] * 2)
        self.assertEqual(len(match.ticks("taken", self.own)), 2)
        self.assertEqual(match.ticks("returned", self.rival), [])

    def test_a_capture_waits_for_the_own_flag_and_a_standoff_wears_the_carriers_down(self):
        thief = self.thief().run(HOMEWARD)
        hider = Player(self.rival).run([*LOW_RAID, (0, -3)])
        thief.until(max(thief.tick, hider.tick)).fire(0, -1, 2 * SECOND)
        match = self.match(thief.run([(0, -3), (0, 3)]), hider)
        (dropped,), (returned,) = match.ticks("dropped", self.rival), match.ticks("returned", self.own)
        self.assert_near(match.place(dropped, self.own), STAND)
        self.assertLess(match.unit(dropped, self.own)["health"], 80, "though nobody has shot it")
        (captured,) = match.ticks("captured", self.own)
        self.assertGreater(captured, returned)

    def test_a_dash_goes_as_aimed_or_as_run_and_then_cools_down(self):
        hero = Player(self.own).dash(1, 0).until(3 * SECOND).dash(1, 0).wait(1).dash(1, 0).wait(3 * SECOND)
        start = hero.tick
        match = self.match(hero.give("steer", direction=hero.way(-1, 0)).dash(0, -1))
        self.assertEqual(match.refusals, ["it is not ready yet"])
        self.assert_near(match.place(SECOND, self.own), (6, 2.5))
        self.assert_near(match.place(start - 1, self.own), (9.5, 2.5))
        self.assert_near(match.place(start + 9, self.own), (9.5 - 3.5 - 2, 2.5))

    def test_a_hedge_stops_a_dash(self):
        match = self.match(Player(self.own).run([(9, 0)]).dash(1, 0))
        self.assert_near(match.place(max(match.states), self.own), (13 - 0.45, 2.5))

    def test_a_dash_goes_through_a_shot(self):
        for dashes, hits in ((False, 1), (True, 0)):
            runner = Player(self.own).run([*RAID[:-1], (2, 0)])
            guard = Player(self.rival).run([(0, 9)]).until(runner.tick).fire(1, 0, 1)
            match = self.match(runner.wait(5).dash(1, 0) if dashes else runner, guard)
            self.assertEqual(len(match.ticks("hit", self.own)), hits)

    def test_a_carrier_cannot_dash(self):
        self.assertEqual(self.match(self.thief().dash(-1, 0)).refusals, ["you cannot dash with the flag"])

    def test_a_surrender_with_both_flags_taken_is_no_error(self):
        hider = Player(self.rival).run(LOW_RAID)
        match = self.match(self.thief().until(hider.tick).give("surrender"), hider)
        self.assertEqual([len(match.ticks("taken", team)) for team in RIVAL], [1, 1])
        self.assert_has(match.result, winners=[self.rival], reason="surrender")


class RulesForBlue(RulesForRed):
    own, rival = "blue", "red"


class Sides(FlagsTest):
    def test_the_map_is_its_own_mirror_image(self):
        level, = self.truetick_json("check", "flags")["levels"]
        spawns = {(spawn["unit"], spawn["team"], *spawn["at"]) for spawn in level["spawns"]}
        self.assertEqual(spawns, {(unit, RIVAL[team], WIDTH - x, y) for unit, team, x, y in spawns})
        self.match(Player("red"))
        walls = next(chunk for chunk in Replay(self.read("game.ttr")).chunks if chunk.kind == "L")
        data, stride = walls.values[0]["walls"], (WIDTH + 7) // 8
        for at in range(0, len(data), stride):
            row = f"{int.from_bytes(data[at:at + stride], 'little'):0{WIDTH}b}"
            self.assertEqual(row, row[::-1])

    def test_mirrored_play_stays_mirrored_to_the_last_bit(self):
        """Both dash, take a flag in the same tick, and then shoot each other dead in the same tick."""
        def player(team, lane):
            legs = [(5, 0), (0, lane), (23, 0), (0, -lane), (6, 0), (-6, 0), (0, lane), (-9, 0), (0, -lane)]
            return Player(team).run([(0, 9)]).dash(1, 0).wait(10).run(legs).fire(-1, 0, 3 * SECOND)

        match = self.match(player("red", -3), player("blue", 3), after=13 * SECOND)
        for kind in ("dashed", "taken", "death", "dropped", "returned"):
            self.assertEqual(match.ticks(kind, "red"), match.ticks(kind, "blue"))
            self.assertTrue(match.ticks(kind, "red"), kind)
        for tick in match.states:
            x, y = match.place(tick, "blue", "flag")
            self.assertEqual(match.place(tick, "red", "flag"), (x, HEIGHT - y), tick)

    def test_without_a_capture_it_is_a_draw(self):
        self.assert_has(self.truetick_json("run", "flags"), outcome="draw", reason="time_limit")


class Bots(ProgramTest):
    def test_each_beats_an_idle_player_and_dashes(self):
        for team, bot in (("red", "rush"), ("blue", "turtle")):
            result = self.truetick_json("run", "flags", "--bot", f"{team}={bot}", "--record", "game.ttr")
            self.assert_has(result, winners=[team], reason="score")
            steps = Replay(self.read("game.ttr")).steps
            self.assertIn("dash", {command["do"] for step in steps for command in step[COMMANDS]})

    def test_four_a_side_play_to_three_and_the_replay_verifies(self):
        bots = [f"--bot={team}={bot}" for team in RIVAL for bot in ("rush", "turtle") * 2]
        result = self.truetick_json("run", "flags", *bots, "--record", "game.ttr")
        self.assert_has(result, outcome="win", reason="score")
        self.assert_has(self.verify("game.ttr"), status="ok", ticks=result["ticks"])
