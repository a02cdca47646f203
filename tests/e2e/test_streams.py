"""WebSockets, chat and spectators."""
import base64
import copy
import http.client
import select
import sys

from support import docs, games
from support.server import ServerTest, wait_for


class WebSockets(ServerTest):
    def test_json_and_both_encodings_show_the_same_as_tcp(self):
        self.serve(games.game(games.battle(seconds=6), teams=[{"name": "red", "seats": 5}, "blue"], fog=True))
        match_id, tokens = self.create(bots={"blue": "rush"})
        ways = [(text, encoding) for text in (True, False) for encoding in ("plain", "packed")]
        streams = [self.open_stream(match_id, text=text).join(token, encoding=encoding)
                   for token, (text, encoding) in zip(tokens, ways)]
        plain = self.join(tokens[-1])
        self.assertEqual(base64.b64decode(streams[0].level["walls"]), plain.level["walls"])
        streams[0].command("attack_move", units="all", to=[6784, 8320], id=3)
        for client in (*streams, plain):
            client.release()
        while plain.match["stage"] != "over":
            for client in (*streams, plain):
                client.until("snapshot")
            self.assertEqual([stream.state for stream in streams], [plain.state] * 4)
        self.assert_has(streams[0].answers[0], type="ack", id=3)
        result = plain.expect("result")
        for stream in streams:
            self.assertEqual((stream.rest(), stream.close_code), ([result], 1000))
        self.assertEqual([stream.opcodes for stream in streams],
                         [{"TEXT"}, {"TEXT", "BINARY"}, {"BINARY"}, {"BINARY"}])

    def test_fragments_pings_and_a_close(self):
        self.serve(games.standoff())
        match_id, tokens = self.create()
        stream, blue = self.open_stream(match_id).join(tokens[0]), self.join(tokens[1])
        stream.until_state("playing")
        stream.protocol.send_text(b'{"type": "pi', fin=False)
        stream.protocol.send_ping(b"hello")
        stream.protocol.send_continuation(b'ng", "id": 8}', fin=True)
        stream.flush()
        self.assertEqual(stream.next_event().data, b"hello")
        self.assertEqual(stream.expect("pong")["id"], 8)
        stream.protocol.send_close(1000)
        stream.flush()
        self.assertEqual((stream.rest(), stream.close_code), ([], 1000))
        blue.until_status(lambda status: not status["seats"][0]["connected"])

    def test_frames_may_be_cut_anywhere_and_have_any_length(self):
        self.serve(games.standoff())
        match_id, tokens = self.create()
        stream = self.open_stream(match_id).join(tokens[0])
        for padding in (0, 200, 70000):
            stream.protocol.send_text(b'{"type": "ping",' + b" " * padding, fin=False)
            stream.protocol.send_continuation(b'"id": 8}', fin=True)
            first, second = stream.protocol.data_to_send()
            for piece in (first[:1], first[1:3], first[3:-1], first[-1:], second + first[:1], first[1:],
                          second):
                stream.socket.sendall(piece)
                self.server.get("/healthz")  # so that the server is likely to read each piece by itself
            self.assertEqual([stream.until("pong")["id"] for _ in range(2)], [8, 8])

    def test_the_stream_ends_only_once_the_client_has_answered_the_close(self):
        self.serve(games.standoff())
        stream = self.open_stream("0" * 16)
        stream.send("join")
        self.assertEqual([message["type"] for message in iter(stream.receive, None)], ["error"])
        self.server.get("/healthz")  # by now the server has done all that it would
        self.assertEqual(select.select([stream.socket], [], [], 0)[0], [])
        stream.flush()
        self.assertEqual(stream.socket.recv(1), b"")

    def test_bad_first_messages(self):
        self.serve(games.standoff())
        (match_id, _), (_, (foreign_token, _)) = self.create(), self.create()
        for text, cause in ((b"{", "JSON"), (b" " * 5000, "too large"), (b'{"type": "ping"}', "join"),
                            (b'{"type": "join", "token": "%s"}' % foreign_token.encode(), "token")):
            stream = self.open_stream(match_id)
            stream.protocol.send_text(text)
            stream.flush()
            self.assertIn(cause, stream.rest()[-1]["reason"])
            self.assertEqual(stream.close_code, 1008)

    def test_a_kept_alive_connection_reaches_a_match_on_any_loop(self):
        self.serve(games.standoff(), "--loops", 4)
        for match_id, tokens in [self.create() for _ in range(4)]:
            link = http.client.HTTPConnection("127.0.0.1", self.server.port)
            link.request("GET", "/healthz")
            link.getresponse().read()
            stream = self.open_stream(match_id, over=link.sock).join(tokens[0])
            self.assert_has(stream.welcome, match=match_id)

    def test_the_documented_client_plays_a_match(self):
        self.serve("skirmish")
        source = docs.example("protocol.md", "websockets.connect").replace("7777", str(self.server.port))
        self.assertEqual(self.finish(self.start(sys.executable, self.write("example.py", source))).stdout,
                         "win ['blue']\n")


