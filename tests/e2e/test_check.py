"""`truetick check`: the forms of a map, its errors and limits, and what is printed and drawn."""
import base64
import csv
import random
import zlib
from xml.etree import ElementTree

import zstandard

from support.maps import MAPS, NEEDS_MAPS, SVG, MapTest
from support.tiled import (ACROSS, DIAGONALLY, DOWN, PACKINGS, as_json, as_xml, box, chunk, chunked_layer,
                           group, object_layer,
                           points, properties, tile_layer, tiled_map, tileset)


def random_object(dice, reach):
    def number(low, high):
        return round(dice.uniform(low, high), dice.choice((0, 1, 4, 12)))

    corners = points(*((number(-40, 40), number(-40, 40)) for _ in range(dice.randint(2, 6))))
    shape = dice.choice(({}, {"ellipse": True}, {"point": True}, {"polygon": corners}, {"polyline": corners},
                         {"gid": dice.randint(1, 4) | dice.choice((0, ACROSS, DOWN))}))
    return box(number(0, reach), number(0, reach), number(0, 50), number(0, 50), **shape,
               rotation=dice.choice((0, 90, number(-360, 360))), name=dice.choice(("", "é<&\"", "camp")))


def random_map(dice, is_infinite):
    side = dice.randint(16, 24)

    def cells(name):
        gids = (0,) * 30 + (1, 2, 3 | DOWN, 4 | DIAGONALLY)
        rows = [[dice.choice(gids) for _ in range(side)] for _ in range(side)]
        chunks = [chunk(-7, y - 3, rows[y:y + 5]) for y in range(0, side, 5)]
        return chunked_layer(name, *chunks) if is_infinite else tile_layer(name, rows)

    def objects(name):
        return object_layer(name, *(random_object(dice, 16 * side) for _ in range(6)))

    tiles = tileset({"id": 1, "properties": properties(solid=True)},
                    {"id": 3, "objectgroup": {"objects": [box(1.5, 2, 9, 20, rotation=10)]}}, firstgid=1,
                    tileheight=32)
    kites = [box(dice.uniform(64, 128), dice.uniform(64, 128), type="kite") for _ in range(3)]
    return tiled_map(side, side, cells("ground"), objects("places"),
                     group("walls", cells("a"), objects("b"), offsetx=dice.uniform(-30, 30)),
                     object_layer("air", *kites, properties=properties(team="red")), tilesets=[tiles],
                     infinite=is_infinite, orientation=dice.choice(("orthogonal", "isometric")))


class Forms(MapTest):
    def test_a_random_map_is_the_same_level_in_every_form(self):
        for seed in range(12):
            drawn = random_map(random.Random(seed), is_infinite=seed % 2 == 1)
            expected = self.level_of(self.write("map.tmx", as_xml(drawn, "tiles")))
            self.assertTrue(expected["blocked"] and expected["zones"] and expected["spawns"])
            for packing in PACKINGS:
                for name, text in (("map.tmx", as_xml(drawn, packing)),
                                   ("map.json", as_json(drawn, packing))):
                    with self.subTest(seed=seed, packing=packing, name=name):
                        self.assertEqual(self.level_of(self.write(name, text)), expected)

    def test_a_map_is_read_however_it_was_saved(self):
        drawn = random_map(random.Random(1), is_infinite=False)
        expected = self.level(drawn)
        for name, text in (("Карта.TMX", as_xml(drawn)), ("Карта.Json", as_json(drawn))):
            saved = "\ufeff\r\n" + text.replace("\n", "\r\n\r\n")
            self.assertEqual(self.level_of(self.write(name, saved)), expected)

    @NEEDS_MAPS
    def test_other_peoples_maps_give_the_figures_that_tiled_does(self):
        folder = MAPS / "tiled"
        rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
        self.assertTrue(rows)
        for row in rows:
            with self.subTest(row["path"]):
                if row["orientation"] not in ("orthogonal", "isometric"):
                    self.assertIn(f"this map is {row['orientation']}",
                                  self.truetick("check", folder / row["path"], status=2).stderr)
                    continue
                counts = {key: int(row[key]) for key in ("width", "height", "tile_layers", "objects")}
                self.assert_has(self.truetick_json("check", folder / row["path"]),
                                orientation=row["orientation"], cells=int(row["nonempty_cells"]), **counts)


