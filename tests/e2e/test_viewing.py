"""The stream of a replay, from `serve` and from `view`, held against the pictures in the file."""
import os
import random
import re
import signal

from support import games, packed
from support.replay import LEVEL_RUN, STEP, TICK, Replay
from support.server import Server, ServerTest, wait_for

ANY_ID = "0123456789abcdef"
UNITS = {**games.UNITS, "hut": {"health": 900, "footprint": [2, 2]}}


def campaign():
    """Two levels, with steps that are not ticks, a building, and a team that is never there."""
    levels = [games.battle("first", seconds=12), games.battle("second", seconds=11)]
    levels[0]["spawn"] += [games.spawn("hut", "red", 5, 50)]
    units = {**UNITS, "soldier": {**UNITS["soldier"], "score": 10}}
    return games.game(*levels, units=units, fog=True, stages={"intro": 0.5, "outro": 0.5},
                      teams=["red", "blue", {"name": "green", "seats": 0, "max_seats": 1}])


class ViewingTest(ServerTest):
    def record(self, game=None, *options):
        commands = [] if game else games.charge(1) + games.charge(2)
        self.play(game or campaign(), "--record", "game.ttr", *options, commands=commands)
        self.learn(self.read("game.ttr"))

    def learn(self, data):
        self.replay = Replay(data)
        self.pictures = self.replay.pictures()
        self.last_step = len(self.pictures) - 1

    def picture(self, step):
        return packed.with_names(self.replay.header["tables"], self.pictures[step])

    def view(self, file="game.ttr", *options):
        """Starts self.server, and returns the id and the step in the address that it prints."""
        self.server = Server(self.folder, [file, *options], command=["view"])
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()
        line = self.server.process.stdout.readline()
        address = re.fullmatch(rf"http://{self.server.address}/#replay=([0-9a-f]{{16}})&step=(\d+)\n", line)
        self.assertTrue(address, line)
        return address[1], int(address[2])

    def host_as(self, data, **limits):
        """Starts self.server with one ended match, self.match_id, and puts this in place of its replay."""
        self.serve(games.game(games.shootout("red")), **limits)
        self.match_id, _ = self.create(bots={"red": "rush", "blue": "rush"})
        self.ended(self.match_id)
        self.write(self.replay_of(self.match_id), data)

    def ask_for(self, match_id=ANY_ID, encoding="packed", **options):
        client = self.open_stream(f"{match_id}/replay", **{"text": False, **options})
        client.send("join", encoding=encoding)
        return client

    def watch(self, *arguments, **options):
        client = self.ask_for(*arguments, **options)
        client.expect("welcome")
        client.programme = client.expect("replay")
        client.expect("level")
        client.expect("snapshot")
        self.assertTrue(client.keyframe)
        self.assertEqual(client.match["step"], 0)
        return client

    def check_seeks(self, client, steps):
        """Sends them all before it reads the first answer."""
        for step in steps:
            client.send("seek", step=step)
        client.send("seek", step=0)  # any answer too many would come in this one's place
        for step in [*steps, 0]:
            before, step = dict(client.match), min(max(step, 0), self.last_step)
            picture = self.picture(step)
            now, = picture["match"].values()
            if now["level_run"] != before["level_run"]:
                self.assert_has(client.expect("level"), name=now["level"], level_run=now["level_run"])
            client.expect("snapshot")
            self.assertEqual(client.state, picture, f"step {step}")
            self.assertEqual(client.keyframe, step != before["step"] + 1, f"step {step}")

    def assert_refused(self, client, cause, retry=False):
        error = client.until("error")
        self.assertIn(cause, error["reason"])
        self.assertEqual(error.get("retry", False), retry)
        self.assertEqual(client.rest(), [])


