"""High scores, from hosted matches to `truetick scores`."""
from support import games
from support.replay import Replay
from support.server import ServerTest


def gallery(name, targets):
    """A level in which red's tower shoots a target in each tick, for 10 points, and blue scores nothing."""
    return games.level([games.spawn("tower", "red", 10.5, 10.5),
                        games.spawn("target", "blue", 12.5, 10.5, count=targets)], name)


def galleries(name="test"):
    units = {**games.UNITS, "target": {"health": 1, "score": 10}}
    return games.game(gallery("near", 3), gallery("far", 4), name=name, units=units, stages={"outro": 0})


class ScoresTest(ServerTest):
    def play_hosted(self, *names, give_up_after=None, **keys):
        """Seats the named players as red, against a bot. Returns the match's id."""
        seats = [{"team": "red"} for _ in names] + keys.pop("seats", [])
        match_id, tokens = self.create(seats=seats, bots={"blue": "turtle"}, **keys)
        clients = [self.join(token, name=name) for token, name in zip(tokens, names)]
        if give_up_after:
            clients[0].advance(give_up_after)
            clients[0].command("surrender")
        for client in clients:
            client.release()
        clients[0].until("result")
        return match_id

    def scores(self, *options):
        return self.truetick_json("scores", "--data", "data", *options)["scores"]

    def columns(self, keys, *options):
        return [tuple(entry[key] for key in keys.split()) for entry in self.scores(*options)]


class Boards(ScoresTest):
    def setUp(self):
        super().setUp()
        self.serve({**galleries(), "teams": [{"name": "red", "max_seats": 3}, "blue"]},
                   self.write("other.yaml", galleries("other")))

    def test_each_score_is_in_the_result_of_a_replay_that_verifies(self):
        match_id = self.play_hosted("Ada", None)
        self.assertEqual(self.columns("level level_run score"),
                         [(None, None, 70), ("far", 2, 40), ("near", 1, 30)])
        for entry in self.scores():
            self.assert_has(entry, game="test", rank=1, team="red", outcome="win", match=match_id,
                            has_bot=False, players=[{"name": name, "bot": None} for name in ("Ada", None)])
            self.assert_has(self.verify(entry["replay"]), status="ok")
            replay = Replay(self.read(entry["replay"]))
            result = replay.result["levels"][entry["level_run"] - 1] if entry["level_run"] else replay.result
            self.assertEqual(result["scores"][entry["team"]], entry["score"])
            self.assertEqual(replay.header["content_hash"], entry["content_hash"])
        self.assert_has(self.results()[0], scores={"red": 70, "blue": 0})

    def test_one_level_alone_makes_no_score_for_the_whole_game(self):
        self.play_hosted("Ada", level="far")
        self.assertEqual(self.columns("level level_run score"), [("far", 1, 40)])

    def test_the_best_comes_first_and_a_tie_goes_to_the_earlier(self):
        quitter = self.play_hosted("quitter", level="far", give_up_after=1)
        first, second = (self.play_hosted(name, level="far") for name in ("Zed", "Ada"))
        self.assertEqual(self.columns("rank match"), [(1, first), (2, second), (3, quitter)])
        self.assertEqual(self.columns("match", "--limit", 1), [(first,)])

    def test_games_and_levels_have_boards_of_their_own(self):
        self.assertEqual(self.scores(), [])
        for game in ("test", "other", "test"):
            self.play_hosted("Ada", game=game)
        self.assertEqual(self.columns("game level", "--limit", 1),
                         [(game, level) for game in ("other", "test") for level in (None, "far", "near")])
        self.assertEqual(self.columns("game rank", "TEST", "--level", "Near"), [("test", 1), ("test", 2)])
        self.assertEqual(self.columns("game", "other.yaml", "--level", "far"), [("other",)])
        self.assertEqual(self.scores("past"), [])
        self.assertEqual(self.scores("--level", "moon"), [])

    def test_bots_and_changed_files_are_told_apart(self):
        helped = self.play_hosted("Ada", level="far", seats=[{"team": "red", "bot": "rush"}])
        self.stop_server()
        self.serve(galleries())
        alone = self.play_hosted("Bob", level="far")
        self.assertEqual(self.columns("match has_bot"), [(helped, True), (alone, False)])
        self.assertEqual(self.columns("match rank", "--no-bots"), [(alone, 1)])
        for entry in self.scores():
            revision = entry["content_hash"][:8]
            self.assertEqual(self.columns("match", "--revision", revision), [(entry["match"],)])

    def test_revisions_that_start_alike_are_ranked_together(self):
        bot = {"team": "red", "bot": "rush"}
        for ticks in range(1, 4):
            self.play_hosted("Ada", level="far", give_up_after=ticks)
        self.play_hosted("Ada", level="far", seats=[bot])
        self.play_hosted("Ada", level="far")
        best = [match for match, in self.columns("match")]
        self.change_database("".join(
            f"UPDATE high_scores SET content_hash = '{revision}' WHERE match_id = '{match}';"
            for match, revision in zip(best, ("ab2", "ac0", "ab1", "aa9", "ab2"))))
        for query, ranks in (("AB", [0, 2, 4]), ("ab&after=1&limit=1", [2]), ("ab&after=2", [4]),
                             ("ab2", [0, 4]), ("ab&no_bots=true", [2, 4]), ("a&limit=2", [0, 1]), ("ab3", []),
                             ("b", [])):
            found = self.server.get(f"/v1/scores?game=test&level=far&content_hash={query}")["scores"]
            self.assertEqual([best.index(entry["match"]) for entry in found], ranks, query)

    def test_the_table_shows_names_as_they_are(self):
        names = ("'); DROP TABLE high_scores; --", r'\"%s%n\u001b', "<b>地图</b>")
        match_id = self.play_hosted(*names, level="near")
        entry, = self.scores()
        self.assertEqual(tuple(player["name"] for player in entry["players"]), names)
        title, _, line = self.truetick("scores", "--data", "data").stdout.splitlines()
        self.assertEqual(title, 'test, level "near"')
        self.assertEqual(line.split(maxsplit=7), ["1", "30", "win", entry["started_at"][:10],
                                                  entry["content_hash"][:8], match_id, "no",
                                                  "red: " + ", ".join(names)])

    def test_the_api_pages_through_a_board(self):
        matches = [self.play_hosted("Ada", level="far", give_up_after=ticks) for ticks in (1, 3, 2)]
        first = self.server.get("/v1/scores?game=TEST&level=far&limit=2")
        second = self.server.get(f"/v1/scores?game=test&level=far&limit=2&after={first['next']}")
        self.assertEqual([(entry["rank"], entry["match"]) for entry in first["scores"] + second["scores"]],
                         [(1, matches[1]), (2, matches[2]), (3, matches[0])])
        self.assertIsNone(second["next"])
        self.assertEqual(self.server.get("/v1/scores?game=test")["scores"], [])