class Refusals(MapTest):
    def test_all_errors_are_listed_in_one_run(self):
        drawn = tiled_map(2, 1, {**tile_layer("short", [[1, 1]]), "data": [1]},
                          {**tile_layer("odd", [[1, 1]]), "data": [1, -4]},
                          object_layer("o", box("left", 0), {"template": "lost.tx"},
                                       box(0, 0, type="soldier")),
                          tilesets=[{"firstgid": 1, "source": "lost.tsx"}])
        self.assert_refused(drawn, 'tileset "lost.tsx" cannot be read', '"x" of this object must be a number',
                            'template "lost.tx" cannot be read', "holds 1 of its 2 by 1 cells",
                            'cell [1, 0] of layer "odd" is not a tile id', 'needs "team"')

    def test_broken_files_name_their_line_and_column(self):
        for name, text, error in (
                ("a.tmx", "\n\n<map>\n <layer></map>", "a.tmx:4:11: this is not valid XML: mismatched tag"),
                ("a.tmx", "<tileset/>", 'a.tmx:1:1: this must be a Tiled map, not a "tileset"'),
                ("a.tmx", " \n", "a.tmx:1:1: the file is empty"),
                ("a.tmj", '{"é": 1,\n "b" 2}', 'a.tmj:2:6: this is not valid JSON: ":" was expected'),
                ("a.tmj", '{"é": [1,]}', "a.tmj:1:10: this is not valid JSON: a value was expected"),
                ("a.tmj", '{"a": "b', "a.tmj:1:7: this is not valid JSON: the end of this string"),
                ("a.tmj", b'{"a": "\xff"}', "a.tmj:1:7: this is not valid JSON: unable to decode"),
                ("a.tmj", "// map\n{}", "a.tmj:1:1: a Tiled map starts with"),
                ("a.tmj", "{}{}", "a.tmj:1:3: this is not valid JSON: the end of the file"),
                ("a.json", '{"name": "g"}', "a.json:1:1: this is not a Tiled map"),
                ("a.json", '{"properties": {"solid": true}}',
                 'a.json:1:16: "properties" is in the form from before')):
            with self.subTest(error):
                self.assertIn(error, self.errors(self.write(name, text))[0])

    def test_other_orientations_are_named(self):
        for orientation in ("hexagonal", "staggered"):
            self.assert_refused(tiled_map(2, 2, orientation=orientation), f"this map is {orientation}")

    def test_sizes_past_the_limits(self):
        largest = self.write("a.tmx", as_xml(tiled_map(4096, 4096)))
        self.assertEqual(self.truetick_json("check", largest)["size"], [4096, 4096])
        self.assert_refused(tiled_map(4097, 1), "from 1 to 4096")
        far = chunked_layer("far", chunk(-1, 0, [[1]]), chunk(4095, 0, [[1]]))
        self.assert_refused(tiled_map(1, 1, far, infinite=True), "spans 4097 by 1 tiles")
        vast = {"type": "tilelayer", "name": "vast", "data": [1]}
        self.assert_refused(tiled_map(4096, 4096, *[vast] * 33), "more cells than 32 layers")
        army = box(4000, 4000, type="soldier", properties=properties(team="red", count=50001))
        self.assert_refused(tiled_map(512, 512, object_layer("o", army, army)), "at most 100000 entities")

    def test_endless_outlines_are_refused(self):
        zigzag = box(0, 0, polyline=points(*((i % 2 * 65536, i % 2 * 65536) for i in range(7000))))
        self.assert_errors(self.write("a.tmx", as_xml(tiled_map(4096, 4096, object_layer("walls", zigzag)))),
                           "more than 50,000,000")

    def test_bombs_and_damaged_cells(self):
        zeros = bytes(64 << 20)
        for compression, data, cause in (("zlib", zlib.compress(zeros, 1), "more than its 2 by 2 cells"),
                                         ("zstd", zstandard.compress(zeros), "more than its 2 by 2 cells"),
                                         ("zlib", zlib.compress(bytes(16))[:-3], "is damaged"),
                                         ("zstd", b"junk", "is damaged"), ("lzma", b"", 'not "lzma"')):
            layer = {"type": "tilelayer", "encoding": "base64", "compression": compression,
                     "data": base64.b64encode(data).decode()}
            self.assert_errors(self.write("a.tmj", tiled_map(2, 2, layer)), cause)

    def test_entities_and_deep_nesting(self):
        entities = "".join(f'<!ENTITY e{i + 1} "&e{i};&e{i};">' for i in range(40))
        bomb = f'<!DOCTYPE map [<!ENTITY e0 "x">{entities}]><map a="&e40;"/>'
        self.assert_errors(self.write("a.tmx", bomb), "cannot declare entities")
        for name, text in (("a.tmx", "<map>" + "<group>" * 99999), ("a.tmj", '{"a":' + "[" * 99999),
                           ("a.tmj", '{"layers":[' * 99999)):
            self.assert_errors(self.write(name, text), "at most 64 deep")

    def test_cycles_and_long_chains_of_references(self):
        self.write("a.tx", '<template><tileset firstgid="1" source="in/b.tsx"/><object gid="1"/></template>')
        self.write("in/b.tsx", '<tileset><tile id="0"><objectgroup><object template="../a.tx"/>'
                               '</objectgroup></tile></tileset>')
        self.assert_refused(tiled_map(1, 1, object_layer("o", {"template": "a.tx"})),
                            '"a.tx" leads back to itself')
        for i in range(20):
            self.write(f"{i}.tsx", f'<tileset source="{i + 1}.tsx"/>')
        self.assert_refused(tiled_map(1, 1, tilesets=[{"firstgid": 1, "source": "0.tsx"}]), "at most 16 deep")


