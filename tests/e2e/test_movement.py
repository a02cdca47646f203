"""Orders that shape movement, and the benchmarks, through the program."""
from pathlib import Path

from support import games
from support.maps import MAPS, NEEDS_MAPS
from support.server import ServerTest


class Orders(ServerTest):
    def test_a_command_file_can_queue_and_patrol_and_the_replay_verifies(self):
        ada = {"tick": 1, "team": "red", "units": ["ada"]}
        commands = [{**ada, "do": "move", "to": [13.5, 32.5]},
                    {**ada, "do": "patrol", "to": [13.5, 29.5], "queue": True}]
        result = self.play(games.standoff(), "--ticks", 90, "--record", "r.ttr", commands=commands)
        self.assertEqual(result["refused"], [])
        places = [(step["entities"][0]["x"], step["entities"][0]["y"]) for step in self.dump("r.ttr")]
        ends = [place for place in places if place in ((13.5, 32.5), (13.5, 29.5))]
        self.assertEqual(ends, [(13.5, 32.5), (13.5, 29.5)] * 2)
        self.assert_has(self.verify("r.ttr"), status="ok", ticks=90)

    def test_a_client_can_queue_follow_and_hold(self):
        spawns = [games.spawn("soldier", "red", 10.5, 10.5, name="ada"),
                  games.spawn("scout", "red", 5.5, 10.5, name="bo")]
        self.serve(games.game(games.level(spawns), teams=["red"]))
        red, = self.start_match()
        ada, bo = red.handle("ada"), red.handle("bo")
        red.command("move", units=[ada], to=[20 * games.SCALE, 10 * games.SCALE])
        red.command("hold", units=[ada], queue=True)
        red.command("follow", units=[bo], target=ada)
        red.advance(100)
        self.assert_has(red.entities[ada], order="hold", x=20 * games.SCALE)
        self.assertEqual(red.entities[bo]["order"], "follow")
        self.assertLess(abs(red.entities[bo]["x"] - 20 * games.SCALE), 3 * games.SCALE)


class Benchmarks(ServerTest):
    def bench_paths(self, problems, status=0):
        self.write("yard.map", games.moving_ai_map([".....@.", ".@@@.@.", ".....@."]))
        lines = "".join(f"0\tmy yard.map\t7\t3\t{problem}\r\n" for problem in problems)
        scenario = self.write("yard.scen", "version 1\r\n" + lines)
        return self.truetick_json("bench", "paths", "yard.map", scenario, status=status)

    def test_paths_are_measured_against_the_listed_length(self):
        figures = self.bench_paths(["0 0 4 0 4", "0 2 4 2 1"])
        self.assert_has(figures, units=2, arrived=2, in_wall=0, mean_ratio=2.5, worst_ratio=4, too_long=1)

    def test_a_unit_that_does_not_arrive_fails_the_benchmark(self):
        self.assert_has(self.bench_paths(["0 0 6 0 6"], status=1), units=1, arrived=0)

    def test_a_bad_problem_is_named(self):
        self.assertIn("yard.scen:3:1", self.bench_paths(["0 0 4 0 4", "0 0 x 0 4"], status=2)["error"])

    def test_the_battle_benchmark_counts_what_it_played(self):
        battle, = self.truetick_json("bench", "sim", "--battle", "100v100", "--rounds", 2)["battles"]
        self.assert_has(battle, name="100v100", units=200, width=64, rounds=2)
        self.assertTrue(2 * battle["ticks"] <= battle["unit_ticks"] < 200 * battle["ticks"])

    @NEEDS_MAPS
    def test_units_walk_real_maps_close_to_the_optimum(self):
        maps = sorted(MAPS.glob("movingai/*/*.map"))
        self.assertTrue(maps)
        for path in maps:
            with self.subTest(path.name):
                # Every fifth problem keeps this quick.
                version, *problems = Path(f"{path}.scen").read_text().splitlines()
                scenario = self.write("some.scen", "\n".join([version, *problems[::5]]))
                figures = self.truetick_json("bench", "paths", path, scenario)
                self.assert_has(figures, arrived=len(problems[::5]), in_wall=0, too_long=0)
                self.assertLessEqual(figures["mean_ratio"], 1.02)

    @NEEDS_MAPS
    def test_an_army_sets_out_within_a_second_and_crosses_the_frozen_sea(self):
        path = MAPS / "movingai/sc1/TheFrozenSea.map"
        for options in ((), ("--scatter",)):
            figures = self.truetick_json("bench", "paths", path, f"{path}.scen", "--army", 2000, *options)
            self.assert_has(figures, arrived=2000, in_wall=0)
            self.assertLessEqual(figures["all_moving_tick"], 20)