class Seeking(ViewingTest):
    def test_every_seek_shows_the_picture_of_its_step(self):
        self.record()
        self.view()
        border = next(step[STEP] for step in self.replay.steps if step[LEVEL_RUN] == 2)
        edges = [0, 0, 1, 199, 200, 201, 200, border - 1, border, border + 1, border - 1, -1, -2**31,
                 self.last_step, self.last_step + 1, 2**31 - 1, self.last_step - 1, self.last_step]
        for seed, (encoding, text) in enumerate((("packed", False), ("plain", False), ("plain", True))):
            with self.subTest(encoding=encoding, text=text):
                dice = random.Random(seed)
                starts = [dice.randrange(self.last_step) for _ in range(25)]
                steps = [start + ahead for start in starts for ahead in (0, 1, 2, dice.randrange(-9, 30))]
                self.check_seeks(self.watch(encoding=encoding, text=text), edges + steps)

    def test_a_seek_a_little_ahead_reads_on_from_where_it_is(self):
        self.record()
        self.host_as(self.read("game.ttr"))
        client = self.watch(self.match_id)
        client.send("seek", step=50)
        client.expect("snapshot")
        with open(self.folder / self.replay_of(self.match_id), "r+b") as file:
            os.pwrite(file.fileno(), b"spoilt", self.replay.chunks[2].offset + 30)  # the keyframe of step 0
        client.send("seek", step=90)
        client.expect("snapshot")
        self.assertEqual(client.state, self.picture(90))
        client.send("seek", step=89)
        self.assert_refused(client, "damaged")

    def test_the_opening_describes_the_whole(self):
        self.record()
        self.view()
        client = self.watch()
        self.assert_has(client.welcome, match=ANY_ID, team=None, game=self.replay.header["game"],
                        tables=self.replay.header["tables"])
        result = {key: value for key, value in self.replay.result.items() if key != "type"}
        second = next(step[STEP] for step in self.replay.steps if step[LEVEL_RUN] == 2)
        self.assert_has(client.programme, last_step=self.last_step, result=result,
                        runs=[{"level": "first", "level_run": 1, "first_step": 0},
                              {"level": "second", "level_run": 2, "first_step": second}])
        chart = client.programme["chart"]
        self.assertEqual(chart["steps"], [i * self.last_step // 199 for i in range(200)])
        self.assertEqual(chart["teams"], [self.line_of(team, chart["steps"]) for team in ("red", "blue")])
        self.assertGreater(max(chart["teams"][0]["score"] + chart["teams"][1]["score"]), 0)

    def line_of(self, team, steps):
        pictures = [self.picture(step) for step in steps]
        return {"team": team,
                "army": [sum(row["team"] == team and row["type"] != "hut"
                             for row in picture["entities"].values()) for picture in pictures],
                "score": [row["score"] for picture in pictures for row in picture["teams"].values()
                          if row["team"] == team]}

    def test_the_chart_of_a_long_replay_is_drawn_from_keyframes(self):
        self.record(games.standoff(tick_rate=1), "--ticks", 2995)
        self.view()
        steps = self.watch().programme["chart"]["steps"]
        self.assertEqual((len(steps), steps[0], steps[-1]), (200, 0, 2995))
        self.assertEqual({step % 10 for step in steps[:-1]}, {0})
        self.assertLessEqual(max(later - step for step, later in zip(steps, steps[1:])), 25)

    def test_a_ping_is_answered_and_anything_else_is_refused(self):
        self.record(games.standoff(), "--ticks", 5)
        self.view()
        for kind, keys, cause in (("seek", {}, "step"), ("seek", {"step": "1"}, "step"),
                                  ("command", {"do": "stop"}, "seek"), ("join", {}, "seek"),
                                  ("seek", {"step": 1, "more": "x" * 5000}, "too large")):
            with self.subTest(kind=kind, cause=cause):
                client = self.watch()
                client.send("ping", id=7)
                self.assert_has(client.expect("pong"), id=7)
                client.send(kind, **keys)
                self.assert_refused(client, cause)
        self.assert_refused(self.ask_for(encoding="morse"), "morse")


class Hosted(ViewingTest):
    def test_anybody_sees_an_ended_match_but_not_its_secrets(self):
        self.serve(games.standoff(), "--ticks", 30)
        seats = [{"team": "red", "name": "Ada", "player": "hush", "parameters": {"deck": "hush"}},
                 {"team": "blue", "bot": "rush"}]
        created = self.server.post("/v1/matches", {"game": "test", "seats": seats}, status=201, admin=True)
        player = self.join(created["seats"][0]["token"])
        self.assert_refused(self.ask_for(created["id"]), "has not ended")
        self.assert_refused(self.ask_for(ANY_ID), "no such match")
        player.release()
        self.ended(created["id"])

        self.learn(self.read(self.replay_of(created["id"])))
        client = self.watch(created["id"])
        self.assertEqual(client.programme["seats"], [{"team": "red", "name": "Ada", "bot": None},
                                                     {"team": "blue", "name": None, "bot": "rush"}])
        self.assertIn("hush", str(self.replay.header))
        self.assertNotIn("hush", str([client.welcome, client.programme]))
        self.assertNotIn("files", {**client.welcome, **client.programme})

        (self.folder / self.replay_of(created["id"])).unlink()
        self.assert_refused(self.ask_for(created["id"]), "not kept")
        self.check_seeks(client, [30, 7, 8])

    def test_a_replay_of_another_game_and_simulation_plays(self):
        self.record()
        self.replay.header["simulation"] = 1
        self.host_as(self.replay.to_bytes())
        self.check_seeks(self.watch(self.match_id), [300, 5])

    def test_a_file_that_shrinks_under_a_viewer_harms_only_that_viewer(self):
        self.record()
        self.host_as(self.read("game.ttr"))
        client = self.watch(self.match_id)
        os.truncate(self.folder / self.replay_of(self.match_id), 0)
        client.send("seek", step=self.last_step)
        self.assert_refused(client, "cannot be read")
        self.assert_refused(self.ask_for(self.match_id), "incomplete")
        self.server.get("/healthz")

    def test_damage_and_false_indexes_end_in_an_error(self):
        self.record()
        whole = self.read("game.ttr")
        self.host_as(whole)

        def shift(place, by):
            def edit(index):
                index[1][place] += by
            return self.replay.to_bytes(edit)

        forgeries = {"signature": b"no" + whole, "middle": whole[:9000] + b"spoilt" + whole[9006:],
                     "reversed": self.replay.to_bytes(list.reverse),
                     "empty": self.replay.to_bytes(list.clear), "step": shift(0, 1), "offset": shift(3, 1),
                     "far": shift(3, 2**40), "level": shift(4, 1)}
        for name, data in forgeries.items():
            with self.subTest(name):
                self.write(self.replay_of(self.match_id), data)
                client = self.ask_for(self.match_id)
                client.send("seek", step=205)
                self.assert_refused(client, "cannot be read")

    def test_viewers_are_limited_and_an_idle_one_gives_way(self):
        self.record(games.standoff(), "--ticks", 5)
        self.host_as(self.read("game.ttr"), replay_viewers=2, viewers_per_address=1, replay_idle_s=1)
        busy = self.watch(self.match_id, source="127.0.0.2")
        self.assert_refused(self.ask_for(self.match_id, source="127.0.0.2"), "your address", retry=True)
        idle = self.watch(self.match_id)
        answers = []

        def is_let_in():
            self.check_seeks(busy, [])
            answers.append(self.ask_for(self.match_id).receive())
            return answers[-1]["type"] == "welcome"

        wait_for(is_let_in, "a place")
        self.assert_refused(idle, "idle")
        self.assert_has(answers[0], type="error", retry=True)

    def test_a_place_is_free_once_its_viewer_has_gone(self):
        self.record(games.standoff(), "--ticks", 5)
        self.host_as(self.read("game.ttr"), replay_viewers=1, replay_idle_s=1000)
        self.watch(self.match_id).close()
        wait_for(lambda: self.ask_for(self.match_id).receive()["type"] == "welcome", "the place")

    def test_seeks_that_pile_up_are_refused_and_hold_up_nobody(self):
        self.record()
        self.host_as(self.read("game.ttr"))
        greedy = self.watch(self.match_id, encoding="plain", receive_buffer=4096)
        for _ in range(800):
            greedy.send("seek", step=150)
        self.check_seeks(self.watch(self.match_id), [40])
        for _ in range(800):
            greedy.send("seek", step=150)
        self.assert_refused(greedy, "too many")

    def test_a_viewer_that_reads_late_gets_every_answer(self):
        self.record()
        self.host_as(self.read("game.ttr"))
        self.check_seeks(self.watch(self.match_id, encoding="plain", receive_buffer=4096), [150, 20] * 100)

    def test_the_server_stops_with_viewers_at_every_stage(self):
        self.record()
        self.host_as(self.read("game.ttr"))
        clients = [self.watch(self.match_id), self.watch(self.match_id)]
        for _ in range(500):
            clients[1].send("seek", step=199)
        clients += [self.open_stream(f"{self.match_id}/replay") for _ in range(6)]
        for client in clients[3:]:
            client.send("join")
        with self.server.stopping():
            for client in clients:
                self.assert_refused(client, "stopping", retry=True)


class View(ViewingTest):
    def test_it_prints_the_step_of_a_tick_writes_nothing_and_ends_on_an_interrupt(self):
        self.record()
        files = sorted(self.folder.iterdir())
        ticks = [(step[LEVEL_RUN], step[TICK]) for step in self.replay.steps]
        for options, run, tick in (((), 1, 0), (("--tick", 30), 1, 30), (("--level-run", 2), 2, 0),
                                   (("--tick", 220, "--level-run", 2), 2, 220)):
            with self.subTest(options):
                match_id, step = self.view("game.ttr", *options)
                self.assertEqual(step, ticks.index((run, tick)))
                client = self.watch(match_id)
                with self.server.stopping(signal.SIGINT):
                    self.assert_refused(client, "stopping", retry=True)
                self.assertEqual(self.server.stderr, "")
        self.assertEqual(sorted(self.folder.iterdir()), files)

    def test_it_offers_the_page_and_nothing_else_and_has_the_guards(self):
        self.record(games.standoff(), "--ticks", 5)
        self.view()
        stream = f"/v1/matches/{ANY_ID}/replay/stream"
        for path in ("/metrics", "/readyz", "/v1/games", "/v1/matches", f"/v1/matches/{ANY_ID}/replay",
                     f"/v1/matches/{ANY_ID}/stream"):
            self.server.get(path, status=404)
        self.server.post("/v1/matches", {"game": "test"}, status=404)
        self.assertIn(b"<script", self.server.get("/"))
        self.server.get("/", status=403, headers={"Host": "evil.example"})
        self.server.get(stream, status=426)
        self.server.get(stream, status=403, headers={"Host": "evil.example"})
        self.server.get(stream, status=403, headers={"Origin": "http://evil.example"})
        self.server.get(stream, status=401, headers={"Authorization": "Bearer anything"})
        for client, kind in ((self.connect(), "create"), (self.connect(), "join"),
                             (self.open_stream(f"{ANY_ID}/replay"), "create")):
            client.send(kind, game="test", match=ANY_ID)
            self.assert_refused(client, "only shows a replay")

    def test_a_cut_file_plays_as_far_as_it_goes(self):
        self.record()
        whole, chunks = self.read("game.ttr"), self.replay.chunks
        second_level = [chunk.kind for chunk in chunks].index("L", 2)
        for size in (chunks[3].offset + 5, chunks[second_level + 1].offset, chunks[-3].offset + 30,
                     len(whole) - 1):
            with self.subTest(size=size):
                self.last_step = max(chunk.values[-1][STEP] for chunk, following in zip(chunks, chunks[1:])
                                     if chunk.kind == "S" and following.offset <= size)
                self.view(self.write("cut.ttr", whole[:size]))
                client = self.watch()
                self.assert_has(client.programme, last_step=self.last_step, result=None)
                self.check_seeks(client, [10**6, 3, self.last_step - 1, self.last_step, 210])
                self.stop_server()
                self.assertIn("incomplete", self.server.stderr)

    def test_an_unreadable_file_or_a_missing_tick_exits_2(self):
        self.record()
        whole = self.read("game.ttr")
        for content, options, cause in ((b"text", (), "not a Truetick replay"), (whole[:40], (), "header"),
                                        (whole[:self.replay.chunks[2].offset], (), "first step"),
                                        (whole[:9000] + b"spoilt" + whole[9006:], (), "damaged"),
                                        (whole, ("--tick", 999), "no tick 999"),
                                        (whole, ("--level-run", 3), "level run 3")):
            with self.subTest(cause):
                failed = self.truetick("view", self.write("bad.ttr", content), *options, status=2)
                self.assertIn(cause, failed.stderr)
                self.assertEqual(failed.stdout, "")

    def test_text_that_json_cannot_hold_comes_as_messagepack(self):
        self.record(games.standoff(), "--ticks", 5)
        self.replay.header["game"]["name"] = "not UTF-\udcff"
        self.view(self.write("forged.ttr", self.replay.to_bytes()))
        client = self.ask_for(text=True)
        self.assertIn(b"not UTF-\xff", client.next_event().data)
        self.assertEqual(client.expect("replay")["last_step"], 5)
