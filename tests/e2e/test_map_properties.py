"""Which of several properties of a Tiled map decides."""
from support.maps import MapTest
from support.tiled import box, group, object_layer, properties, tile_layer, tiled_map, tileset


def square(x, **more):
    return box(16 * x, 0, 16, 16, **more)


class Properties(MapTest):
    def blocked(self, layer, **more):
        return self.level(tiled_map(4, 1, layer, **more))["blocked"]

    def test_a_tile_overrules_its_tileset_under_another_name(self):
        tiles = tileset({"id": 0, "properties": properties(collides=False)}, firstgid=1,
                        properties=properties(solid=True))
        self.assertEqual(self.blocked(tile_layer("a", [[1, 1, 1, 2]]), tilesets=[tiles]), 1)

    def test_a_layer_overrules_its_group(self):
        layers = (object_layer("a", square(0), square(1), properties=properties(blocked=False)),
                  object_layer("b", square(2)))
        self.assertEqual(self.blocked(group("g", *layers, properties=properties(solid=True))), 1)

    def test_an_object_overrules_its_wall_layer(self):
        door = square(1, properties=properties(solid=False))
        self.assertEqual(self.blocked(object_layer("walls", square(0), door, square(2))), 2)

    def test_units_take_no_name_from_their_layer_and_zero_is_unset(self):
        units = object_layer("a", square(0, type="soldier", properties=properties(columns=0, spacing=0)),
                             square(2, type="soldier"), properties=properties(team="red", name="Army"))
        level = self.level(tiled_map(4, 1, units))
        self.assertEqual([spawn.get("name") for spawn in level["spawns"]], [None, None])

    def test_a_tileset_alone_is_not_mistaken_for_a_game(self):
        failed = self.truetick_json("check", self.write("t.tsx", "<tileset/>"), status=2)
        self.assertIn("check a map that uses it", failed["error"])
