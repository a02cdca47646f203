"""Which tiles of a Tiled map are walls."""
from support.maps import MapTest
from support.tiled import (ACROSS, DIAGONALLY, DOWN, box, chunk, chunked_layer, group, object_layer, points,
                           properties,
                           tile_layer, tiled_map, tileset)


def shapes(*objects):
    return {"objects": list(objects)}


def sources(level):
    return [(source["layer"], source["rule"], source["blocked"]) for source in level["walls"]]


class Sources(MapTest):
    MIXED = tiled_map(
        8, 1,
        tile_layer("COLLISION", [[1 | ACROSS, 0, 0, 0, 0, 0, 0, 0]], visible=False),
        group("Walls", group("inner", object_layer("fences", box(16, 0, 16, 16)))),
        group("g", tile_layer("water", [[0, 0, 1, 0, 0, 0, 0, 0]]), properties=properties(Blocked=True)),
        tile_layer("ground", [[1, 1, 1, 2 | DOWN, 901, 4, 1, 1]]),
        object_layer("things", box(96, 0, 16, 16, properties=properties(collides=True)),
                     box(112, 0, 16, 16, properties=properties(collides=False))),
        tile_layer("walls", [[1] * 8], properties=properties(solid=False)),
        tilesets=[tileset({"id": 900, "objectgroup": shapes(box(2, 2, 3, 3))},
                          {"id": 1, "properties": properties(solid=True)},
                          {"id": 3, "objectgroup": shapes(box(0, 0, 16, 16)),
                           "properties": properties(solid=False)},
                          firstgid=1)])

    def test_each_rule_needs_no_set_up_and_is_reported(self):
        level = self.level(self.MIXED)
        self.assertEqual(level["picture"], ["#####.#."])
        self.assertEqual(sources(level), [("COLLISION", "layer_name", 1), ("fences", "layer_name", 1),
                                          ("water", "layer_property", 1), ("ground", "tile_property", 1),
                                          ("ground", "tile_shape", 1), ("things", "object_property", 1)])

    def test_a_level_names_its_own_layers_instead(self):
        self.assertEqual(self.level(self.MIXED, walls=["Things", "g"])["picture"], ["..#...##"])
        self.assertEqual(self.level(self.MIXED, walls=[])["picture"], ["........"])
        self.assert_refused(self.MIXED, 'has no layer "watre"; did you mean "water"?', walls=["watre"])

    def test_levels_on_one_map_keep_their_own_walls(self):
        self.level(self.MIXED)
        self.write("two.yaml", "name: g\nteams: [a]\nunits: {u: {health: 1}}\nlevels:\n"
                               "- {name: x, map: map.tmx}\n- {name: y, map: ./map.tmx, walls: [water]}\n")
        self.assertEqual([level["blocked"] for level in self.truetick_json("check", "two.yaml")["levels"]],
                         [6, 1])

    def test_offsets_add_up_through_groups(self):
        layers = tile_layer("a", [[1, 0, 1], [0, 0, 0]], offsety=15), object_layer("b", box(0, 0, 16, 16))
        self.assertEqual(self.level(tiled_map(3, 2, group("walls", *layers, offsetx=16)))["picture"],
                         [".#.", ".#."])

    def test_an_infinite_map_spans_what_it_holds(self):
        chunks = [chunk(-4, -2, [[0, 0, 1], [0, 0, 0]]), chunk(0, -1, [[1, 0]])]
        level = self.level(tiled_map(9000, 30, chunked_layer("walls", *chunks), chunked_layer("empty"),
                                     object_layer("o", box(16, 0, 16, 16, name="camp")), infinite=True))
        self.assert_has(level, width=9000, height=30, origin=[-2, -2], cells=2,
                        picture=["#...", "..#.", "...."])
        self.assertEqual(level["zones"][0]["at"], [3.5, 2.5])


class Shapes(MapTest):
    def assert_blocks(self, shape, picture, **more):
        rows = picture.split()
        drawn = tiled_map(len(rows[0]), len(rows), object_layer("walls", shape), **more)
        self.assertEqual(self.level(drawn)["picture"], rows)

    def test_an_area_blocks_the_centres_that_it_covers(self):
        self.assert_blocks(box(13, 14, 38, 20), ".... .##. ....")
        self.assert_blocks(box(0, 0, 80, 80, ellipse=True), ".###. ##### ##### ##### .###.")
        self.assert_blocks(box(0, 0, polygon=points((0, 0), (48, 0), (48, 48), (32, 48), (32, 16), (16, 16),
                                                    (16, 48), (0, 48))), "### #.# #.#")
        self.assert_blocks(box(-900, -900, 916, 9000), "#. #.")

    def test_thin_and_small_shapes_block_too(self):
        self.assert_blocks(box(17, 0, 2, 48), ".#. .#. .#.")
        self.assert_blocks(box(0, 29, 48, 0), "... ### ...")
        self.assert_blocks(box(4, 4, polyline=points((0, 0), (40, 0), (40, 40))), "### ..# ..#")
        self.assert_blocks(box(17, 1, 2, 2), ".#. ...")
        self.assert_blocks(box(40, 20, point=True), "... ..#")

    def test_shapes_turn_about_their_anchor(self):
        self.assert_blocks(box(32, 0, 48, 16, rotation=90), ".#. .#. .#.")
        self.assert_blocks(box(2, -2, 68, 5, rotation=45), "#.. .#. ..#")
        self.assert_blocks(box(0, 0, 32, 16, gid=1, rotation=-270), "#.. #.. ...")

    def test_a_tile_object_blocks_by_its_shapes_scaled_and_flipped(self):
        sets = [tileset({"id": 0, "objectgroup": shapes(box(0, 0, 8, 8))}, firstgid=1)]
        for flips, picture in ((0, "#. .."), (ACROSS, ".# .."), (DOWN, ".. #."), (ACROSS | DOWN, ".. .#")):
            self.assert_blocks(box(0, 32, 32, 32, gid=1 | flips), picture, tilesets=sets)

    def test_a_large_tile_blocks_where_its_shapes_are(self):
        sets = [tileset({"id": 0, "objectgroup": shapes(box(16, 0, 16, 16))}, firstgid=1, tilewidth=32,
                        tileheight=48)]
        for flips, picture in ((0, ".#. ... ..."), (ACROSS | DOWN, "... ... #.."),
                               (DIAGONALLY, "... ... #.."),
                               (DIAGONALLY | ACROSS, "... ... ..#")):
            drawn = tiled_map(3, 3, tile_layer("trees", [[0, 0, 0], [0, 0, 0], [1 | flips, 0, 0]]),
                              tilesets=sets)
            self.assertEqual(self.level(drawn)["picture"], picture.split())

    def test_isometric_objects_count_in_tile_heights(self):
        isometric = {"orientation": "isometric", "tilewidth": 32}
        self.assert_blocks(box(16, 0, 32, 16), ".## ... ...", **isometric)
        self.assert_blocks(box(32, 48, 32, 64, gid=1), "... ... .#.", **isometric)
