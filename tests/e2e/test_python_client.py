"""The library in proto/clients/python, and its examples."""
import contextlib
import socket
import sys
import unittest
from unittest import mock

import msgpack

from support import docs, games
from support.replay import COMMANDS, Replay
from support.server import ServerTest

LIBRARY = docs.DOCS.parent / "proto/clients/python"
sys.path.insert(0, str(LIBRARY))
import truetick  # noqa: E402


def until(client, kind):
    return next(message for message in client if message["type"] == kind)


def play_out(client):
    """Yields each message."""
    client.next()
    for message in client:
        yield message
        if message["type"] == "snapshot":
            client.next()


class PythonClientTest(ServerTest):
    def client(self, *token, **options):
        return self.keep(truetick.Client("127.0.0.1", self.server.port, *token, **options))

    def seat_red(self, **options):
        """Blue is a client of the tests' own, and holds nothing up. Returns red's token, and both clients."""
        self.created = truetick.create_match("127.0.0.1", self.server.port, "test")
        red_token, blue_token = (seat["token"] for seat in self.created["seats"])
        red, blue = self.client(red_token, **options), self.join(blue_token)
        blue.release()
        until(red, "snapshot")
        return red_token, red, blue


class OwnRules(PythonClientTest):
    def test_arguments_fields_events_and_an_error(self):
        self.serve(str(docs.DOCS.parent / "tests/workshop"))
        created = truetick.create_match("127.0.0.1", self.server.port, "workshop", bots={"blue": "turtle"})
        red = self.client(created["seats"][0]["token"])
        until(red, "snapshot")
        ada, bob = sorted(red.entities.values(), key=lambda row: row["name"])
        self.assertEqual((ada["mana"], bob["mana"], "secret" in ada), (2.5 * games.SCALE, 0, False))
        self.assert_has(red.welcome["game"]["commands"][0], name="blink", key="a", ready_at="blink_at")

        red.command("tame", units=[ada["id"]], args={"pet": bob["id"]})
        red.command("wish", args={"gift": "frog", "patron": "blue", "count": 3, "power": -320, "loud": True,
                                  "again": 99, "at": [512, 768]})
        red.next()
        until(red, "snapshot")
        self.assert_has(ada, pet=bob["id"], mana=-320)
        self.assert_has(red.match, gift="frog", patron="blue", loud=1)
        self.assert_has(red.events[0], kind="wished", team="blue", amount=3, x=512, y=768, entity=0)

        red.command("fumble")
        list(play_out(red))
        self.assert_has(red.result["error"], file="rules.lua", line=38)


class Play(PythonClientTest):
    def test_its_entities_are_those_of_the_replay_on_every_tick(self):
        self.serve(games.game(games.battle(seconds=12)))
        _, red, _ = self.seat_red()
        order = red.command("attack_move", units="all", to=[36 * games.SCALE, 32 * games.SCALE])
        seen, answers, events = {}, [], []
        for message in play_out(red):
            if message["type"] == "snapshot":
                seen[red.match["tick"]] = sorted((each["team"], each["type"], each["health"], each["x"])
                                                 for each in red.entities.values())
                events += red.events
            elif message["type"] in ("ack", "refused"):
                answers.append((message["type"], message["id"]))
        self.assertEqual(answers, [("ack", order)])
        self.assertEqual(len(seen), red.result["ticks"])
        for line in self.dump(self.replay_of(self.created["id"]))[1:]:
            recorded = sorted((each["team"], each["type"], each["health"], round(each["x"] * games.SCALE))
                              for each in line["entities"])
            self.assertEqual(seen[line["tick"]], recorded)
        self.assert_has(next(event for event in events if event["kind"] == "death"), weapon=None, amount=0)

    def test_it_chats_pings_and_watches(self):
        self.serve(games.standoff())
        _, red, _ = self.seat_red(name="Ada")
        spectator = self.client(match=self.created["id"])
        self.assert_has(until(spectator, "welcome"), team=None)
        red.chat("hé")
        self.assert_has(until(spectator, "chat"), name="Ada", text="hé")
        self.assertEqual([seat["connected"] for seat in spectator.status["seats"]], [True, True])
        self.assertEqual(red.ping(), until(red, "pong")["id"])

    def test_a_refusal_is_raised(self):
        self.serve(games.standoff())
        with self.assertRaisesRegex(truetick.Refused, "chess"):
            truetick.create_match("127.0.0.1", self.server.port, "chess")
        token, red, _ = self.seat_red()
        self.client(token)
        with self.assertRaises(truetick.Refused):
            until(red, "reconnecting")
        self.assertEqual(red.command("stop", units="all"), 0)


class Reconnection(PythonClientTest):
    def test_it_is_back_in_its_seat_after_a_crash(self):
        self.serve(games.standoff())
        _, red, _ = self.seat_red()
        self.server.crash()
        until(red, "reconnecting")
        self.assertEqual(red.command("surrender"), 0)
        self.serve("game.yaml", port=self.server.port)
        self.join(self.created["seats"][1]["token"]).release()
        self.assertTrue(until(red, "snapshot")["keyframe"])
        self.assertEqual([entity["name"] for entity in red.entities.values()], ["ada", "bob"])
        red.command("surrender")
        self.assert_has(list(play_out(red))[-1], type="result", winners=["blue"])

    def test_its_patience_ends(self):
        self.serve(games.standoff())
        _, red, _ = self.seat_red(patience_s=0.2)
        self.server.crash()
        until(red, "reconnecting")
        with self.assertRaises(ConnectionRefusedError):
            list(red)


class Silence(unittest.TestCase):
    @mock.patch("truetick.line.CHECK_S", 0.05)
    def test_a_silent_line_is_pinged_and_then_given_up(self):
        with (socket.create_server(("127.0.0.1", 0)) as listener,
              truetick.Client(*listener.getsockname(), "token") as client,
              contextlib.closing(listener.accept()[0]) as link, link.makefile("rb") as heard):
            link.sendall(msgpack.packb({"type": "welcome", "protocol": 1}))
            self.assertEqual(until(client, "reconnecting")["reason"], "the server does not answer")
            self.assertIn(msgpack.packb({"type": "ping"}), heard.read())


@mock.patch.dict("os.environ", PYTHONPATH=str(LIBRARY))
class Examples(ServerTest):
    def test_the_bot_builds_an_army_and_beats_an_idle_player(self):
        self.serve("skirmish")
        match_id, (red, blue) = self.create("skirmish", level="crossings", seed=1)
        bot = self.start(sys.executable, LIBRARY / "bot.py", "127.0.0.1", self.server.port, red)
        idler = self.join(blue)
        idler.release()
        self.assert_has(idler.until("result"), winners=["red"], reason="eliminate")
        self.assertEqual(self.finish(bot).stdout, "win red\n")
        self.assertIn("rifleman", {entity["type"] for entity in self.last_entities(match_id)})

    def last_entities(self, match_id):
        ticks = self.ended(match_id)["result"]["ticks"]
        return self.dump(self.replay_of(match_id), "--tick", ticks)[0]["entities"]

    def test_the_example_of_the_manual_plays(self):
        self.serve("skirmish")
        source = docs.example("client.md", "from truetick").replace("7777", str(self.server.port))
        played = self.finish(self.start(sys.executable, self.write("example.py", source)))
        self.assertEqual(played.stdout, "win ['blue']\n")
        steps = Replay(self.read(self.results()[0]["replay"])).steps
        self.assertIn("red", {command["team"] for step in steps for command in step[COMMANDS]})
