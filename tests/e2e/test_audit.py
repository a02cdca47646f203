"""`truetick verify --data`: a server's stored results and high scores, against its replays."""
import shutil
import sqlite3
from contextlib import closing

from support import games
from support.server import ServerTest


def gallery(name, targets):
    return games.level([games.spawn("tower", "red", 10.5, 10.5),
                        games.spawn("target", "blue", 12.5, 10.5, count=targets)], name)


class Audit(ServerTest):
    def setUp(self):
        super().setUp()
        units = {**games.UNITS, "target": {"health": 1, "score": 10}}
        self.serve(games.game(gallery("near", 3), gallery("far", 4), units=units))
        seat = {"team": "red", "player": "u1", "parameters": {"deck": ["a", 0.5], "b": None}}
        self.first = self.play_hosted({"seats": [seat]})
        self.second = self.play_hosted({"level": "FAR"})

    def play_hosted(self, request):
        match = self.server.post("/v1/matches", {"game": "TEST", "bots": {"blue": "turtle"}} | request,
                                 status=201,
                                 admin=True)
        client = self.join(match["seats"][0]["token"], name="Ada")
        client.release()
        client.until("result")
        return match["id"]

    def audit(self, folder="data", status=0):
        return self.truetick_json("verify", "--data", folder, status=status)

    def copy_with(self, sql):
        """A copy of the data folder in which the statement has been run."""
        self.stop_server()
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        shutil.copytree(self.folder / "data", self.folder / "copy")
        with closing(sqlite3.connect(self.folder / "copy/truetick.db")) as database:
            database.executescript(sql.replace("FIRST", f"'{self.first}'"))
        return "copy"

    def test_a_running_servers_ended_matches_pass(self):
        self.start_match(bots={"blue": "turtle"})[0].advance(1)
        lobby = self.server.post("/v1/matches", {"game": "test"}, status=201, admin=True)["id"]
        self.abort(lobby)
        self.ended(lobby)
        printed = self.audit()
        self.assert_has(printed, passed=2, failed=0, without_replay=1)
        self.assertEqual([report["match"] for report in printed["replays"]], [self.first, self.second])
        self.assertTrue(self.truetick("verify", "--data", "data").stdout.endswith(
            "1 ended match has no replay, and was not checked.\n2 passed, 0 failed\n"))

    def test_any_edit_to_what_is_stored_is_named(self):
        for sql, field in (
                ("UPDATE high_scores SET score = 99 WHERE match_id = FIRST AND level_run = 1",
                 "high_scores[1].score"),
                ("UPDATE high_scores SET has_bot = 1 WHERE match_id = FIRST", "high_scores[0].has_bot"),
                ("UPDATE high_scores SET level = 'far' WHERE match_id = FIRST", "high_scores[0].level"),
                ("DELETE FROM high_scores WHERE match_id = FIRST AND level_run = 2", "high_scores"),
                ("UPDATE results SET winners = '[\"blue\"]' WHERE match_id = FIRST", "results[0].winners"),
                ("UPDATE matches SET result = json_set(result, '$.levels[1].scores.red', 1) WHERE id = FIRST",
                 "result.levels[1].scores.red"),
                ("UPDATE matches SET result = 'won' WHERE id = FIRST", "result"),
                ("UPDATE matches SET seed = seed + 1 WHERE id = FIRST", "match.seed"),
                ("UPDATE matches SET ending = NULL WHERE id = FIRST", "match.has_ended"),
                ("UPDATE seats SET player = 'u2' WHERE match_id = FIRST", "seats[0].player"),
                ("UPDATE seats SET name = 'Bob' WHERE match_id = FIRST", "seats[0].name")):
            with self.subTest(sql):
                printed = self.audit(self.copy_with(sql), status=1)
                report, = (report for report in printed["replays"] if not report["passed"])
                self.assert_has(report, match=self.first, status="diverged")
                self.assert_has(report["differences"][0], entity="database", field=field)

    def test_a_score_needs_its_own_replay(self):
        invented = "INSERT INTO high_scores VALUES (99, 'feed', 0, 'red', 5, 'test', '', '', 0)"
        self.assert_has(self.audit(self.copy_with(invented), status=2), passed=2, failed=1)
        copy = self.copy_with("UPDATE matches SET replay_bytes = NULL WHERE id = FIRST")
        replays = self.folder / copy / "replays"
        (replays / f"{self.first}.ttr").unlink()
        self.assert_has(self.audit(copy, status=2), passed=1, failed=1, without_replay=0)
        shutil.copy(replays / f"{self.second}.ttr", replays / f"{self.first}.ttr")
        self.assert_has(self.audit(copy, status=1)["replays"][0]["differences"][0], field="match.id")

    def test_bad_usage_is_refused(self):
        empty = self.copy_with("DELETE FROM high_scores; DELETE FROM results; DELETE FROM matches")
        for line, cause in (("--data lost", "lost"), (f"--data {empty}", "no ended match"), ("", "PATH"),
                            ("--data data data", "--data"), ("--data data --outcome", "--outcome")):
            with self.subTest(line):
                self.assertIn(cause, self.truetick("verify", *line.split(), status=2).stderr)
