"""`replay fork`, at full speed and live."""
import json
import os
import random
import re
import shlex
import signal

from support import chaos, games
from support.replay import COMMANDS, HASH, LEVEL_RUN, PICTURE, TICK, Replay
from support.server import Server, ServerTest

BOTS = "--bot=red=rush", "--bot=blue=turtle"


class ForkTest(ServerTest):
    def steps(self, name):
        return Replay(self.read(name)).steps

    def fork(self, source, tick, *options):
        """Returns the result, once the new replay has verified."""
        result = self.truetick_json("replay", "fork", source, "--tick", tick, *options)
        self.assert_has(self.verify(result["replay"]), status="ok")
        return result

    def info(self, name):
        return self.truetick_json("replay", "info", name)

    def record_duel(self, *options, **keys):
        march = {"tick": 1, "team": "red", "do": "move", "units": "all", "to": [40, 32.5]}
        self.play(games.standoff(**keys), "--ticks=100", "--record=game.ttr", *options, commands=[march])

    def refusal(self, *options, source="game.ttr", status=2):
        before = {path: path.read_bytes() for path in self.folder.glob("*.ttr")}
        said = self.truetick("replay", "fork", source, *options, status=status).stderr
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("*.ttr")}, before)
        return said


class Offline(ForkTest):
    def test_bots_that_keep_their_seats_play_the_same_game_also_in_a_fork_of_a_fork(self):
        self.truetick("run", "skirmish", *BOTS, "--ticks=900", "--record=game.ttr")
        source = self.steps("game.ttr")
        self.assertEqual(self.steps(self.fork("game.ttr", 433, "--ticks=900")["replay"]), source)

        other = self.fork("game.ttr", 300, "--ticks=900", "--bot=red=turtle")["replay"]
        steps, step = self.steps(other), self.info(other)["fork"]["step"]
        self.assertEqual(steps[:step + 1], source[:step + 1])
        self.assertNotEqual(steps[-1][HASH], source[-1][HASH])
        self.assertIn("red", {command["team"] for each in steps[step + 1:] for command in each[COMMANDS]})
        self.assertEqual(self.steps(self.fork(other, 600, "--ticks=900")["replay"]), steps)

    def test_random_play_goes_on_the_same_with_its_own_commands(self):
        self.write("rules.lua", chaos.RULES)
        for seed in range(6):
            chance = random.Random(seed)
            self.play(chaos.game(), *chaos.SEATS, "--record=game.ttr", commands=chaos.command_file(chance))
            self.write("own.jsonl", self.truetick("replay", "dump", "game.ttr", "--commands").stdout)
            source = self.steps("game.ttr")
            run, tick = chance.choice([(1, 0), (1, chaos.LEVEL_TICKS), (2, 0), (1 + seed % 2, 3 + seed)])
            result = self.fork("game.ttr", tick, "--level-run", run, "--commands=own.jsonl")
            self.assertEqual(self.steps(result["replay"]), source, seed)
            self.assertLessEqual({line["reason"] for line in result["refused"]}, {"not now"})

    def test_new_commands_change_the_end(self):
        self.record_duel()
        self.write("new.jsonl", json.dumps({"tick": 51, "team": "blue", "do": "surrender"}))
        self.assert_has(self.fork("game.ttr", 50, "--commands=new.jsonl"), winners=["red"], ticks=51)
        said = self.truetick("replay", "fork", "game.ttr", "--tick=51", "--ticks=60", "--commands=new.jsonl")
        self.assertIn("passed over 1 command", said.stderr)
        self.assertIn("unfinished", said.stdout)
        self.assertIn("nobody plays blue",
                      self.truetick("replay", "fork", "game.ttr", "--tick=9", "--ticks=9").stderr)

    def test_an_outside_bot_joins_at_the_fork_and_sees_only_its_own_view(self):
        self.record_duel(fog=True)
        lines = [{"type": "command", "do": "move", "units": "all", "to": [0, 0]},
                 {"type": "next", "step": 9999}]
        bot = "printf '%s\\n' " + shlex.join(map(json.dumps, lines)) + "; cat > heard"
        result = self.fork("game.ttr", 40, "--ticks=45", f"--bot=blue=exec:{bot}", "--bot-reserve-ms=100000")
        heard = [json.loads(line) for line in self.read("heard").splitlines()]
        first = next(message for message in heard if message["type"] == "snapshot")
        self.assertEqual((first["keyframe"], first["match"]["set"][0]["tick"]), (True, 40))
        self.assertEqual([entity["name"] for entity in first["entities"]["set"]], ["bob"])
        self.assertEqual(self.steps(result["replay"])[41][COMMANDS][0]["team"], "blue")
        self.assertEqual([seat["bot"] for seat in self.info(result["replay"])["seats"]], [None, "exec"])

    def test_a_bot_does_not_inherit_held_keys(self):
        game = games.standoff()
        game["levels"][0]["spawn"][0]["seat"] = 0
        self.play(game, "--ticks=9", "--record=game.ttr",
                  commands=[{"tick": 1, "team": "red", "do": "fire", "direction": [-1, 0]}])
        for bot in "rush", "exec:echo '{\"type\": \"next\", \"step\": 99}'; cat > heard":
            steps = self.steps(self.fork("game.ttr", 5, "--ticks=9", f"--bot=red={bot}")["replay"])
            self.assertIn(("fire", [0, 0]),
                          [(each["do"], each.get("direction")) for each in steps[6][COMMANDS]])

    def test_it_says_where_it_came_from_and_cannot_pass_for_that_match(self):
        self.serve(games.standoff(), "--ticks", 30)
        seats = [{"team": "red", "name": "Ada", "player": "u17", "parameters": {"deck": "rush"}}]
        created = self.server.post("/v1/matches",
                                   {"game": "test", "seats": seats, "bots": {"blue": "turtle"}},
                                   status=201, admin=True)
        self.join(created["seats"][0]["token"]).release()
        self.ended(created["id"])
        source = self.replay_of(created["id"])
        name = self.fork(source, 30, "--ticks=30")["replay"]
        self.assertEqual(name, created["id"] + "-fork.ttr")
        info = self.info(name)
        self.assertIsNone(info["match"])
        self.assert_has(info["seats"][0], name=None, player=None, parameters={"deck": "rush"})
        self.assert_has(info["fork"], file=os.path.basename(source), match=created["id"], level_run=1,
                        tick=30, hash=f"{self.steps(source)[30][HASH]:016x}")
        self.assert_has(info["fork"]["seats"][0], name="Ada", player=None)
        self.assertIn(f"match {created['id']}, after tick 30", self.truetick("replay", "info", name).stdout)
        self.assertIsNone(self.info(source)["fork"])

        self.write(source, self.read(name))
        self.assertIn("match.id", self.truetick("verify", "--data=data", status=1).stdout)
        self.write("game.yaml", games.standoff(description="edited"))
        self.assertEqual(self.truetick_json("replay", "update", name, "--game=game.yaml")["updated"], 1)
        self.assertEqual(self.info(name)["fork"], info["fork"])

    def test_it_replaces_a_file_only_when_told_and_never_its_source(self):
        self.record_duel()
        names = [self.fork("game.ttr", 5, "--ticks=6", "--force")["replay"] for _ in range(2)]
        self.assertEqual(names, ["game-fork.ttr", "game-fork-2.ttr"])
        self.assertIn("--force", self.refusal("--tick=5", "--record=game-fork.ttr"))
        os.link(self.folder / "game.ttr", self.folder / "hard.ttr")
        os.symlink("game.ttr", self.folder / "soft.ttr")
        for name in "game.ttr", "hard.ttr", "soft.ttr":
            self.assertIn("being forked", self.refusal("--tick=5", "--force", "--record", name))
        self.assertIn("not a regular file", self.refusal("--tick=5", "--force", "--record=."))
        self.assertIn("no tick 101", self.refusal("--tick=101", "--force", "--record=game-fork.ttr"))
        self.fork("game.ttr", 5, "--ticks=7", "--force", "--record=game-fork.ttr")
        self.assertEqual(self.info("game-fork.ttr")["ticks"], 7)

    def test_a_replay_can_be_forked_up_to_where_it_differs_is_cut_or_is_damaged(self):
        self.record_duel()
        data, replay = self.read("game.ttr"), Replay(self.read("game.ttr"))
        offset = next(chunk.offset for chunk in replay.chunks
                      if chunk.kind == "S" and chunk.values[0][TICK] == 60)
        replay.steps[60][HASH] ^= 1
        replay.header["simulation"] = 1
        damaged = data[:offset + 30] + bytes([data[offset + 30] ^ 1]) + data[offset + 31:]
        for content, status, cause in ((replay.to_bytes(), 1, "differs at tick 60(?s:.*)simulation 1,"),
                                       (data[:offset + 5], 2, "ends after tick 59"), (damaged, 2, "damaged")):
            self.write("bad.ttr", content)
            self.assertRegex(self.refusal("--tick=60", source="bad.ttr", status=status), cause)
            self.fork("bad.ttr", 59, "--ticks=70")

    def test_what_cannot_be_done_is_refused_and_writes_nothing(self):
        self.record_duel(teams=[{"name": "red", "max_seats": 2}, "blue"])
        for options, cause in (("", "needs --tick"), ("--tick=5 --level-run=2", "level run 2"),
                               ("--tick=5 --ticks=4", "from the start"), ("--tick=5 --bot=rde=rush", '"red"'),
                               ("--tick=5 --bot=red=rsuh", '"rush"'),
                               ("--tick=5 --seat=red --seat=red", "1 seat"),
                               ('--tick=5 --seat={"team":"red","player":"u1"}', '"player"'),
                               ("--tick=5 --commands=lost", "lost"), ("--tick=5 --live --json", "--json"),
                               ("--tick=5 --live --bot=red=exec:true", "as a client")):
            self.assertIn(cause, self.refusal(*options.split()))
        self.play(games.game(games.shootout("red")), "--record=game.ttr")
        self.assertIn("decided", self.refusal("--tick=1"))


