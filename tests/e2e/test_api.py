"""The HTTP routes. Each answer is also held against docs/openapi.yaml."""
import json
import re

import jsonschema
import yaml

from support import docs, games
from support.program import program
from support.replay import Replay
from support.server import ServerTest

DESCRIPTION = yaml.safe_load((docs.DOCS / "openapi.yaml").read_text(encoding="utf-8"))
SEATS = [{"team": "red", "player": "u17", "name": "Ada", "parameters": {"deck": ["a", 2.5, None]}},
         {"team": "blue", "player": "u40"}]


def resolved(node, depth=0):
    """With references followed, and objects closed, so that a key that is not described fails."""
    if isinstance(node, list):
        return [resolved(item, depth) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        _, _, kind, name = node["$ref"].split("/")
        return resolved(DESCRIPTION["components"][kind][name], depth + 1) if depth < 8 else {}
    closed = {"additionalProperties": False} if node.get("type") == "object" and "properties" in node else {}
    return {**closed, **{key: resolved(value, depth) for key, value in node.items()}}


OPERATIONS = {(method.upper(), path): operation for path, item in resolved(DESCRIPTION["paths"]).items()
              for method, operation in item.items() if method != "parameters"}


class ApiTest(ServerTest):
    def serve(self, *arguments, **keys):
        super().serve(*arguments, **keys)
        self.seen = set()
        request = self.server.request

        def checked(method, path, body=None, **options):
            answer = request(method, path, body, **options)
            route = method, re.sub("[0-9a-f]{16}", "{id}", path.partition("?")[0])
            self.check(OPERATIONS[route], body, answer)
            self.seen.add((*route, str(answer.status)))
            return answer

        self.unchecked, self.server.request = request, checked

    def check(self, operation, body, answer):
        media, = operation["responses"][str(answer.status)]["content"].items()
        self.assertEqual(answer.headers.get_content_type(), media[0])
        if media[0] == "application/json":
            jsonschema.validate(answer.body, media[1]["schema"])
        if body and answer.status < 300:
            jsonschema.validate(body, operation["requestBody"]["content"]["application/json"]["schema"])

    def book(self, status=201, admin=False, key=None, **keys):
        return self.server.post("/v1/matches", {"game": "test", **keys}, status, admin=admin,
                                headers={"Idempotency-Key": key} if key else {})

    def play_out(self, created):
        red, blue = (self.join(seat["token"]) for seat in created["seats"])
        red.command("surrender")
        for client in (red, blue):
            client.release()
        return blue.until("result")


class Description(ApiTest):
    def test_every_described_answer_is_one_that_the_server_gives(self):
        units = {**games.UNITS, "post": {"health": 1, "score": 5}}
        self.serve(games.game(games.shootout("red"), units=units), matches_per_address=1)
        get, post = self.server.get, self.server.post
        for path in ("/healthz", "/readyz", "/metrics", "/v1/games"):
            get(path)
        created = self.book(admin=True, key="k", seats=SEATS[:1], open=True)
        self.book(200, admin=True, key="k", seats=SEATS[:1], open=True)
        self.book(409, admin=True, key="k")
        self.book(401, key="k")
        self.book(400, level="moon")
        for status in (201, 429):
            post("/v1/matches", {"game": "test"}, status, source="127.0.0.2")
        own, none = f"/v1/matches/{created['id']}", "/v1/matches/0123456789abcdef"
        get(own, admin=True)
        for kind in ("", "/replay"):
            get(f"{own}{kind}/stream", 426)
            self.assertEqual(self.open_stream(created["id"] + kind).response.status_code, 101)
            self.seen.add(("GET", f"/v1/matches/{{id}}{kind}/stream", "101"))
        get(own + "/replay", 409, admin=True)
        post(own + "/seats", {"seat": 1}, 400)
        post(f"/v1/matches/{self.book()['id']}/seats", status=403)
        blue = post(own + "/seats", {"team": "blue"})
        post(own + "/seats", status=409)
        post(own + "/tokens", {"caster": True}, admin=True)
        post(own + "/tokens", {"team": "green"}, 400, admin=True)
        for client in [self.join(ticket["token"]) for ticket in (created["seats"][0], blue)]:
            client.release()
        self.ended(created["id"], admin=True)
        get(own + "/replay", admin=True)
        get(own + "/replay", 401)
        post(f"/v1/matches/{self.book(admin=True)['id']}/abort", status=202, admin=True)
        for path in ("/v1/matches", "/v1/results"):
            get(path)
        self.assertTrue(get("/v1/scores?game=test")["scores"])
        for path in ("/v1/results?limit=0", "/v1/scores", "/v1/matches?open=1"):
            get(path, 400)
        for path in (none, none + "/replay"):
            get(path, 404, admin=True)
        for action in ("seats", "tokens", "abort"):
            post(f"{none}/{action}", status=404, admin=True)
        for path in (own + "/tokens", own + "/abort", "/v1/reload", "/v1/drain"):
            post(path, status=401)
        post("/v1/reload", admin=True)
        self.write("game.yaml", "name: [")
        post("/v1/reload", status=422, admin=True)
        post("/v1/drain", status=202, admin=True)
        get("/readyz", 503)
        self.book(503)
        self.assertEqual(self.seen, {(*route, status) for route, operation in OPERATIONS.items()
                                     for status in operation["responses"]})

    def test_each_path_takes_just_the_described_methods(self):
        self.serve(games.standoff())
        for path in DESCRIPTION["paths"]:
            answer = self.unchecked("DELETE", path.replace("{id}", "0" * 16))
            self.assertEqual((answer.status, set(answer.headers["Allow"].split(", "))),
                             (405, {method for method, described in OPERATIONS if described == path}))
        for path in ("/v2/games", "/v1/matches/..%2f..%2fadmin-token/replay", "/v1/matches/0",
                     "/metrics%00/../v1/games"):
            self.assertEqual(self.unchecked("GET", path, admin=True).status, 404)


class Matches(ApiTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff(fog=True))

    def test_a_match_from_creation_to_its_replay(self):
        created = self.book(seed=9)
        path = f"/v1/matches/{created['id']}"
        self.assert_has(self.server.get(path), stage="waiting", tick=0, free_seats=1)
        red, blue = (self.join(seat["token"], name=seat["team"]) for seat in created["seats"])
        blue.release()
        red.advance(7)
        running = self.server.get(path)
        self.assert_has(running, stage="play", tick=7, free_seats=0, seed="<absent>")
        self.assertEqual(self.server.get("/v1/matches")["matches"], [running])
        red.command("surrender")
        red.release()
        result = blue.until("result")
        ended = self.server.get(path)
        self.assert_has(ended, stage="over", tick=8, seed=9, seats=running["seats"])
        self.assertEqual({"type": "result", **ended["result"]}, result)
        self.assertEqual(self.server.get(path + "/replay", admin=True),
                         self.read(self.replay_of(created["id"])))

    def test_results_come_in_pages(self):
        newest_first = []
        for created in [self.book() for _ in range(5)][::-1]:
            self.play_out(created)
            newest_first.insert(0, created["id"])
        paged, query = [], ""
        while query is not None:
            page = self.server.get(f"/v1/results?game=Test&limit=2{query}")
            paged += [match["id"] for match in page["results"]]
            query = page["next"] and f"&before={page['next']}"
        self.assertEqual(paged, newest_first)
        self.assertEqual(self.server.get("/v1/results?game=other")["results"], [])

    def test_an_invitation_gives_each_other_seat_once(self):
        created = self.book()
        seats = f"/v1/matches/{created['id']}/seats"
        self.assertEqual(self.server.get("/v1/matches?open=true")["matches"], [])
        self.server.post(seats, {"invitation": self.book()["invitation"]}, 403)
        ticket = self.server.post(seats, {"invitation": created["invitation"]})
        self.assert_has(ticket, team="blue", seat=0)
        self.server.post(seats, {"invitation": created["invitation"]}, 409)
        self.assert_has(self.play_out({"seats": [created["seats"][0], ticket]}), winners=["blue"])

    def test_a_claimed_seat_is_not_given_away_after_a_crash(self):
        claimed, unclaimed = (self.book(open=True)["id"] for _ in range(2))
        ticket = self.server.post(f"/v1/matches/{claimed}/seats")
        self.server.crash()
        self.serve("game.yaml")
        self.server.post(f"/v1/matches/{claimed}/seats", status=409)
        self.server.post(f"/v1/matches/{unclaimed}/seats")
        self.assert_has(self.join(ticket["token"]).welcome, team="blue")

    def test_only_the_admin_gets_more_than_a_page_of_open_matches(self):
        client = self.connect()
        for _ in range(201):
            client.send("create", game="test")
        newest_first = [client.expect("created")["id"] for _ in range(201)][::-1]
        for admin, listed in ((False, newest_first[:200]), (True, newest_first)):
            answer = self.unchecked("GET", "/v1/matches", admin=admin).body
            self.assertEqual([match["id"] for match in answer["matches"]], listed)

    def test_nobody_can_take_over_the_seat_of_a_player_who_has_left(self):
        created = self.book(open=True)
        seats = f"/v1/matches/{created['id']}/seats"
        self.assertEqual([match["id"] for match in self.server.get("/v1/matches?open=true")["matches"]],
                         [created["id"]])
        red = self.join(created["seats"][0]["token"])
        blue = self.join(created["seats"][1]["token"], name="Bo")
        blue.close()
        red.until_status(lambda status: status["state"] == "playing" and not status["seats"][1]["connected"])
        self.server.post(seats, status=409)
        self.join(created["seats"][1]["token"], name="Newcomer")
        self.abort(created["id"])
        self.assertEqual([seat["name"] for seat in self.ended(created["id"])["seats"]], [None, "Bo"])

    def test_a_replaced_token_ends_its_connection(self):
        match_id, tokens, (red, _) = self.seated()
        new = self.server.post(f"/v1/matches/{match_id}/tokens", {"team": "red"}, admin=True)["token"]
        self.assertIn("replaced", red.rest()[-1]["reason"])
        stale = self.connect()
        stale.send("join", token=tokens[0])
        stale.expect("error")
        self.assert_has(self.join(new).welcome, team="red")

    def test_bad_bodies_name_their_cause(self):
        def seated(**keys):
            return {"game": "test", "seats": [{"team": "red", **keys}]}

        for body, cause in ((b"{", "line 1"), (b"[]", "map"), (b"", "game"), (b'{"game": "\xff"}', "0xff"),
                            (b'{"game": "a", "game": "b"}', "duplicate"), (b"[" * 5000, "depth"),
                            (b'{"game": "test", "seed": %s}' % (b"[" * 40 + b"]" * 40), "nests"),
                            ({"game": "tset"}, 'mean "test"'), ({"game": "test", "seed": 1.5}, "seed"),
                            ({"game": "test", "bot": {}}, 'mean "bots"'), ({"Game": "test"}, 'mean "game"'),
                            (seated(nmae="Ada"), 'mean "name"'), ({"game": "test", "seats": ["red"]}, "each"),
                            ({"game": "test", "admin_token": "sesame"}, "Bearer"),
                            (seated(name="a\nb"), "name"), (seated(parameters=[]), "parameters"),
                            (seated(parameters={"a": "x" * 5000}), "4096")):
            with self.subTest(cause):
                self.assertIn(cause, self.server.post("/v1/matches", body, 400, admin=True)["error"])
        self.assertEqual(self.unchecked("POST", "/v1/matches", headers={"Content-Length": 2**40}).status, 413)


class BackEnd(ApiTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff(), "--closed")

    def test_only_the_admin_creates_matches(self):
        self.book(401)
        refused = self.truetick("create", "test", "--server", self.server.address, status=2)
        self.assertIn("admin token", refused.stderr)
        self.create(admin_token=self.server.admin_token)

    def test_the_command_line_sends_the_admin_token_and_whole_seats(self):
        def create(token, seat, status):
            command = program(), "create", "test", "--seat", json.dumps(seat), "--server", self.server.address
            return self.finish(self.start("env", f"TRUETICK_ADMIN_TOKEN={token}", *command), status)

        self.assertIn("needs the admin token", create("", SEATS[0], 2).stderr)
        self.assertIn('mean "player"', create("", {"team": "red", "playr": "u1"}, 2).stderr)
        create(self.server.admin_token, SEATS[0], 0)
        self.assert_has(self.server.get("/v1/matches", admin=True)["matches"][0]["seats"][0], **SEATS[0])

    def test_ids_and_parameters_reach_the_replay_and_the_result_but_not_the_public(self):
        created = self.book(admin=True, seats=SEATS, level="field", seed=3)
        self.assertEqual([seat["player"] for seat in created["seats"]], ["u17", "u40"])
        public = [self.server.get("/v1/matches")]
        self.server.crash()
        self.serve("game.yaml")
        self.play_out(created)
        self.assertEqual(Replay(self.read(self.replay_of(created["id"]))).header["seats"], SEATS)
        self.assertEqual(self.ended(created["id"], admin=True)["seats"],
                         [{"name": None, "bot": None, "parameters": None, **seat} for seat in SEATS])
        public += [self.server.get("/v1/results"), self.ended(created["id"])]
        self.assertNotRegex(repr(public), "u17|deck")
        self.book(401, seats=SEATS)

    def test_a_repeated_request_gets_the_first_answer_even_after_a_crash(self):
        first = self.book(admin=True, key="queue 7", seats=SEATS)
        self.server.crash()
        self.serve("game.yaml", "--closed")
        self.assertEqual(self.book(200, admin=True, key="queue 7", seats=SEATS), first)
        self.assertEqual(len(self.server.get("/v1/matches")["matches"]), 1)
        self.play_out(first)
        self.assertEqual(self.book(200, admin=True, key="queue 7", seats=SEATS), first)
        self.assertNotEqual(self.book(admin=True, key="queue 8", seats=SEATS)["id"], first["id"])
