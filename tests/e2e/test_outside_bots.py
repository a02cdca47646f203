"""Programs that play over their standard streams, as in docs/bots.md."""
import json
import os
import shlex
import signal
import sys
from pathlib import Path

from support import docs, games
from support.program import program
from support.replay import COMMANDS, Replay
from support.server import ServerTest, wait_for

LIBRARY = docs.DOCS.parent / "proto/clients/python"
FOREVER = 2**31 - 1
PATIENT = "--bot-reserve-ms=100000"
HASTY = "--bot-step-ms=1", "--bot-reserve-ms=30"


def lines(*messages):
    return "".join(json.dumps(message) + "\n" for message in messages)


def done(step=FOREVER):
    return {"type": "next", "step": step}


def command(do, **keys):
    return {"type": "command", "do": do, **keys}


def say(*messages):
    """A shell command."""
    return "printf %s " + shlex.quote(lines(*messages))


def python(*arguments):
    return shlex.join([sys.executable, "-S", *map(str, arguments)])


def three_teams():
    game = games.standoff(teams=["red", "blue", "green"])
    game["levels"][0]["spawn"].append(games.spawn("soldier", "green", 30.5, 5.5))
    return game


class OutsideTest(ServerTest):
    def arguments(self, game, options, bots):
        game = game if isinstance(game, str) else self.write("game.yaml", game)
        seats = [f"--bot={team}=exec:{line}" for team, line in bots.items()]
        return "run", game, "--json", "--record=game.ttr", "--ticks=10", PATIENT, *seats, *options

    def run_bots(self, *options, game=None, **bots):
        """Returns the result, once its replay has verified."""
        played = self.truetick(*self.arguments(game or games.standoff(), options, bots))
        self.stderr, result = played.stderr, json.loads(played.stdout)
        self.assert_has(self.verify("game.ttr"), status="ok")
        self.replay = Replay(self.read("game.ttr"))
        self.assertEqual(self.replay.result["reason"], result["reason"])
        return result

    def heard(self, name="heard", kinds=None):
        messages = map(json.loads, self.read(name).splitlines())
        return [message for message in messages if not kinds or message["type"] in kinds]

    def recorded(self):
        return [(step, each["team"], each["do"]) for step, record in enumerate(self.replay.steps)
                for each in record[COMMANDS]]


