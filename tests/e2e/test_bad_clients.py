"""Clients that send nonsense or do not read. They must harm nobody else."""
import contextlib
from pathlib import Path

import msgpack

from support import games
from support.client import MAGIC
from support.server import ServerTest, wait_for


def nested(depth):
    """A `create` that is this many maps and lists deep."""
    return b"\x83" + b"".join(map(msgpack.packb, ("type", "create", "game", "test", "x"))) \
        + b"\x91" * (depth - 1) + b"\x00"


class BadMessages(ServerTest):
    def setUp(self):
        super().setUp()
        self.serve(games.standoff())
        self.bystander, other = self.start_match()
        other.release()

    def assert_error(self, client, data):
        # The server may close before a long message is all sent, and closing on unread bytes is a reset.
        with contextlib.suppress(ConnectionError):
            client.socket.sendall(data)
        self.assertRegex(client.expect("error")["reason"], r"\w+")
        with contextlib.suppress(ConnectionResetError):
            self.assertIsNone(client.receive())
        self.bystander.command("stop", units="all")
        self.bystander.advance()
        self.assert_has(self.bystander.answers.pop(), type="ack", tick=self.bystander.match["tick"])

    def test_a_wrong_greeting(self):
        no_greeting = msgpack.packb({"type": "create", "game": "test"})
        for greeting in (b"truetick", b"TRUETICX", bytes(8), no_greeting):
            with self.subTest(greeting):
                self.assert_error(self.connect(greeting=b""), greeting)

    def test_garbage_before_and_after_joining(self):
        values = [None, 7, "join", [], {}, {"type": 1}, {"type": "dance"}, {1: 2}, b"\x80"]
        # Besides those: the one unused byte, and lists, maps and strings that claim 4 GiB.
        claims = [bytes([kind]) + b"\xff" * 4 for kind in (0xDD, 0xDF, 0xDB, 0xC6)]
        for data in [b"\xc1", *claims, *map(msgpack.packb, values)]:
            with self.subTest(data):
                self.assert_error(self.connect(), data)
                self.assert_error(self.join(self.create()[1][0]), data)

    def test_bad_requests(self):
        _, (token, _) = self.create()
        wrong_token = token[:-1] + ("1" if token[-1] == "0" else "0")
        creates = [{"game": None}, {"game": "chess"}, {"game": "game.yaml"}, {"game": "skirmish"},
                   {"level": "moon"}, {"seed": -1}, {"seed": 2**53}, {"seed": "1"}, {"bots": ["rush"]},
                   {"bots": {"green": "rush"}}, {"bots": {"red": "genius"}}, {"game": "地" * 300},
                   {"game": "a" + "地" * 300}, {"game": "aa" + "地" * 300}]
        joins = [{"token": None}, {"token": ""}, {"token": wrong_token}, {"token": token[:-1]},
                 {"token": token + "\0"}, {"encoding": "morse"}]
        requests = [{"type": "create", "game": "test", **change} for change in creates]
        requests += [{"type": "join", "token": token, **change} for change in joins]
        requests += [{"type": "command", "do": "surrender"}, {"type": "next", "step": 0}]
        for request in requests:
            with self.subTest(str(request)[:80]):
                self.assert_error(self.connect(), msgpack.packb(request))

    def test_an_error_about_text_that_is_not_utf_8_can_still_be_decoded(self):
        for request in ({"type": b"\xff"}, {"type": "create", "game": b"caf\xe9"}):
            with self.subTest(request):
                self.assert_error(self.connect(), msgpack.packb(request, use_bin_type=False))

    def test_create_and_join_after_joining(self):
        _, tokens = self.create()
        for request in ({"type": "create", "game": "test"}, {"type": "join", "token": tokens[1]}):
            self.assert_error(self.join(tokens[0]), msgpack.packb(request))

    def test_the_size_limits(self):
        def padded(size, **message):
            overhead = len(msgpack.packb({**message, "padding": bytes(size)})) - size
            return msgpack.packb({**message, "padding": bytes(size - overhead)})

        client = self.connect()
        client.socket.sendall(padded(4096, type="create", game="test"))
        token = client.expect("created")["seats"][0]["token"]
        self.assert_error(client, padded(4097, type="create", game="test"))
        client = self.join(token)
        client.socket.sendall(padded(2**20, type="command", do="dance"))
        client.expect("refused")
        self.assert_error(client, padded(2**20 + 1, type="command", do="dance"))

    def test_the_nesting_limit(self):
        client = self.connect()
        client.socket.sendall(nested(32))
        client.expect("created")
        self.assert_error(client, nested(33))
        self.assert_error(self.join(self.create()[1][0]), b"\x91" * 100_000 + b"\x00")

    def test_messages_may_arrive_a_byte_at_a_time_or_together(self):
        create = msgpack.packb({"type": "create", "game": "test"})
        client = self.connect(greeting=b"")
        for byte in MAGIC + create:
            client.socket.sendall(bytes([byte]))
            self.bystander.advance()  # lets the server read that byte alone
        client.socket.sendall(create * 2)
        self.assertEqual(len({client.expect("created")["id"] for _ in range(3)}), 3)


class SlowReader(ServerTest):
    """Red watches a marching crowd, and does not read. Blue sees nothing, and keeps the match going."""

    CROWD = 2000

    def fall_behind(self, **limits):
        spawns = [games.spawn("walker", "red", 60, 60, count=self.CROWD, spacing=2),
                  games.spawn("post", "blue", 1.5, 254.5)]
        units = {**games.UNITS, "walker": {"health": 1, "speed": 1}}
        self.serve(games.game(games.level(spawns, size=(256, 256)), units=units, fog=True), **limits)
        _, self.tokens = self.create()
        red = self.connect(receive_buffer=1 << 16).join(self.tokens[0])
        blue = self.join(self.tokens[1])
        red.command("move", units="all", to=[250 * games.SCALE, 250 * games.SCALE])
        red.release()
        # The kernel's buffer fills before the server's. A moving unit takes over 12 bytes a step.
        kernel_buffer = int(Path("/proc/sys/net/ipv4/tcp_wmem").read_text().split()[2])
        for step in range(1, (kernel_buffer + 2**20) // (12 * self.CROWD)):
            blue.advance()
            self.assert_has(blue.match, step=step)
        return red, blue

    def test_it_skips_to_a_keyframe_and_loses_no_answer(self):
        red, blue = self.fall_behind()
        behind = blue.match["step"]
        red.command("stop", units="all", id=9)
        steps = [0]
        while len(steps) == 1 or not red.keyframe:
            blue.advance()
            red.until("snapshot")
            steps.append(red.match["step"])
        self.assertEqual(steps[:-1], list(range(len(steps) - 1)))
        self.assertLess(steps[-2], behind)
        self.assertGreaterEqual(steps[-1], behind)
        blue.advance()
        red.until_step(blue.match["step"])
        self.assertEqual([(answer["type"], answer["id"]) for answer in red.answers], [("ack", 0), ("ack", 9)])
        self.assertEqual(red.state, self.join(self.tokens[0]).state)

    def test_it_is_dropped_in_the_end(self):
        red, blue = self.fall_behind(stall_s=1)

        def dropped():
            blue.advance()
            try:
                red.release()  # a write notices the close without reading anything
            except ConnectionError:
                return True
            return False

        wait_for(dropped, "the slow reader to be dropped")
        self.assertEqual(self.server.metric('refusals_total{what="slow_reader"}'), 1)
        blue.command("surrender")
        blue.release()
        self.assert_has(blue.until("result"), winners=["red"])
