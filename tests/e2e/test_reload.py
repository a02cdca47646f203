"""Switching to edited game files: `POST /v1/reload` and `serve --watch`."""
import itertools
import json
import os
import threading

from support import games
from support.replay import Replay, content_hash
from support.server import ServerTest, wait_for

OPEN_FIELD, WALLED_FIELD = (games.moving_ai_map([row] + ["." * 16] * 15) for row in ("." * 16, "@" * 16))
SPRITE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}"/>'


def won_by(team, **keys):
    return games.game(games.shootout(team), **keys)


def on_map(path, **keys):
    return games.game({"name": "field", "map": path}, **keys)


class ReloadTest(ServerTest):
    def revision_of(self, *names):
        return content_hash([{"content": self.read(name)} for name in names or ["game.yaml"]])

    def offered(self):
        return self.server.get("/v1/games")["games"][0]["content_hash"]

    def reload(self, game=None, status=200):
        """Saves the game, if one is given, and returns the report on the first."""
        if game is not None:
            self.write("game.yaml", game)
        return self.server.post("/v1/reload", status=status, admin=True)["games"][0]

    def play_out(self, tokens):
        clients = [self.join(token) for token in tokens]
        for client in clients:
            client.release()
        return clients[0].until("result")

    def wait_for_revisions(self, count):
        wait_for(lambda: self.server.metric("revisions") == count, f"{count} revisions in memory")