class Play(OutsideTest):
    def test_the_bot_of_the_manual_plays(self):
        bot = python(self.write("bot.py", docs.example("bots.md", "sys.stdin")))
        game = games.standoff()
        game["levels"][0]["spawn"].append(games.spawn("soldier", "red", 10.5, 34.5))
        result = self.run_bots("--ticks=1000", game=game, red=bot, blue=bot)
        self.assert_has(result, winners=["red"], reason="eliminate")
        self.assertEqual([bot["failure"] for bot in result["bots"]], [None, None])
        self.assertEqual(sorted(self.stderr.splitlines()), ["[blue] win ['red']", "[red] win ['red']"])

    def test_the_example_bot_plays_without_msgpack_and_may_print(self):
        bot = python(LIBRARY / "bot.py")
        result = self.run_bots("--level=crossings", "--ticks=400", game="skirmish", red=bot)
        self.assert_has(result, reason="tick_limit")
        self.assertLessEqual({"gather", "train"}, {do for _, _, do in self.recorded()})
        self.assertEqual(self.stderr, "[red] unfinished\n")

    def test_the_library_gives_bytes_as_over_a_socket(self):
        source = (f"import sys; sys.path.append({str(LIBRARY)!r}); import truetick; me = truetick.Client()\n"
                  "for _ in me: me.next()\n"
                  "print(me.welcome['game']['units'][0]['look']['sprite'][:4], type(me.level['walls']))")
        self.run_bots(game="skirmish", red=python("-c", source))
        self.assertEqual(self.stderr, "[red] b'<svg' <class 'bytes'>\n")

    def test_it_hears_what_a_socket_client_hears(self):
        game = games.game(games.battle(seconds=6), fog=True)
        said = [{"type": "ping", "id": 7}, command("dance", id=1), command("move", id=2, to="there"),
                {"type": "chat", "text": "", "id": 3},
                command("attack_move", id=-4, units="all", to=[9000, 8000]),
                command("stop", id=5, units=[999]), *[command("stop", id=6, units=[1])] * 63,
                {"type": "chat", "text": "hé \"you\""}, done()]
        self.run_bots("--ticks=1000", game=game, red=say({"type": "join"}, *said) + "; cat >heard")
        self.serve(game)
        match_id, (red, blue) = self.create(seed=1)
        self.join(blue).release()
        client = self.open_stream(match_id)
        client.send("join", token=red)
        for message in said:
            client.send(message["type"], **message)
        expected = client.rest()
        expected[0]["match"] = ""
        self.assertEqual([message for message in self.heard() if message["type"] != "status"], expected)
        self.assertLess({"pong", "chat", "ack", "refused", "result"}, {each["type"] for each in expected})

    def test_timing_changes_neither_the_replay_nor_what_is_heard(self):
        turns = [[command("hold", units="all"), {"type": "chat", "text": "hello"}, done(0)], [done(3)],
                 [command("stop", units="all"), done()]]
        eager = say(*sum(turns, []))
        slow = "; ".join(f"sleep 0.02; {say(*turn)}" for turn in turns)
        outcomes = []
        for red, blue in ((eager, slow), (slow, eager)):
            self.run_bots(red=red + "; cat >heard", blue=blue)
            outcomes.append((self.read("game.ttr"), self.heard()))
        self.assertEqual(*outcomes)
        self.assertEqual(self.recorded(),
                         [(1, "red", "hold"), (1, "blue", "hold"), (5, "red", "stop"), (5, "blue", "stop")])

    def test_blanks_other_line_ends_and_a_byte_order_mark_change_nothing(self):
        text = "\ufeff" + lines(command("hold", units="all")) + "\n \t\n  " + lines(done())
        self.write("said", text.replace("\n", "\r\n").encode())
        self.assert_has(self.run_bots(red="cat said"), reason="tick_limit")
        self.assertEqual(self.recorded(), [(1, "red", "hold")])

    def test_bots_think_at_the_same_time(self):
        os.mkfifo(self.folder / "meeting")
        await_snapshot = "head -n 3 >/dev/null"
        result = self.run_bots(red=f"{await_snapshot}; cat meeting; {say(done())}",
                               blue=f"{await_snapshot}; : >meeting; {say(done())}")
        self.assert_has(result, reason="tick_limit")

    def test_it_says_ready_itself_and_hears_no_answer_of_a_command_file(self):
        self.write("commands", lines({"tick": 1, "team": "red", "do": "stop", "units": ["nobody"]}))
        bot = say(done(4), command("ready", id=9), command("resume"), done()) + "; cat >heard"
        result = self.run_bots("--commands=commands", game=games.standoff(stages={"lobby": 60}), red=bot)
        self.assertEqual([step for step, team, _ in self.recorded() if team == "red"], [6])
        self.assertEqual([each["id"] for each in self.heard(kinds=("ack", "refused"))], [9, 0])
        self.assertEqual([each["do"] for each in result["refused"]], ["stop"])

    def test_the_replay_keeps_no_command_line(self):
        seat = {"team": "blue", "name": "Ada", "bot": f"exec:KEY=secret; {say(done())}"}
        self.run_bots("--seat", json.dumps(seat), red=say(done()))
        self.assertEqual(self.replay.header["seats"],
                         [{"team": "red", "bot": "exec"}, {"team": "blue", "name": "Ada", "bot": "exec"}])