class Live(ForkTest):
    def go_live(self, *options):
        """Starts self.server. Returns each player's token by team, and the match's id."""
        (self.folder / "tmp").mkdir(exist_ok=True)
        self.server = Server(self.folder, ["game.ttr", "--record=live.ttr", "--force", *options],
                             {"TMPDIR": str(self.folder / "tmp")}, command=["replay", "fork"])
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()
        page, tokens = f"http://{self.server.address}/", {}
        while player := re.fullmatch(rf"(\w+), seat 0: {page}#play=\w+&fork&token=(\w+)\n",
                                     line := self.server.process.stdout.readline()):
            tokens[player[1]] = player[2]
        return tokens, re.fullmatch(rf"to watch: {page}#watch=(\w+)&fork\n", line)[1]

    def await_exit(self, how=0):
        """Returns the new replay, which has verified."""
        with self.server.stopping(how):
            for client in self.clients:
                client.rest()
            self.assertIn("result: ", self.server.process.stdout.read())
        self.clients.clear()
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])
        self.assert_has(self.verify("live.ttr"), status="ok")
        return Replay(self.read("live.ttr"))

    def test_it_waits_for_the_players_and_plays_on_to_the_end(self):
        self.record_duel(fog=True, loop=True)
        tokens, _ = self.go_live("--tick=50")
        red = self.join(tokens["red"])
        red.until_state("waiting")
        self.assertEqual((red.match["tick"], red.handle("bob")), (50, None))
        self.server.post("/v1/matches", {"game": "test"}, status=400)
        self.assertIn(b"<html", self.server.get("/"))
        blue = self.join(tokens["blue"])
        blue.until_step(53)
        blue.command("surrender")
        replay = self.await_exit()
        self.assert_has(replay.result, winners=["red"], reason="surrender")
        self.assertEqual(replay.steps[:51], self.steps("game.ttr")[:51])
        self.assert_has(replay.header, match="<absent>", once=True)
        self.assertEqual(replay.header["fork"]["tick"], 50)

    def test_an_address_that_is_taken_leaves_no_file_and_replaces_none(self):
        self.record_duel()
        self.serve("game.yaml")
        self.assertIn("in use", self.refusal("--tick=5", "--listen", self.server.address))
        self.write("old.ttr", "an earlier fork")
        self.refusal("--tick=5", "--listen", self.server.address, "--record=old.ttr", "--force")
        self.assertEqual(self.read("old.ttr"), b"an earlier fork")

    def test_bots_play_live_as_they_do_at_full_speed(self):
        self.truetick("run", "skirmish", *BOTS, "--ticks=400", "--record=game.ttr")
        options = "--bot=red=turtle", "--ticks=215"
        self.assertEqual(self.go_live("--tick=200", *options)[0], {})
        expected = self.steps(self.fork("game.ttr", 200, *options)["replay"])
        self.assertEqual([step[:PICTURE] for step in self.await_exit().steps],
                         [step[:PICTURE] for step in expected])

    def test_a_signal_closes_the_replay_whether_or_not_play_has_begun(self):
        self.record_duel("--bot=blue=turtle")
        self.go_live("--tick=30")
        self.assert_has(self.await_exit(signal.SIGHUP).result, outcome="aborted", ticks=30)

        tokens, _ = self.go_live("--tick=30")
        self.join(tokens["red"]).until_step(35)
        replay = self.await_exit(signal.SIGINT)
        self.assert_has(replay.result, outcome="aborted", reason="server_stopped")
        self.assertGreaterEqual((replay.steps[-1][LEVEL_RUN], replay.steps[-1][TICK]), (1, 35))
