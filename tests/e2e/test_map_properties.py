"""Which of several properties of a Tiled map decides."""
from support import games
from support.program import ProgramTest


def properties(**values):
    items = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{items}</properties>"


def box(x, inside="", **attributes):
    keys = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f'<object x="{10 * x}" y="0" width="10" height="10"{keys}>{inside}</object>'


class Properties(ProgramTest):
    def write_map(self, body):
        size = 'width="4" height="1" tilewidth="10" tileheight="10"'
        return self.write("m.tmx", f'<map orientation="orthogonal" {size}>{body}</map>')

    def blocked(self, body):
        return self.truetick_json("check", self.write_map(body))["blocked"]

    def test_a_tile_overrules_its_tileset_under_another_name(self):
        tileset = (f'<tileset firstgid="1" tilewidth="10" tileheight="10">{properties(solid="true")}'
                   f'<tile id="0">{properties(collides="false")}</tile></tileset>')
        layer = '<layer name="a" width="4" height="1"><data encoding="csv">1,1,1,2</data></layer>'
        self.assertEqual(self.blocked(tileset + layer), 1)

    def test_a_layer_overrules_its_group(self):
        layers = (f'<objectgroup name="a">{properties(blocked="false")}{box(0)}{box(1)}</objectgroup>'
                  f'<objectgroup name="b">{box(2)}</objectgroup>')
        self.assertEqual(self.blocked(f'<group name="g">{properties(solid="true")}{layers}</group>'), 1)

    def test_an_object_overrules_its_wall_layer(self):
        door = box(1, properties(solid="false"))
        self.assertEqual(self.blocked(f'<objectgroup name="walls">{box(0)}{door}{box(2)}</objectgroup>'), 2)

    def test_units_take_no_name_from_their_layer_and_zero_is_unset(self):
        units = box(0, properties(columns=0, spacing=0), type="soldier") + box(2, type="soldier")
        self.write_map(f'<objectgroup name="a">{properties(team="red", name="Army")}{units}</objectgroup>')
        game = self.write("game.yaml", games.game({"name": "l", "map": "m.tmx"}))
        level, = self.truetick_json("check", game)["levels"]
        self.assertEqual([spawn.get("name") for spawn in level["spawns"]], [None, None])

    def test_a_tileset_alone_is_not_mistaken_for_a_game(self):
        failed = self.truetick_json("check", self.write("t.tsx", "<tileset/>"), status=2)
        self.assertIn("check a map that uses it", failed["error"])
