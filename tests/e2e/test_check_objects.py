"""The spawns, zones and routes that a Tiled map's objects become."""
import shutil

from support.maps import MapTest, game_on
from support.tiled import (ACROSS, as_json, as_xml, box, group, object_layer, points, properties, tiled_map,
                           tileset)

RED = properties(team="red")


def field(*objects, **more):
    return tiled_map(16, 16, object_layer("things", *objects, properties=RED), **more)


def soldier(x, y, **more):
    return box(x, y, point=True, type="soldier", **more)


def places(level):
    return [spawn["at"] for spawn in level["spawns"]]


class Spawns(MapTest):
    def test_settings_come_from_the_object_or_else_its_layers(self):
        layer = object_layer("army", box(16, 16, 32, 16, name="Zoë", **{"class": "Soldier"}),
                             soldier(80, 80, name="pair",
                                     properties=properties(Team="blue", count=2, after=1.5, hat="x")))
        level = self.level(tiled_map(8, 8, group("reds", layer, properties=RED)))
        self.assertEqual(level["spawns"], [
            {"unit": "soldier", "team": "red", "name": "Zoë", "at": [2, 1.5], "tick": 0},
            {"unit": "soldier", "team": "blue", "at": [4.5, 5], "tick": 30},
            {"unit": "soldier", "team": "blue", "at": [5.5, 5], "tick": 30}])
        self.assertEqual(level["zones"], [])

    def test_a_line_is_a_wave_that_follows_it_and_a_polygon_loops(self):
        line = box(24, 24, type="soldier", polyline=points((0, 0), (96, 0)),
                   properties=properties(count=2, every=0.5, then="leave", lives=0))
        ring = box(24, 200, type="soldier", name="guard", polygon=points((0, 0), (48, 0), (48, 32)))
        self.write("field.tmx", as_xml(field(line, ring)))
        self.play(game_on("field.tmx"), "--ticks", 300, "--record", "waves.ttr")
        lines = self.dump("waves.ttr")
        self.assertEqual([(unit["x"], unit["y"]) for unit in lines[0]["entities"]], [(1.5, 1.5), (1.5, 12.5)])
        self.assertEqual([len(lines[tick]["entities"]) for tick in (9, 10, 300)], [2, 3, 1])
        last_round = {(unit["x"], unit["y"]) for line in lines[240:] for unit in line["entities"]}
        self.assertLessEqual({(1.5, 12.5), (4.5, 12.5), (4.5, 14.5)}, last_round)

    def test_a_levels_own_zone_hides_the_maps(self):
        level = self.level(field(box(16, 16, 32, 32, name="camp")), zones={"Camp": {"at": [9, 9]}},
                           spawn=[{"unit": "kite", "team": "blue", "at": "camp"}])
        self.assertEqual(places(level), [[9, 9]])
        self.assertEqual([zone["name"] for zone in level["zones"]], ["Camp", "camp"])

    def test_a_name_that_is_shared_or_unfit_names_nobody(self):
        names = "guard", "Guard", "ada", "a/b", "bob"
        level = self.level(field(*(soldier(40, 40, name=name) for name in names)),
                           spawn=[{"unit": "kite", "team": "blue", "at": [1, 1], "name": "ada"}])
        self.assertEqual([spawn.get("name") for spawn in level["spawns"]], [None] * 4 + ["bob", "ada"])

    def test_a_tile_object_has_its_tiles_class_and_anchor(self):
        tile = {"id": 0, "type": "soldier", "objectgroup": {"objects": [box(0, 0, 16, 16)]}}
        for settings, at in (({}, [5, 3.5]), ({"objectalignment": "topright"}, [3, 4.5]),
                             ({"objectalignment": "center"}, [4, 4]),
                             ({"tileoffset": {"x": 8, "y": 8}}, [6, 4])):
            tiles = tileset(tile, firstgid=1, **settings)
            level = self.level(field(box(64, 64, 32, 16, gid=1 | ACROSS), tilesets=[tiles]))
            self.assertEqual((places(level), level["blocked"]), ([at], 0))

    def test_isometric_places(self):
        layer = object_layer("o", soldier(48, 16), box(64, 64, 32, 16, gid=1, type="soldier"),
                             box(64, 64, 32, 32, rotation=180, type="soldier"), offsetx=32, properties=RED)
        level = self.level(tiled_map(9, 9, group("g", layer, offsety=16), orientation="isometric",
                                     tilewidth=32))
        self.assertEqual(places(level), [[5, 1], [5.5, 3.5], [5, 3]])

    def test_templates_and_tilesets_travel_in_the_replay(self):
        tiles = tileset({"id": 4, "class": "kite", "properties": properties(team="blue")}, type="tileset")
        self.write("art/größe.tsj", as_json(tiles))
        template = {"type": "template", "object": {"gid": 11, "name": "kit"},
                    "tileset": {"firstgid": 7, "source": "..\\..\\art\\größe.tsj"}}
        self.write("maps/parts/kite.tx", as_xml(template))
        drawn = field({"template": "parts/kite.tx", "x": 32, "y": 32},
                      {"template": "./parts//kite.tx", "x": 0, "y": 64, "width": 32, "name": "big",
                       "properties": RED})
        level = self.level_of(self.write("maps/One.TMJ", as_json(drawn)))
        self.assertEqual([(spawn["name"], spawn["team"], spawn["at"]) for spawn in level["spawns"]],
                         [("kit", "blue", [2.5, 1.5]), ("big", "red", [1, 3.5])])
        self.write("game/game.yaml", game_on("../maps/One.TMJ"))
        self.truetick("run", "game", "--ticks", 5, "--record", "out.ttr")
        for folder in ("art", "maps", "game"):
            shutil.rmtree(self.folder / folder)
        self.assertEqual(self.verify("out.ttr")["status"], "ok")

    def test_every_bad_spawn_is_told(self):
        things = object_layer("o", box(8, 8, type="soldeir", properties=RED), soldier(8, 8),
                              soldier(8, 8, properties=properties(team="rde")),
                              soldier(8, 8, properties=properties(team="red", count=0)),
                              soldier(72, 8, properties=RED), box(72, 8, type="kite", properties=RED),
                              soldier(-8, 8, properties=RED), box(0, 32, 32, 32, type="fort", properties=RED),
                              box(16, 48, 32, 32, type="fort", properties=RED))
        self.assert_refused(tiled_map(8, 8, things, object_layer("walls", box(64, 0, 16, 16))),
                            'did you mean "soldier"?', 'needs "team"', 'did you mean "red"?', '"count"',
                            "would stand in a wall", "outside the map", "would overlap another building")


