"""Whole matches between `truetick bot` processes, which play through the C client library."""
import json
import os
import shutil
import subprocess
from pathlib import Path

from support import docs, games
from support.maps import MAPS, NEEDS_MAPS
from support.program import program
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
