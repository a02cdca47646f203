"""The pilot in games that it has never seen."""
from support import games
from support.program import ProgramTest

BULLET = {"damage": 10, "range": 12, "reload": 0.3, "speed": 20, "bullet": 0.2}
WEAPONS = {**games.WEAPONS, "aimed": BULLET, "slow": {**BULLET, "range": 30, "reload": 1, "speed": 7}}
UNITS = {**games.UNITS, "sniper": {"health": 100, "weapon": "slow"},
         "runner": {"health": 30, "speed": 3, "radius": 0.5},
         "target": {"health": 30, "score": 1},
         "house": {"health": 1, "footprint": [2, 14]},
         "coin": {"health": 1, "pickup": {"score": 1}}}
MAZE = ["....@.......@...",
        "....@.......@...",
        "....@..@@@..@@@@",
        "....@....@......",
        ".@@@@@@..@......",
        ".........@......"]
ADVICE = """
on.start(function()
    level:entity("ada").bot_goal = level:entity("shrine")
    level:entity("ada").bot_command = "pray"
end)
on.command("pray", function(command)
    command.team.pray_at = level.tick + 10
    if command.args.to.name == "shrine" and command.seat.unit:distance_to(command.args.at) < 2 then
        level:win(command.team)
    end
end)
"""


class Pilot(ProgramTest):
    def assert_wins(self, hero, others, victory, start=(2.5, 2.5), weapons=None, fog=False, **level):
        """Both bots must win with a hero that any hit kills. Without one, the level must be lost."""
        spawns = [games.spawn("hero", "red", *start, seat=0), *others]
        field = {"name": "field", "spawn": spawns, "victory": [victory, {"not": {"survive": 90}}],
                 **({} if "map" in level else {"size": [32, 32]}), **level}
        game = games.game(field, teams=["red", {"name": "blue", "seats": 0}], fog=fog,
                          weapons={**WEAPONS, **(weapons or {})},
                          units={**UNITS, "hero": {"health": 1, "speed": 6, **hero}})
        self.assert_has(self.play(game), outcome="loss")
        for bot in ("rush", "turtle"):
            self.assert_has(self.play(game, "--bot", f"red={bot}"), outcome="win", refused=[])

    def test_it_lines_up_whichever_way_the_field_scrolls(self):
        for name, (x, y) in {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}.items():
            def place(along, across):
                return (40 + x * along, across) if x else (across, 40 + y * along)

            with self.subTest(name):
                posts = [games.spawn("target", "blue", *place(along, across))
                         for along, across in ((-15, 2), (0, 14), (15, 5), (30, 12))]
                self.assert_wins({"weapon": "fixed", "flying": True}, posts,
                                 {"score": 4}, start=place(-38, 8),
                                 weapons={"fixed": {**BULLET, "direction": [x, y]}},
                                 size=[80, 16] if x else [16, 80],
                                 scroll={"speed": 3, "view": 20, "direction": name})

    def test_it_leads_a_moving_target(self):
        lap = {"unit": "runner", "team": "blue", "then": "loop",
               "route": [[8, 8], [24, 8], [24, 24], [8, 24]]}
        self.assert_wins({"weapon": "aimed", "speed": 0}, [lap], "eliminate", start=(16, 16))

    def test_it_takes_a_scripts_advice_on_where_to_go_and_what_to_command(self):
        self.write("rules.lua", ADVICE)
        spawns = [games.spawn("hero", "red", 2.5, 2.5, seat=0, name="ada"),
                  games.spawn("house", "neutral", 12, 9), games.spawn("coin", "neutral", 2.5, 20),
                  games.spawn("target", "neutral", 25, 5, name="shrine")]
        field = {"name": "field", "size": [32, 32], "spawn": spawns, "victory": [{"time_limit": 20}]}
        fields = {"entity": {"bot_goal": {"type": "entity", "seen_by": "allies"},
                             "bot_command": {"type": "choice", "of": ["pray"], "seen_by": "allies"}},
                  "team": {"pray_at": {"type": "tick", "seen_by": "allies"}}}
        pray = {"ready_at": "pray_at",
                "args": {"to": "entity", "at": "point", "gift": {"type": "whole", "optional": True}}}
        game = games.game(field, teams=["red"], weapons=WEAPONS, scripts="rules.lua", fields=fields,
                          units={**UNITS, "hero": {"health": 1, "speed": 6}}, commands={"pray": pray})
        self.assert_has(self.play(game, "--bot", "red=rush"), outcome="win", scores={"red": 0})

    def test_it_dodges_bullets(self):
        snipers = [games.spawn("sniper", "blue", x, y) for x, y in ((4, 28), (28, 28), (28, 4))]
        self.assert_wins({}, snipers, {"survive": 60}, start=(12, 12))

    def test_it_hunts_under_fog_with_a_weapon_that_has_no_bullets(self):
        posts = [games.spawn("post", "blue", x, y) for x, y in ((26, 8), (9, 25))]
        self.assert_wins({"weapon": "rifle"}, posts, "eliminate", fog=True)

    def test_it_walks_round_walls_and_gives_up_on_what_is_walled_in(self):
        self.write("maze.map", games.moving_ai_map(MAZE))
        coins = [games.spawn("coin", "neutral", x, y) for x, y in ((14.5, 0.5), (6.5, 0.5), (14.5, 5.5))]
        self.assert_wins({}, coins, {"score": 2}, map="maze.map")

    def test_it_reaches_one_zone_holds_another_and_shuns_a_third(self):
        zones = {"pit": {"from": [28, 0], "to": [32, 4]}, "gate": {"at": [2.5, 28.5]},
                 "hill": {"from": [20, 20], "to": [23, 23]}}
        rules = [{"not": {"reach": "pit"}}, {"reach": "gate"}, {"hold": "hill", "for": 10}]
        self.assert_wins({}, [games.spawn("house", "neutral", 12, 25)], {"all": rules}, zones=zones)
