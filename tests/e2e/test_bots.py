"""Whole matches between `truetick bot` processes, which play through the C client library."""
import json
import os
import shutil
import subprocess
from pathlib import Path

from support import docs, games
from support.maps import MAPS, NEEDS_MAPS
from support.program import ProgramTest, program
from support.replay import COMMANDS, Replay
from support.server import ServerTest, wait_for


class Bots(ServerTest):
    def play_hosted(self, game_name):
        """Plays a packed bot against a plain one, checks all that is stored, and returns the result."""
        server = ("--server", self.server.address)
        created = self.truetick_json("create", game_name, "--seed", 1, *server)
        bots = [self.start(program(), "bot", "rush", "--token", seat["token"], "--encoding", encoding,
                           "--json", *server)
                for seat, encoding in zip(created["seats"], ("packed", "plain"))]
        result, other_result = (json.loads(self.finish(bot).stdout) for bot in bots)
        self.assertEqual(result, other_result)
        stored, = self.results()
        self.assert_has(stored, id=created["id"], hash=result["hash"], winners=result["winners"])
        self.assert_has(self.verify(stored["replay"]), status="ok", ticks=result["ticks"])
        steps = Replay(self.read(stored["replay"])).steps
        self.assertEqual({command["team"] for step in steps for command in step[COMMANDS]}, {"red", "blue"})
        return result

    def test_two_bots_fight_out_the_bundled_game(self):
        self.serve("skirmish")
        self.assert_has(self.play_hosted("skirmish"), reason="eliminate")

    @NEEDS_MAPS
    def test_two_bots_play_to_a_win_on_aftershock(self):
        shutil.copy(MAPS / "movingai/sc1/Aftershock.map", self.folder)
        # The armies start 241 tiles of walking apart. Red's is far stronger, so it wins by any route.
        spawns = [games.spawn("soldier", "red", 241.5, 324.5, count=25),
                  games.spawn("soldier", "blue", 53.5, 204.5, count=4)]
        self.serve(games.game({"name": "aftershock", "map": "Aftershock.map", "spawn": spawns,
                               "victory": ["eliminate"]}, fog=True))
        self.assert_has(self.play_hosted("test"), outcome="win", winners=["red"], reason="eliminate")

    def test_a_bot_with_a_wrong_token_says_why_it_failed(self):
        self.serve("skirmish")
        failed = self.truetick_json("bot", "rush", "--server", self.server.address, "--token", "wrong",
                                    status=2)
        self.assertIn("token", failed["error"])

    def start_held_bot(self, *options):
        """Red is a bot, and blue soon holds the match up. Returns its id, the bot and blue's token."""
        self.serve("skirmish")
        match_id, (red, blue) = self.create("skirmish", level="crossings", seed=1)
        bot = self.start(program(), "bot", "rush", "--token", red, "--server", self.server.address, "--json",
                         *options)
        self.join(blue).send("next", step=1500)
        wait_for(lambda: self.server.get(f"/v1/matches/{match_id}")["tick"] > 1400, "the bot to play")
        return match_id, bot, blue

    def test_a_bot_plays_on_to_a_win_after_the_server_has_crashed(self):
        match_id, bot, blue = self.start_held_bot()
        wait_for(lambda: self.truetick_json("replay", "info", self.replay_of(match_id),
                                            status=(0, 2)).get("ticks", 0) > 1000, "the replay to be written")
        self.server.crash()
        self.serve("skirmish", port=self.server.port)
        idler = self.join(blue)
        idler.release()
        self.assert_has(idler.until("result"), winners=["red"], reason="eliminate")
        played = self.finish(bot)
        self.assertIn("trying again", played.stderr)
        self.assert_has(json.loads(played.stdout), winners=["red"])

    def test_a_bot_gives_up_when_its_patience_ends(self):
        _, bot, _ = self.start_held_bot("--patience", 1)
        self.server.crash()
        self.assertIn("refused", json.loads(self.finish(bot, status=2).stdout)["error"])

    def test_serve_can_open_with_a_bot_match(self):
        self.serve("skirmish", "--bot", "red=rush", "--bot", "blue=turtle", "--ticks", 100)
        wait_for(lambda: any(match["outcome"] for match in self.results()), "the match to end")
        stored, = self.results()
        self.assert_has(stored, outcome="unfinished", reason="tick_limit", ticks=100)
        self.assertEqual([seat["bot"] for seat in stored["seats"]], ["rush", "turtle"])
        self.assert_has(self.verify(stored["replay"]), status="ok", ticks=100)

    def test_the_c_client_of_the_manual_builds_and_plays(self):
        find_msgpack = "pkg-config --cflags --libs msgpack-c || pkg-config --cflags --libs msgpack"
        libraries = subprocess.run(find_msgpack, shell=True, check=True,
                                   capture_output=True, text=True).stdout.split()
        source = self.write("example.c", docs.example("client.md", "main("))
        library = Path(program()).with_name("libtruetick-client.a")
        # A library that was built with sanitizers needs the same flags to link.
        self.finish(self.start(os.environ.get("CC", "cc"), *os.environ.get("CFLAGS", "").split(),
                               "-I", docs.DOCS.parent, source, library, *libraries, "-o", "example"))
        self.serve("skirmish")
        address = self.server.address
        seat, = self.truetick_json("create", "skirmish", "--bot", "blue=rush", "--server", address)["seats"]
        played = self.finish(self.start("./example", *address.split(":"), seat["token"]))
        stored, = self.results()
        self.assertEqual(played.stdout, stored["outcome"] + "\n")
        steps = Replay(self.read(stored["replay"])).steps
        self.assertIn("red", {command["team"] for step in steps for command in step[COMMANDS]})


