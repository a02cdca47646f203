"""Creating a match, and taking its seats."""
import sys
import time

from support import docs, games
from support.games import TWO_RED_SEATS
from support.replay import COMMANDS, Replay
from support.server import ServerTest


class Joining(ServerTest):
    def test_a_join_gets_the_game_the_level_and_the_spawns(self):
        self.write("duel/game.yaml", docs.duel())
        self.serve("duel")
        client = self.connect()
        client.send("create", game="duel")
        created = client.expect("created")
        self.assertEqual([seat["team"] for seat in created["seats"]], ["red", "blue"])
        client.join(created["seats"][0]["token"])
        self.assert_has(client.welcome, protocol=1, match=created["id"], team="red", seat=0, encoding="plain",
                        lockstep=True)
        game = client.welcome["game"]
        self.assert_has(game, name="duel", tick_rate=20, scale=256, fog=True)
        self.assertEqual([(team["name"], team["opponents"]) for team in game["teams"]],
                         [("red", 0b10), ("blue", 0b01), ("neutral", 0)])
        units, weapons = ({item["name"]: item for item in game[kind]} for kind in ("units", "weapons"))
        self.assert_has(units["soldier"], health=100, radius=77, sight=2048, speed=768, weapon="rifle")
        self.assert_has(weapons["mortar"], damage=60, range=2304, reload=60, blast=512, speed=3072)
        self.assert_has(client.level, name="field", level_run=1, width=64, height=64, walls=bytes(512))
        self.assert_has(client.match, step=0, tick=0, level_run=1, level="field", stage="play")
        self.assertEqual(list(client.entities), [1])
        self.assert_has(client.entities[1], team="red", x=2688, y=8320, health=100, type="soldier",
                        name="ada", order="idle", birth=1)

    def test_walls_are_the_maps(self):
        rows = ["@.GS.OTW..@", "...........", ".T.......W."]
        self.write("odd.map", games.moving_ai_map(rows))
        spawns = [games.spawn("post", "red", 5, 1.5)]
        self.serve(games.game({"name": "odd", "map": "odd.map", "spawn": spawns}))
        level = self.start_match()[0].level
        self.assert_has(level, width=11, height=3)
        self.assertEqual([[level["walls"][y * 2 + x // 8] >> x % 8 & 1 for x in range(11)] for y in range(3)],
                         [[int(tile in "@OTW") for tile in row] for row in rows])

    def test_play_starts_when_every_seat_has_joined(self):
        self.serve(games.standoff(teams=TWO_RED_SEATS, tick_rate=240), lockstep=False)
        _, tokens = self.create()
        first, second = self.join(tokens[0]), self.join(tokens[1])
        first.command("stop", units="all", id=5)
        time.sleep(0.2)  # 48 ticks, if the clock were running
        last = self.join(tokens[2])
        self.assert_has(last.match, step=0)
        seats = [(client.welcome["team"], client.welcome["seat"]) for client in (first, second, last)]
        self.assertEqual(seats, [("red", 0), ("red", 1), ("blue", 0)])
        self.assert_has(first.expect("ack"), id=5, level_run=1, tick=1)

    def test_seats_of_a_team_share_its_units_and_apply_in_order_of_seat(self):
        self.serve(games.standoff(teams=TWO_RED_SEATS), "--ticks", 1)
        first, second, blue = self.start_match()
        second.command("attack_move", units=[second.handle("ada")], to=[256, 256], id=2)
        second.command("dance")
        second.expect("refused")  # so the server has the second seat's order before the first's
        first.command("move", units=[first.handle("ada")], to=[256, 256], id=1)
        for client in (first, second, blue):
            client.release()
        for client, own_id in ((first, 1), (second, 2)):
            self.assert_has(client.expect("ack"), id=own_id, tick=1)
            client.expect("snapshot")
            self.assert_has(client.entities[client.handle("ada")], order="attack_move")
        blue.until("result")
        path = self.replay_of(blue.welcome["match"])
        recorded = Replay(self.read(path)).steps[1][COMMANDS]
        self.assertEqual([(command["seat"], command["units"]) for command in recorded],
                         [(1, ["red/soldier/1"]), (0, ["red/soldier/1"])])
        self.assert_has(self.verify(path), status="ok")

    def test_a_bot_takes_all_seats_of_its_team(self):
        spawns = [games.spawn("soldier", "red", 10.5, 32.5), games.spawn("post", "blue", 30.5, 32.5)]
        self.serve(games.game(games.level(spawns), teams=TWO_RED_SEATS))
        blue, = self.start_match(bots={"red": "rush"})
        blue.release()
        self.assert_has(blue.until("result"), outcome="win", winners=["red"])
        self.assertIsNone(blue.receive())

    def test_a_hosted_match_ends_like_run_with_the_same_level_and_seed(self):
        game = games.game(games.shootout("red", "first"), games.battle("second", 10))
        seed = 2**53 - 1
        expected = self.play(game, "--level", "second", "--seed", seed, commands=games.charge())
        del expected["refused"]
        self.serve(game)
        clients = self.start_match(level="second", seed=seed)
        for client in clients:
            client.command("attack_move", units="all", to=[6784, 8320])
            client.release()
        for client in clients:
            self.assertEqual(client.until("result"), {"type": "result", **expected})

    def test_a_rejoin_moves_the_seat_and_closes_the_old_connection(self):
        self.serve(games.standoff())
        _, tokens = self.create()
        old, blue = (self.join(token) for token in tokens)
        blue.release()
        old.advance(5)
        old.command("move", units="all", to=[256, 256])
        old.command("dance")
        old.expect("refused")  # so the server has the move
        new = self.join(tokens[0], encoding="packed")
        self.assertEqual(new.state, old.state)
        self.assertEqual([message["type"] for message in old.rest()], ["error"])
        new.advance()
        self.assert_has(new.entities[new.handle("ada")], order="move")
        self.assertEqual(new.answers, [])

    def test_a_match_goes_on_while_a_player_is_away(self):
        self.serve(games.standoff())
        _, tokens = self.create()
        red, blue = (self.join(token) for token in tokens)
        red.close()
        blue.advance(30)
        self.assert_has(self.join(tokens[0]).match, tick=30)

    def test_many_matches_at_once_stay_apart(self):
        self.serve(games.standoff())
        matches = [self.start_match() for _ in range(40)]
        for length, (red, blue) in enumerate(matches, 1):
            blue.release()
            red.release(length - 1)
        for length, (red, _) in enumerate(matches, 1):
            red.until_step(length)
            red.command("surrender")
            red.release()
        for length, (_, blue) in enumerate(matches, 1):
            self.assert_has(blue.until("result"), winners=["blue"], reason="surrender", ticks=length + 1)
        self.assertEqual({match["id"]: match["ticks"] for match in self.results()},
                         {red.welcome["match"]: length + 1 for length, (red, _) in enumerate(matches, 1)})
        self.assert_has(self.truetick_json("verify", "data/replays"), passed=40, failed=0)

    def test_the_documented_python_client_plays_a_match(self):
        spawns = [games.spawn("soldier", "red", 20.5, 32.5), games.spawn("post", "blue", 34.5, 32.5)]
        # That client sends no `next`, so it needs the clock. Fast units keep the match short.
        units = {**games.UNITS, "soldier": {"health": 1, "speed": 30, "weapon": "laser"}}
        self.serve(games.game(games.level(spawns), units=units, fog=True), lockstep=False)
        _, tokens = self.create()
        self.join(tokens[1])
        source = docs.example("protocol.md", "import socket")
        self.assertEqual(source.count('("127.0.0.1", 7777)'), 1)
        script = self.write("example.py", source.replace("7777", str(self.server.port)))
        printed = self.finish(self.start(sys.executable, script, tokens[0])).stdout
        self.assertRegex(printed, r"'type': 'result'.*'winners': \['red'\].* 1 entities in sight\n$")