class Route(ReloadTest):
    def test_new_matches_switch_and_a_lobby_keeps_its_revision(self):
        self.serve(won_by("red"))
        old, (lobby_id, tokens) = self.revision_of(), self.create()
        report, new = self.reload(won_by("blue")), self.revision_of()
        self.assertEqual(report, {"name": "test", "content_hash": new, "switched": True, "problems": []})
        self.assertEqual(self.offered(), new)
        self.assert_has(self.server.get(f"/v1/matches/{lobby_id}"), content_hash=old)
        self.assert_has(self.play_out(self.create()[1]), winners=["blue"], content_hash=new)
        self.assert_has(self.play_out(tokens), winners=["red"], content_hash=old)
        self.assert_has(self.reload(), content_hash=new, switched=False)

    def test_the_revision_is_named_wherever_a_result_is(self):
        self.serve(won_by("red"))
        revision, (match_id, tokens) = self.revision_of(), self.create()
        self.assertIn(f"revision {revision}", self.truetick("run", "game.yaml").stdout)
        local = self.truetick_json("run", "game.yaml")
        self.reload(won_by("red", description="A harmless edit."))
        told, ended, replay = self.play_out(tokens), self.ended(match_id), self.replay_of(match_id)
        listed, = self.server.get("/v1/results")["results"]
        info = self.truetick_json("replay", "info", replay)
        for shown in (local, told, ended, ended["result"], listed, listed["result"], *self.results(), info,
                      info["result"], Replay(self.read(replay)).result, *self.server.events("match_ended")):
            self.assert_has(shown, content_hash=revision)
        self.assert_has(self.verify(replay, "--game", "game.yaml"), status="ok")

    def test_broken_files_are_told_and_the_last_good_revision_stays(self):
        self.serve(won_by("red"))
        good = self.reload(won_by("blue"))["content_hash"]
        text = self.read("game.yaml").decode()
        broken = text.replace('"unit": "tower', '"unit": "towel').replace('"unit": "post', '"unit": "pots')
        self.write("game.yaml", broken)
        told = self.truetick("check", "game.yaml", status=2).stderr.splitlines()
        self.assertRegex("\n".join(told), r"^game.yaml:\d+:\d+: .*towel.*\ngame.yaml:\d+:\d+: .*pots")
        for _ in range(2):
            self.assert_has(self.reload(status=422), content_hash=good, switched=False, problems=told)
        self.assert_has(self.play_out(self.create()[1]), winners=["blue"], content_hash=good)
        self.assert_has(self.reload(text), content_hash=good, switched=False, problems=[])
        self.assertEqual([(event["event"], event.get("cause")) for event in self.server.events()
                          if event["event"].startswith("game_")],
                         [("game_switched", None), *(("game_broken", line) for line in told),
                          ("game_restored", None)])

    def test_each_game_switches_or_stays_on_its_own(self):
        self.serve(won_by("red"), self.write("other.yaml", won_by("red", name="other")), "raid")
        self.write("game.yaml", won_by("red", name="renamed"))
        self.write("other.yaml", won_by("blue", name="other"))
        self.write("raid/game.yaml", won_by("red", name="raid"))
        renamed, other, bundled = self.server.post("/v1/reload", status=422, admin=True)["games"]
        self.assert_has(renamed, name="test", switched=False)
        self.assertIn('game.yaml: the name has changed from "test" to "renamed"', renamed["problems"][0])
        self.assert_has(other, switched=True, content_hash=self.revision_of("other.yaml"))
        self.assert_has(bundled, name="raid", switched=False, problems=[])

    def test_a_copy_of_a_bundled_game_never_falls_back_to_it(self):
        self.write("raid/game.yaml", won_by("red", name="raid"))
        self.serve("raid")
        (self.folder / "raid/game.yaml").unlink()
        self.assert_has(self.reload(status=422), problems=["raid/game.yaml: No such file or directory"])

    def test_two_games_of_one_name_do_not_start(self):
        names = [self.write(name, won_by("red")) for name in ("a.yaml", "b.yaml")]
        told = self.truetick("serve", *names, "--listen", "127.0.0.1:0", status=2).stderr
        self.assertIn('a.yaml and b.yaml both have the name "test"', told)

    def test_a_repeated_request_gets_its_first_answer_whatever_the_game_has_become(self):
        def book(key, status):
            return self.server.post("/v1/matches", {"game": "test", "level": "field"}, status, admin=True,
                                    headers={"Idempotency-Key": key})

        self.serve(won_by("red"))
        first = book("k", 201)
        for game in (won_by("red", teams=games.TWO_RED_SEATS), games.game(games.shootout("blue", "moon"))):
            self.reload(game)
            self.assertEqual(book("k", 200), first)
        self.assertIn("moon", book("another", 400)["error"])
        self.assert_has(self.play_out(seat["token"] for seat in first["seats"]), level="field")

    def test_a_board_holds_all_revisions_and_can_rank_one(self):
        def worth(score):
            return won_by("red", units={**games.UNITS, "post": {"health": 1, "score": score}})

        def board(query=""):
            return [(entry["rank"], entry["score"], entry["content_hash"])
                    for entry in self.server.get(f"/v1/scores?game=test{query}")["scores"]]

        self.serve(worth(9))
        old = self.play_out(self.create()[1])["content_hash"]
        self.reload(worth(5))
        new = self.play_out(self.create()[1])["content_hash"]
        self.assertEqual(board(), [(1, 9, old), (2, 5, new)])
        self.assertEqual(board(f"&content_hash={new}"), [(1, 5, new)])

    def test_a_running_match_keeps_its_revision_through_a_restart_and_a_lobby_gets_the_servers(self):
        self.serve(games.standoff())
        old, (running_id, tokens, (red, blue)) = self.revision_of(), self.seated()
        lobby_id, _ = self.create(admin_token=self.server.admin_token)
        blue.release()
        new = self.reload(won_by("red"))["content_hash"]
        red.advance(5)
        self.stop_server()
        self.serve("game.yaml")
        red, blue = (self.join(token) for token in tokens)
        self.assert_has(self.server.get(f"/v1/matches/{running_id}"), content_hash=old)
        wait_for(lambda: self.server.get(f"/v1/matches/{lobby_id}")["content_hash"] == new, "the lobby")
        self.abort(lobby_id)
        ended = self.ended(lobby_id)
        self.assertEqual((ended["content_hash"], ended["result"]["content_hash"]), (new, new))
        self.reload(won_by("blue"))
        self.wait_for_revisions(1)
        red.command("surrender")
        for client in (red, blue):
            client.release()
        self.assert_has(blue.until("result"), reason="surrender", ticks=6, content_hash=old)

    def test_a_revision_is_freed_with_its_last_match(self):
        self.serve(won_by("red"))
        lobbies = []
        for number in range(60):
            self.reload(won_by("red", description=str(number)))
            if number % 20 == 0:
                lobbies.append([self.create()[0] for _ in range(2)])
        self.assertEqual(self.server.metric("revisions"), 4)
        for left, (first, second) in zip((3, 2, 1), lobbies):
            self.abort(first)
            wait_for(lambda: self.server.request("GET", f"/v1/matches/{first}").status == 404, "its end")
            self.assertEqual(self.server.metric("revisions"), left + 1)
            self.abort(second)
            self.wait_for_revisions(left)

    def test_matches_booked_amid_switches_play_the_revision_that_they_name(self):
        winners, is_done = {}, threading.Event()

        def keep_switching():
            for team in itertools.takewhile(lambda _: not is_done.is_set(), itertools.cycle(["blue", "red"])):
                winners[self.reload(won_by(team))["content_hash"]] = [team]

        self.serve(won_by("red"), "--loops", 2)
        winners[self.revision_of()] = ["red"]
        switcher = threading.Thread(target=keep_switching)
        switcher.start()
        try:
            results = [self.play_out(self.create()[1]) for _ in range(12)]
        finally:
            is_done.set()
            switcher.join()
        self.assertEqual(len(winners), 2)
        for result in results:
            self.assertEqual(result["winners"], winners[result["content_hash"]])
        self.wait_for_revisions(1)


