"""A disk that is full, and limits on what is kept. A limit on the size of files makes writes fail."""
import base64
import contextlib
import json
import os
import random
import resource
import select
import sqlite3

from support import games
from support.program import TIMEOUT
from support.server import ServerTest, wait_for


def heavy(game, size):
    """The game's file with noise in a comment, which every replay then holds."""
    return json.dumps(game) + "\n# " + base64.b64encode(random.Random(1).randbytes(size)).decode()


class DiskTest(ServerTest):
    def limit_files(self, size=resource.RLIM_INFINITY):
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def size_of(self, name):
        return (self.folder / name).stat().st_size if (self.folder / name).exists() else 0

    def play_out(self):
        match_id, _, (red, blue) = self.seated()
        red.command("surrender")
        for client in (red, blue):
            client.release()
        blue.until("result")
        return match_id


class FullDisk(DiskTest):
    def test_a_match_waits_until_its_replay_can_be_written_again(self):
        self.serve(self.write("game.yaml", heavy(games.standoff(), 500_000)), lockstep=False, grace_s=3)
        match_id, _, (red, blue) = self.seated()
        replay = self.replay_of(match_id)
        wait_for(lambda: self.size_of(replay) > 500_000, "the header")
        self.limit_files(self.size_of(replay) + 7)  # in the middle of a chunk
        red.until_state("held")
        held_at = red.match["tick"]
        self.assertIn("disk", self.server.get("/readyz", status=503)["error"])
        self.server.post("/v1/matches", {"game": "test"}, status=503)
        self.assertEqual(self.server.metric("stuck_replays"), 1)
        red.command("surrender")
        red.send("ping")
        red.expect("pong")
        self.limit_files()
        self.assert_has(blue.until("result"), winners=["blue"], ticks=held_at + 1)
        self.assert_has(self.verify(replay), status="ok")
        self.server.get("/readyz")

    def test_no_decision_is_shown_that_is_not_on_the_disk(self):
        self.serve(self.write("game.yaml", heavy(games.standoff(), 500_000)))
        match_id, tokens, (red, blue) = self.seated()
        wait_for(lambda: self.truetick_json("replay", "info", self.replay_of(match_id), status=(0, 2))
                 .get("ticks") == 0 and self.size_of(self.replay_of(match_id)) > 500_000, "the header")
        self.limit_files(400_000)
        red.command("surrender")
        for client in (red, blue):
            client.release()
        wait_for(lambda: self.server.events("writing_failed"), "the write to fail")
        red.close()
        tries = [self.connect() for _ in range(2)]
        for client in tries:
            client.send("join", token=tokens[0])
        (superseded,), _, _ = select.select([client.socket for client in tries], [], [], TIMEOUT)
        with self.server.stopping():
            for client in (blue, *tries):
                error, = client.rest()
                self.assertEqual(error.get("retry", False), client.socket is not superseded)
        self.serve("game.yaml")
        self.assert_has(self.join(tokens[1]).match, tick=0, outcome="unfinished")

    def test_a_decision_that_could_not_be_synced_is_never_shown(self):
        self.serve(games.standoff())
        match_id, tokens = self.create()
        (self.folder / self.replay_of(match_id)).symlink_to(os.devnull)  # it takes writes, but no sync
        red, blue = (self.join(token) for token in tokens)
        red.command("surrender")
        for client in (red, blue):
            client.release()
        self.assert_has(blue.until("result"), outcome="aborted", reason="storage_failed", winners=[])
        self.assert_has(blue.match, outcome="unfinished")

    def test_a_result_waits_until_the_database_takes_it(self):
        self.serve(games.standoff())
        match_id, _, (red, blue) = self.seated()
        wait_for(self.results, "the start to be noted")
        self.limit_files(self.size_of("data/truetick.db-wal"))
        red.command("surrender")
        for client in (red, blue):
            client.release()
        wait_for(lambda: self.server.events("writing_failed"), "the write to fail")
        self.server.post("/v1/matches", {"game": "test"}, status=503)
        self.assertNotIn("result", self.server.get(f"/v1/matches/{match_id}"))
        self.limit_files()
        self.assert_has(blue.until("result"), winners=["blue"])
        with contextlib.closing(sqlite3.connect(self.folder / "data/truetick.db")) as database:
            self.assertEqual(database.execute("PRAGMA integrity_check").fetchall(), [("ok",)])

    def test_queries_do_not_wait_behind_writes(self):
        self.serve(games.standoff())
        ended = self.play_out()
        with contextlib.closing(sqlite3.connect(self.folder / "data/truetick.db")) as database:
            database.execute("BEGIN IMMEDIATE")
            creator = self.connect()
            creator.send("create", game="test")
            wait_for(lambda: self.server.metric('matches{state="preparing"}') == 1, "the write to wait")
            self.assertEqual([match["id"] for match in self.server.get("/v1/results")["results"]], [ended])
        creator.expect("created")

    def test_low_space_refuses_new_matches(self):
        self.serve(games.standoff(), free_mib=2_000_000_000)
        self.server.get("/readyz", status=503)
        self.server.get("/healthz")
        self.assertIn("disk", self.server.post("/v1/matches", {"game": "test"}, status=503)["error"])


class Keeping(DiskTest):
    def kept(self):
        return [match["id"] for match in self.server.get("/v1/results")["results"] if match["has_replay"]]

    def test_old_replays_go_only_when_a_limit_asks_for_it(self):
        self.serve(self.write("game.yaml", heavy(games.standoff(), 400_000)))
        oldest, old, new, newest = (self.play_out() for _ in range(4))
        self.stop_server()
        with contextlib.closing(sqlite3.connect(self.folder / "data/truetick.db")) as database, database:
            database.execute("UPDATE matches SET ended_at = '2001-01-01T00:00:00Z' WHERE id = ?", [oldest])
        for limits, left in (({"keep_days": 30}, [newest, new, old]), ({"keep_mib": 1}, [newest, new])):
            self.assertGreater(len(list((self.folder / "data/replays").iterdir())), len(left))
            self.serve("game.yaml", **limits)
            wait_for(lambda: self.kept() == left, "replays to be deleted")
            self.assertEqual({path.stem for path in (self.folder / "data/replays").iterdir()}, set(left))
            self.assertEqual(len(self.server.get("/v1/results")["results"]), 4)
            self.server.get(f"/v1/matches/{oldest}/replay", status=404, admin=True)
            self.stop_server()

    def test_a_match_whose_replay_grows_too_large_is_aborted(self):
        self.serve(self.write("game.yaml", heavy(games.standoff(), 1_100_000)), lockstep=False, replay_mib=1)
        match_id, _, (red, _) = self.seated()
        self.assert_has(red.until("result"), outcome="aborted", reason="replay_too_large")
        self.assert_has(self.verify(self.replay_of(match_id)), status="ok")