class Chat(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff(teams=games.TWO_RED_SEATS, fog=True))
        match_id, tokens = self.create()
        self.red, self.mate, self.blue = (self.join(token, name=name) for token, name in zip(tokens, "ABC"))
        self.spectator = self.connect()
        self.spectator.send("join", match=match_id)
        self.spectator.until("countdown")

    def test_a_line_to_the_team_reaches_no_other(self):
        self.red.send("chat", text="<b>left</b> 地", to="team")
        self.red.send("chat", text="gl")
        for client in (self.red, self.mate):
            self.assert_has(client.expect("chat"), team="red", seat=0, name="A", to="team",
                            text="<b>left</b> 地")
        for client in (self.red, self.mate, self.blue, self.spectator):
            self.assert_has(client.expect("chat"), to="all", text="gl")

    def test_what_is_refused(self):
        for line in ({"text": ""}, {"text": "x" * 501}, {"text": "\x1b[2J"}, {"text": "x", "to": "blue"}, {}):
            self.red.send("chat", id=4, **line)
            self.assert_has(self.red.expect("refused"), id=4)
        for _ in range(100):
            self.red.send("chat", text="spam")
        self.assertIn("too fast", self.red.until("refused")["reason"])
        self.spectator.send("chat", text="he is in the north")
        self.spectator.command("pause", id=6)
        self.assertEqual([self.spectator.until("refused")["id"] for _ in range(2)], [0, 6])


class Spectators(ServerTest):
    def watch(self, match_id, **keys):
        spectator = self.open_stream(match_id)
        spectator.send("join", **keys)
        self.assert_has(spectator.expect("welcome"), team=None)
        return spectator

    def settle(self, spectator):
        """Reads all that the server has for it so far."""
        spectator.send("ping")
        spectator.until("pong")

    def test_a_large_gallery_gets_every_step_in_fewer_sends(self):
        self.serve(games.standoff(tick_rate=40), lockstep=False, spectator_sends_per_s=20)
        match_id = self.seated()[0]
        spectator, _ = self.watch(match_id), self.watch(match_id)
        spectator.until("snapshot")
        first, reads = spectator.match["step"], 0
        for step in range(first + 1, first + 25):
            reads += not spectator.events
            spectator.until("snapshot")
            self.assert_has(spectator.match, step=step)
        self.assertLessEqual(reads, 12)  # four steps in each; a busy machine only makes for fewer

    def test_without_fog_or_without_players_a_match_is_watched_live(self):
        self.serve(games.standoff(), self.write("fog.yaml", games.standoff(name="fog", fog=True)),
                   lockstep=False)
        for match_id in (self.seated()[0], self.create("fog", bots={"red": "turtle", "blue": "turtle"})[0]):
            spectator = self.watch(match_id)
            self.assertNotIn("delay", spectator.welcome)
            spectator.until("snapshot")
            self.assertEqual(len(spectator.entities), 2)

    def test_under_fog_it_is_two_minutes_by_default(self):
        self.serve(games.standoff(fog=True))
        match_id, _, (red, blue) = self.seated()
        spectator = self.watch(match_id)
        self.assert_has(spectator.welcome, delay=2400)
        blue.release()
        red.advance(2399)
        self.settle(spectator)
        self.assertEqual(spectator.state, {})

    def test_a_spectator_sees_what_a_caster_saw_earlier_and_to_the_end(self):
        self.serve(games.game(games.shootout("red", "first"), games.battle(seconds=14), fog=True),
                   spectator_delay_s=2)
        match_id, tokens = self.create(bots={"blue": "rush"})
        token = self.server.post(f"/v1/matches/{match_id}/tokens", {"caster": True}, admin=True)["token"]
        caster, early = self.watch(match_id, token=token), self.watch(match_id, encoding="packed")
        red = self.join(tokens[0])
        red.advance(25)
        self.assertEqual([early.expect("countdown")["seconds"] for _ in range(2)], [2, 1])
        live, late = {}, None
        while red.match["stage"] != "over":
            red.advance()
            late = late or (red.match["step"] == 255 and self.watch(match_id))
            if red.match["step"] == 270:
                for spectator in (early, late):
                    self.settle(spectator)
                    self.assertLessEqual(spectator.match["step"] if spectator.state else 0, 230)
        while caster.receive()["type"] != "result":
            live[caster.match["step"] if caster.state else -1] = copy.deepcopy(caster.state)
        result = red.until("result")
        for spectator in (early, late):
            while (message := spectator.receive())["type"] != "result":
                if message["type"] == "snapshot":
                    self.assertEqual(spectator.state, live[spectator.match["step"]])
            self.assertEqual((message, spectator.match["stage"]), (result, "over"))

    def test_a_pause_does_not_let_it_catch_up(self):
        self.serve(games.standoff(fog=True), spectator_delay_s=1)
        match_id, _, (red, blue) = self.seated()
        spectator = self.watch(match_id)
        blue.release()
        red.advance(50)
        red.command("pause")

        def has_reached_its_limit():
            red.advance()
            self.settle(spectator)
            return spectator.state and spectator.match["tick"] >= red.match["tick"] - 20

        wait_for(has_reached_its_limit, "the replay to be read back")
        for _ in range(60):
            has_reached_its_limit()
        self.assertEqual((red.match["stage"], spectator.match["tick"]), ("pause", red.match["tick"] - 20))

    def test_their_number_is_limited(self):
        self.serve(games.standoff(), spectators=1)
        match_id, _ = self.create()
        self.watch(match_id)
        second = self.open_stream(match_id)
        second.send("join")
        self.assertIn("spectators", second.expect("error")["reason"])