class Output(MapTest):
    def test_the_summary_tells_what_was_found(self):
        things = object_layer("o", box(24, 8, name="ada", type="soldier", properties=properties(team="red")),
                              box(0, 0, 32, 16, name="camp"), box(0, 0, type="coin"))
        self.level(tiled_map(2, 1, tile_layer("Walls", [[1, 0]]), things))
        self.assertEqual(self.truetick("check", ".").stdout.splitlines(), [
            'level "one": map.tmj, 2 by 1 tiles', "  orthogonal, 1 tile layer, 1 cell, 3 objects",
            "  walls: 1 tile", '    1 from layer "Walls", by its name', "  spawns: 1",
            "    1 soldier of team red",
            '    "ada" is the soldier at [1.5, 0.5]', "  zones and routes: 1", '    area "camp" at [1, 0.5]',
            "  classes that are not unit types:", "    1 coin"])

    def test_a_moving_ai_map_and_one_level_of_a_bundled_game(self):
        self.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n..T\n@..\n")
        self.assert_has(self.truetick_json("check", "a.map"), orientation="orthogonal", width=3, height=2,
                        blocked=2)
        level, = self.truetick_json("check", "bench/battle", "--level", "1000v1000")["levels"]
        self.assertEqual((level["size"], len(level["spawns"])), ([128, 128], 2000))
        for line, cause in (("lost.tmx", "cannot be read"), ("skirmish --level moon", "moon"),
                            ("a.map --level one", "--level"), ("a.map --svg lost/a.svg", "lost/a.svg")):
            self.assertIn(cause, self.truetick_json("check", *line.split(), status=2)["error"])

    def test_names_stay_text_in_the_drawing(self):
        name = '</text><script>&amp;"]]>é'
        zone = box(0, 0, 9, 9, name=name + "\1")
        self.level_of(self.write("a.tmj", tiled_map(4, 4, object_layer("o", zone))))
        drawing = ElementTree.parse(self.folder / "level.svg")
        self.assertEqual([text.text for text in drawing.iter(SVG + "text")], [name + "?"])

    def test_the_drawing_of_a_huge_speckled_map_stays_small(self):
        rows = ("@." * 2048 + "\n" + ".@" * 2048 + "\n") * 2048
        self.truetick("check", self.write("a.map", "height 4096\nwidth 4096\nmap\n" + rows), "--svg", "a.svg")
        self.assertLess(len(self.read("a.svg")), 6_000_000)
        self.assertIn(b"patches of 2 by 2 tiles", self.read("a.svg"))
