"""A seat's parameters, from the command line to the rules and the replay."""
import json
from collections import Counter

import jsonschema
import yaml

from support import docs, games
from support.program import ProgramTest
from support.tiled import as_xml, box, object_layer, properties, tiled_map

ADA = {"team": "red", "player": "u17", "name": "Ada",
       "parameters": {"deck": "rush", "perks": ["thrift"], "rank": 3, "light": True}}


def documented():
    return yaml.safe_load(docs.duel()) | yaml.safe_load(docs.example("games.md", "bonuses:"))


class Parameters(ProgramTest):
    def red_army(self, game, *seats):
        """Plays a recorded match, which must verify."""
        options = [word for seat in seats for word in ("--seat", json.dumps(seat))]
        self.play(game, "--ticks", 5, "--record", "match.ttr", *options)
        self.assert_has(self.verify("match.ttr"), status="ok", ticks=5)
        first, = self.dump("match.ttr", "--tick", 0)
        return Counter(unit["type"] for unit in first["entities"] if unit["team"] == "red")

    def test_the_documented_game_gives_each_deck_its_units(self):
        jsonschema.validate(documented(), json.loads(self.truetick("schema").stdout))
        self.assertEqual(self.red_army(documented()), {"soldier": 4})
        self.assertEqual(self.red_army(documented(), ADA), {"scout": 7})
        bot = {"team": "red", "bot": "rush", "parameters": {"deck": "rush"}}
        self.assertEqual(self.red_army(documented(), bot), {"scout": 6, "soldier": 1})

    def test_a_replay_gives_each_seat_its_own_parameters_again(self):
        spawns = [games.spawn("scout", "red", 5, 5, seat=0, when={"deck": "rush"}),
                  games.spawn("gunner", "red", 9, 5, seat=1, when={"deck": "rush"})]
        game = games.game(games.level(spawns, victory=[]), teams=games.TWO_RED_SEATS)
        self.assertEqual(self.red_army(game, {"team": "blue"}, {"team": "red"}, ADA), {"gunner": 1})

    def test_a_layer_in_tiled_can_be_a_deck(self):
        layers = [object_layer(deck, box(32, 32, point=True, type=unit),
                               properties=properties(team="red", when=f"deck={deck}"))
                  for deck, unit in (("rush", "scout"), ("siege", "gunner"))]
        game = games.game({"name": "field", "map": self.write("field.tmx", as_xml(tiled_map(8, 8, *layers)))})
        self.assertEqual(self.red_army(game, ADA), {"scout": 1})

    def test_replay_info_shows_them(self):
        self.red_army(documented(), ADA)
        red, blue = self.truetick_json("replay", "info", "match.ttr")["seats"]
        self.assert_has(red, **ADA)
        self.assert_has(blue, player=None, parameters=None)
        parameters = json.dumps(ADA["parameters"], sort_keys=True)
        self.assertIn(f"seat: red, Ada, player id u17, parameters {parameters}\nseat: blue, a player\n",
                      self.truetick("replay", "info", "match.ttr").stdout)

    def test_a_bad_seat_is_bad_usage(self):
        game = self.write("game.yaml", games.standoff())
        for seat, complaint in (('{"team": "red"', "not a JSON object"), ('{"name": "Ada"}', '"team"'),
                                ('{"team": "red", "parameters": [1]}', '"parameters"'),
                                ('{"team": "rde"}', 'no team "rde"')):
            with self.subTest(seat):
                self.assertIn(complaint, self.truetick("run", game, "--seat", seat, status=2).stderr)