class Zones(MapTest):
    DRAWN = field(box(16, 16, 64, 32, name="Camp"), box(40, 72, name="flag", point=True),
                  box(8, 8, name="lane", polyline=points((16, 0), (16, 32))), box(0, 0, 16, 16),
                  box(0, 0, 16, 16, name="exit"), box(16, 0, 16, 16, name="exit", type="door"))

    def test_named_objects_become_zones_and_routes(self):
        level = self.level(self.DRAWN)
        self.assertEqual([(zone["name"], zone["kind"]) for zone in level["zones"]],
                         [("Camp", "area"), ("exit", "area"), ("exit", "area"), ("flag", "point")])
        self.assertEqual(level["zones"][0]["points"], [[1, 1], [5, 1], [5, 3], [1, 3]])
        self.assertEqual([route["points"] for route in level["routes"]], [[[1.5, 0.5], [1.5, 2.5]]])
        self.assertEqual(level["props"], [{"class": "door", "at": [1.5, 0.5]}])

    def test_a_spawn_can_be_at_one(self):
        def spawns(*names):
            return [{"unit": "soldier", "team": "red", "at": name} for name in names]

        self.assertEqual(places(self.level(self.DRAWN, spawn=spawns("camp", "flag", "lane"))),
                         [[3, 2], [2.5, 4.5], [1.5, 0.5]])
        self.assert_refused(self.DRAWN, 'did you mean "Camp"?', '2 zones named "exit"',
                            spawn=spawns("cmap", "exit"))

    def test_a_hint_survives_long_names(self):
        self.assert_refused(field(*(box(0, 0, name=letter * 250) for letter in "abcdef")), "choose from aaa",
                            spawn=[{"unit": "soldier", "team": "red", "at": "camp"}])

    def test_a_unit_in_two_zones_of_one_name_counts_once(self):
        goals = box(0, 0, 64, 64, name="goal"), box(32, 0, 64, 64, name="goal")
        game = game_on("field.tmx", victory={"reach": "goal", "count": 2},
                       spawn=[{"unit": "kite", "team": "blue", "at": [12, 12]}])

        def outcome(*soldiers):
            self.write("field.tmx", as_xml(field(*goals, *soldiers)))
            return self.play(game, "--ticks", 2)["outcome"]

        self.assertEqual(outcome(soldier(48, 16)), "unfinished")
        self.assertEqual(outcome(soldier(48, 16), soldier(80, 16)), "win")

    def test_the_zones_of_rules_have_a_limit_of_corners(self):
        saw = field(box(16, 16, name="saw", polygon=points(*((x, x % 2 * 16) for x in range(200)))))
        self.level(saw, victory=[{"reach": "saw"}] * 50)
        self.assert_refused(saw, "more than 10000 corners", victory=[{"reach": "saw"}] * 52)