class Failures(OutsideTest):
    def assert_fails(self, red, reason, *options, **expected):
        result = self.run_bots(*options, red=red)
        self.assert_has(result, outcome="win", winners=["blue"], reason=reason)
        bot, = result["bots"]
        self.assert_has(bot["failure"], reason=reason, **expected)
        self.assertIn(f"the bot of red failed at step {bot['failure']['step']} ({reason})", self.stderr)
        return bot

    def test_a_crash(self):
        self.assert_fails("./lost", "bot_crash", step=0, exit_status=127)
        self.assert_fails("sh -c 'kill -KILL $$'; exit $?", "bot_crash", signal=signal.SIGKILL)
        self.assert_fails(say(done(2), command("stop", units="all")) + "; printf '{\"type'", "bot_crash",
                          step=3, exit_status=0)
        self.assertEqual(self.recorded(), [(4, "red", "forfeit")])

    def test_a_timeout(self):
        bot = self.assert_fails("sleep 600", "bot_timeout", *HASTY, step=0)
        self.assertEqual(bot["reserve_left_ms"], 0)
        self.assertGreaterEqual(bot["time_ms"], 31)
        self.assert_fails("yes >&2", "bot_timeout", *HASTY)

    def test_the_reserve_pays_for_overruns_and_no_more(self):
        line = f"sleep 0.05; {say(done())}"
        bot, = self.run_bots("--bot-step-ms=10", red=line)["bots"]
        self.assertAlmostEqual(bot["reserve_left_ms"], 100000 - (bot["longest_step_ms"] - 10), delta=1)
        self.assertLess(bot["reserve_left_ms"], 100000)
        result = self.run_bots("--bot-step-ms=100000", "--bot-reserve-ms=0", red=line)
        self.assert_has(result, reason="tick_limit")
        dawdler = "for n in $(seq 0 9); do sleep 0.02; echo '{\"type\": \"next\", \"step\": '$n}; done"
        self.assert_fails(dawdler, "bot_timeout", "--bot-step-ms=1", "--bot-reserve-ms=60")

    def test_bad_output(self):
        for line, quoted in ((r"printf 'hi \033[2J\377\n'", "hi ?[2J?"), ("echo [1]", "[1]"),
                             (r"printf 'a\000b\r\n'", "a?b"),
                             (say({"type": "next"}), '{"type": "next"}'), ("yes | tr -d '\\n'", "y" * 200),
                             ("yes ''", ""), ("yes [ | head -n 40 | tr -d '\\n'; echo", "[" * 40)):
            with self.subTest(line):
                self.assert_fails(line, "bot_bad_output", line=quoted)
                self.assertIn(f"it wrote: {quoted}\n", self.stderr)

    def test_the_usual_mistakes_are_told_with_their_way_out(self):
        for line, advice in (("echo hello", "all else to standard error"),
                             (say(done(2**40)), '"step" must be a whole number of 32 bits'),
                             (say({"do": "stop"}), 'has the "type"')):
            self.assertIn(advice, self.assert_fails(line, "bot_bad_output")["failure"]["detail"])
        for said, advice in (([done(0), done(0)], '"next" was for step 0'), ([done(0)], "flush")):
            bot = self.assert_fails(say(*said) + "; sleep 600", "bot_timeout", "--bot-step-ms=1",
                                    "--bot-reserve-ms=500", step=1)
            self.assertIn(advice, bot["failure"]["detail"])

    def test_a_bot_that_never_reads_is_given_up(self):
        crowd = [games.spawn("scout", "red", 120, 120, count=40000), games.spawn("post", "blue", 250, 250)]
        game = games.game(games.level(crowd, size=(256, 256)))
        played = self.truetick("run", self.write("game.yaml", game), "--json", "--bot-step-ms=1",
                               "--bot-reserve-ms=200", f"--bot=red=exec:{say(done())}; sleep 600")
        self.assert_has(json.loads(played.stdout), reason="bot_timeout")

    def test_the_others_play_on(self):
        result = self.run_bots(game=three_teams(), red=say(done(1)) + "; exit 3",
                               blue=say(done()) + "; cat >heard")
        self.assert_has(result, reason="tick_limit")
        self.assert_has(result["bots"][0]["failure"], reason="bot_crash", step=2, exit_status=3)
        self.assertEqual(self.stderr.count("it exited with status 3"), 1)
        statuses = self.heard(kinds=("status",))
        self.assertEqual([[seat["connected"] for seat in status["seats"]] for status in statuses],
                         [[True, True, False], [False, True, False]])

    def test_no_bot_or_client_can_claim_a_cause(self):
        result = self.run_bots(red=say(command("forfeit", cause="bot_crash"), done()))
        self.assert_has(result, reason="forfeit")
        self.serve(games.standoff())
        red, blue = self.start_match()
        red.command("forfeit", cause="bot_crash")
        for client in (red, blue):
            client.release()
        self.assert_has(red.until("result"), reason="forfeit")