class Watch(ReloadTest):
    def wait_for_switch(self, *names):
        wait_for(lambda: self.offered() == self.revision_of(*names), "the switch")

    def wait_for_problem(self, text):
        wait_for(lambda: any(text in event["cause"] for event in self.server.events("game_broken")), text)

    def save_by_rename(self, name, content):
        os.replace(self.folder / self.write("saving.tmp", content), self.folder / name)

    def test_it_follows_every_way_of_saving(self):
        self.serve(won_by("red"), "--watch")
        path = self.folder / "game.yaml"
        self.save_by_rename("game.yaml", won_by("blue"))
        self.wait_for_switch()
        self.assert_has(self.play_out(self.create()[1]), winners=["blue"])

        text = json.dumps(won_by("red", description="one"))
        with path.open("w") as file:
            for piece in (text[:100], text[100:]):
                self.assertEqual(len(self.server.events("game_switched")), 1)
                print(piece, end="", file=file, flush=True)
                self.wait_for_problem("game.yaml:")
        self.wait_for_switch()

        before = path.stat()
        self.write("game.yaml", text.replace("one", "two"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.wait_for_switch()

        path.rename(self.folder / "game.yaml~")
        self.wait_for_problem("No such file")
        path.symlink_to(self.write("elsewhere/linked.yaml", won_by("blue")))
        self.wait_for_switch()
        self.save_by_rename("elsewhere/linked.yaml", won_by("red"))
        self.wait_for_switch()
        self.assertEqual(len(self.server.events("game_switched")), 5)

    def test_it_follows_files_that_a_broken_revision_names_in_a_folder_that_is_yet_to_be_made(self):
        self.serve(won_by("red"), "--watch")
        good = self.offered()
        self.save_by_rename("game.yaml", on_map("maps/new/field.map"))
        self.wait_for_problem("field.map")
        self.assertEqual(self.offered(), good)
        for rows in (OPEN_FIELD, WALLED_FIELD):
            self.wait_for_switch("game.yaml", self.write("maps/new/field.map", rows))

    def test_it_follows_tilesets_and_sprites(self):
        def tileset(name):
            return self.write("tiles.tsj", {"name": name, "tilewidth": 8, "tileheight": 8, "tilecount": 1})

        self.write("field.tmj", {"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8,
                                 "tileheight": 8, "tilesets": [{"firstgid": 1, "source": tileset("a")}],
                                 "layers": [{"type": "tilelayer", "name": "ground", "width": 1, "height": 1,
                                             "data": [1]}]})
        units = {"post": {"health": 1, "look": {"sprite": self.write("post.svg", SPRITE.format(8))}}}
        self.serve(on_map("field.tmj", units=units), "--watch")
        for edit in (lambda: tileset("b"), lambda: self.write("post.svg", SPRITE.format(9))):
            edit()
            self.wait_for_switch("game.yaml", "post.svg", "field.tmj", "tiles.tsj")

    def test_it_follows_a_folder_that_is_swapped(self):
        for team in ("red", "blue"):
            self.write(f"{team}/game.yaml", won_by(team))
        (self.folder / "current").symlink_to("red")
        self.serve("current", "--watch")
        (self.folder / "next").symlink_to("blue")
        os.replace(self.folder / "next", self.folder / "current")
        self.wait_for_switch("blue/game.yaml")

    def test_it_refuses_to_watch_nothing(self):
        told = self.truetick("serve", "--watch", "--listen", "127.0.0.1:0", status=2).stderr
        self.assertIn("truetick new", told)