class OtherGames(ProgramTest):
    """The bots on games that are nothing like skirmish."""

    def play_as_red(self, bot, spawns, victory, zones=None, **keys):
        level = {**games.level(spawns, victory=[*victory, {"time_limit": 400}]), "zones": zones or {}}
        return self.play(games.game(level, **keys), "--bot", f"red={bot}", "--record", "a.ttr")

    def orders(self, verb):
        return [command for step in Replay(self.read("a.ttr")).steps for command in step[COMMANDS]
                if command["do"] == verb]

    def last_picture(self, result):
        state, = self.dump("a.ttr", "--tick", result["ticks"])
        return state["entities"]

    def test_a_turtle_with_a_fixed_army_waits_and_then_hunts(self):
        spawns = [games.spawn("soldier", "red", 10.5, 10.5, count=4), games.spawn("post", "blue", 50.5, 12.5)]
        for fog in (False, True):
            rush = self.play_as_red("rush", spawns, ["eliminate"], fog=fog)
            turtle = self.play_as_red("turtle", spawns, ["eliminate"], fog=fog)
            self.assertEqual([rush["reason"], turtle["reason"]], ["eliminate"] * 2)
            self.assertGreater(turtle["ticks"], 90 * 20)
            if not fog:
                self.assertLess(rush["ticks"], 30 * 20)

    def test_it_visits_a_point_and_then_takes_and_holds_a_zone(self):
        spawns = [games.spawn("soldier", "red", 10.5, 10.5, count=6),
                  games.spawn("soldier", "blue", 50.5, 12.5), games.spawn("post", "blue", 5.5, 30.5)]
        zones = {"well": {"at": [30.5, 50.5]}, "hill": {"from": [48, 10], "to": [53, 15]}}
        rule = {"all": [{"reach": "well"}, {"hold": "hill", "for": 20}]}
        result = self.play_as_red("turtle", spawns, [rule], zones, fog=True)
        self.assert_has(result, winners=["red"], reason="hold")

    def test_it_brings_a_named_unit_to_its_zone(self):
        spawns = [games.spawn("scout", "red", 10.5, 10.5, name="envoy"),
                  games.spawn("post", "blue", 5.5, 60.5)]
        result = self.play_as_red("rush", spawns, [{"protect": "envoy"}, {"reach": "gate", "units": "envoy"}],
                                  {"gate": {"at": [55.5, 20.5]}})
        self.assert_has(result, winners=["red"], reason="reach")

    def test_it_hunts_named_targets_and_keeps_its_ward_at_home(self):
        spawns = [games.spawn("soldier", "red", 10.5, 10.5, count=4),
                  games.spawn("soldier", "red", 6.5, 10.5, name="king"),
                  games.spawn("post", "blue", 10.5, 40.5, name="decoy"),
                  games.spawn("post", "blue", 55.5, 10.5, name="flag"),
                  games.spawn("post", "neutral", 55.5, 50.5, name="idol")]
        result = self.play_as_red("rush", spawns,
                                  [{"protect": "king"}, {"destroy": ["flag", "idol"], "team": "red"}])
        self.assert_has(result, winners=["red"], reason="destroy")
        left = {entity.get("name"): entity for entity in self.last_picture(result)}
        self.assertLess(left["king"]["x"], 12)
        self.assertIn("decoy", left)

    def test_it_stays_at_home_when_it_has_only_to_survive(self):
        spawns = [games.spawn("soldier", "red", 10.5, 10.5), games.spawn("tower", "blue", 30.5, 10.5)]
        self.assert_has(self.play_as_red("rush", spawns, [{"survive": 30, "team": "red"}]), reason="survive")

    def play_village(self, bot, units, spawns, **keys):
        """Red has one peasant and a hall by a wood. `units` adds to the types, and replaces their keys."""
        village = {"peasant": {"health": 20, "speed": 3, "cost": {"wood": 20}, "time": 4,
                               "gather": {"resources": ["wood", "stone", "iron"], "load": 10, "time": 1}},
                   "hall": {"health": 200, "footprint": [3, 2], "cost": {"wood": 60}, "time": 5,
                            "accepts": ["wood", "stone", "iron"], "trains": ["peasant"]},
                   "wood": {"health": 9000, "footprint": [1, 1], "yields": "wood"}, "post": {"health": 30}}
        types = {name: {**village.get(name, {}), **units.get(name, {})} for name in {**village, **units}}
        home = [games.spawn("peasant", "red", 12.5, 14.5), games.spawn("hall", "red", 12.5, 12),
                games.spawn("wood", "neutral", 7.5, 12.5)]
        result = self.play_as_red(bot, home + spawns, ["eliminate"], units=types,
                                  resources={"wood": 0, "stone": 0, "iron": 0}, **keys)
        self.assert_has(result, winners=["red"], reason="eliminate")
        return result

    def test_it_climbs_a_long_chain_on_three_resources_at_any_tick_rate(self):
        chain = ["hall", "quarry", "kiln", "forge", "school", "castle"]
        units = {name: {"health": 50, "footprint": [2, 3], "time": 4, "requires": before,
                        "cost": {("stone", "wood")[step % 2]: 60}}
                 for step, (before, name) in enumerate(zip(chain, chain[1:]))}
        units["castle"]["trains"] = "knight"
        units.update(peasant={"builds": chain[::-1]},
                     knight={"health": 50, "speed": 3, "radius": 0.9, "weapon": "rifle",
                             "cost": {"iron": 30}},
                     rock={"health": 9000, "footprint": [1, 1], "yields": "stone"},
                     lode={"health": 9000, "yields": "iron"})
        spawns = [games.spawn("rock", "neutral", 12.5, 6.5), games.spawn("lode", "neutral", 17.5, 8.5),
                  games.spawn("post", "blue", 50.5, 50.5)]
        for bot, tick_rate in (("rush", 3), ("turtle", 60)):
            self.play_village(bot, units, spawns, tick_rate=tick_rate, fog=True)
            self.assertEqual([order["unit"] for order in self.orders("build")][:5], chain[1:])

    def test_it_builds_a_depot_by_a_new_source_when_its_own_runs_out(self):
        units = {"peasant": {"builds": "hall"}, "hall": {"trains": ["peasant", "knight"]},
                 "wood": {"health": 400},
                 "knight": {"health": 50, "speed": 3, "weapon": "rifle", "cost": {"wood": 100}}}
        spawns = [games.spawn("wood", "neutral", 45.5, 10.5, count=4),
                  games.spawn("post", "blue", 10.5, 60.5)]
        self.play_village("rush", units, spawns)
        furthest = max(order["to"][0] for order in self.orders("build"))
        self.assertAlmostEqual(furthest / games.SCALE, 45.5, delta=8)

    def test_it_trains_what_counters_the_opponents_that_it_sees(self):
        weapons = {kind: {"damage": 10, "range": 4, "reload": 1, "against": {armour: 300}}
                   for kind, armour in (("axe", "bark"), ("pick", "shell"))}
        soldier = {"health": 100, "speed": 3, "cost": {"wood": 30}, "time": 2}
        units = {"hall": {"trains": ["peasant", "axeman", "miner"]},
                 "axeman": {**soldier, "weapon": "axe"}, "miner": {**soldier, "weapon": "pick"},
                 "ent": {**soldier, "armour": "bark", "weapon": "axe"},
                 "crab": {**soldier, "armour": "shell", "weapon": "axe"}}
        for foe, counter in (("ent", "axeman"), ("crab", "miner")):
            foes = [games.spawn(foe, "blue", 55.5, 55.5, count=8)]
            self.play_village("turtle", units, foes, weapons=weapons)
            trained = [order["unit"] for order in self.orders("train") if order["unit"] != "peasant"]
            self.assertGreater(trained.count(counter), len(trained) * 0.6)

    def test_a_worker_that_sees_no_source_goes_to_find_one(self):
        units = {"peasant": {"sight": 4}, "hall": {"sight": 1, "trains": "knight"},
                 "knight": {"health": 50, "speed": 3, "weapon": "rifle", "cost": {"wood": 10}}}
        self.play_village("rush", units, [games.spawn("wood", "neutral", 40.5, 40.5, count=4),
                                          games.spawn("post", "blue", 50.5, 50.5)], fog=True)

    def test_it_builds_towers_where_there_are_no_soldiers(self):
        units = {"peasant": {"builds": "keep"}, "wolf": {"health": 30, "speed": 2},
                 "keep": {"health": 90, "footprint": [1, 1], "weapon": "rifle", "cost": {"wood": 30}}}
        self.play_village("rush", units, [games.spawn("wolf", "blue", 50.5, 50.5, count=3, after=60,
                                                      route=[[50.5, 50.5], [15.5, 15.5]])])

    def test_armed_workers_fight_where_there_are_no_soldiers(self):
        self.play_village("rush", {"peasant": {"weapon": "rifle"}}, [games.spawn("post", "blue", 50.5, 50.5)])