class StandardError(OutsideTest):
    def test_it_is_marked_and_plain(self):
        line = r"printf 'a\tb\033[31m\r\n\000é\nlast' >&2; " + say(done())
        self.run_bots("--seat=red", game=games.standoff(teams=games.TWO_RED_SEATS), red=line)
        self.assertEqual(self.stderr, "[red/1] a b?[31m\n[red/1] ?é\n[red/1] last\n")

    def test_of_a_flood_the_start_and_the_end_are_kept(self):
        self.run_bots(red="{ echo first; head -c 9000000 /dev/zero | tr '\\0' .; echo; echo last; } >&2")
        self.assertRegex(self.stderr, r"(?s)^\[red\] first\n.* bytes are left out here.*\[red\] last\n")
        self.assertLess(len(self.stderr), 4_500_000)


class Processes(OutsideTest):
    # A child that ignores signals, an orphan, and an orphan in a session of its own. Each notes its id.
    FAMILY = ("trap '' INT TERM HUP; echo $$ >>ids; note='echo $$ >>ids; exec sleep 600'; "
              'sh -c "$note" & (sh -c "$note" &); (setsid sh -c "$note" &); '
              "until [ $(wc -l <ids) = 4 ]; do sleep 0.01; done; : >started; ")

    def survivors(self):
        ids = self.read("ids").split()
        self.assertEqual(len(ids), 4)
        return [pid for pid in ids if Path("/proc", pid.decode()).exists()]

    def test_none_outlives_the_match(self):
        for ending in (f"{say(done())}; cat >heard", f"{say(done())}; wait", "exit 1", "echo hello; wait"):
            with self.subTest(ending):
                self.write("ids", "")
                self.run_bots(red=self.FAMILY + ending)
                self.assertEqual(self.survivors(), [])

    def test_none_outlives_a_signal(self):
        for how in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(how):
                self.write("ids", "")
                (self.folder / "started").unlink(missing_ok=True)
                bots = {"red": self.FAMILY + "wait", "blue": "sleep 600"}
                arguments = self.arguments(games.standoff(), (), bots)
                run = self.start("env", "--default-signal", program(), *arguments)
                wait_for((self.folder / "started").exists, "the bot's children")
                self.assertEqual(len(self.survivors()), 4)
                run.send_signal(how)
                self.finish(run, status=-how)
                wait_for(lambda: not self.survivors(), "the bot's children to end")


class Refusals(OutsideTest):
    BOT = "exec:touch ran"

    def tearDown(self):
        self.assertFalse((self.folder / "ran").exists())

    def test_a_server_starts_no_program(self):
        self.serve(games.standoff())
        for keys in ({"bots": {"red": self.BOT}}, {"seats": [{"team": "red", "bot": self.BOT}]}):
            refusal = self.server.post("/v1/matches", {"game": "test", **keys}, status=400, admin=True)
            self.assertIn("truetick run", refusal["error"])
            client = self.connect()
            client.send("create", game="test", **keys)
            self.assertIn("truetick run", client.expect("error")["reason"])
        address = f"--server=127.0.0.1:{self.server.port}"
        for arguments in (("serve", ".", "--listen=127.0.0.1:0", "--data=other", f"--bot=red={self.BOT}"),
                          ("create", "test", address, f"--bot=red={self.BOT}"),
                          ("bot", self.BOT, address, "--token=none")):
            self.assertIn("truetick run", self.truetick(*arguments, status=(1, 2)).stderr)

    def test_a_replay_starts_no_program(self):
        self.run_bots(red=say(done()))
        self.replay.header["seats"][0]["bot"] = self.BOT
        self.assert_has(self.verify(self.write("forged.ttr", self.replay.to_bytes())), status="ok")

    def test_bad_usage_starts_none(self):
        self.write("game.yaml", games.standoff(teams=["red", {"name": "blue", "seats": 0}]))
        for option, cause in (("--bot=red=exec: ", "needs a command"), ("--bot=blue=exec:true", "no seats"),
                              ("--bot=pink=exec:true", "pink"), ("--bot-step-ms=0", "--bot-step-ms"),
                              ("--bot=blue=python3 bot.py", 'put "exec:" before it'),
                              ("--commands=lost", "lost")):
            self.assertIn(cause, self.truetick("run", ".", f"--bot=red={self.BOT}", option, status=2).stderr)
