"""Recorded commands under changed rules: `verify --outcome` and `replay update`."""
import copy
import resource
import signal
import subprocess

from support import games
from support.program import TIMEOUT, ProgramTest, program
from support.replay import Replay

RED_IDS = [f"red/soldier/{birth}" for birth in (1, 2, 3)]


def raid(reds=3, **keys):
    """Red wins each of two levels, if it is sent."""
    spawns = [games.spawn("soldier", "red", 5, 8, count=reds), games.spawn("soldier", "blue", 30, 8)]
    level = games.level(spawns, victory=["eliminate", {"time_limit": 40}])
    return copy.deepcopy(games.game(level, level | {"name": "second"}, **{"stages": {"outro": 1}} | keys))


def orders(level_run):
    order = {"level_run": level_run, "team": "red"}
    return [order | {"tick": 1, "do": "attack_move", "units": RED_IDS, "to": [30, 8]},
            order | {"tick": 2, "do": "attack_move", "units": RED_IDS[2:], "to": [30, 8]},
            order | {"tick": 30, "do": "pause"}, order | {"tick": 30, "delay": 5, "do": "resume"}]


class Recorded(ProgramTest):
    def setUp(self):
        super().setUp()
        self.result = self.play(raid(), "--record", "raid.ttr", commands=orders(1) + orders(2))
        self.assertEqual([level["winners"] for level in self.result["levels"]], [["red"]] * 2)
        self.assertEqual(self.result["refused"], [])

    def edited(self, game):
        return ("--game", self.write("edited.yaml", game))

    def with_a_broken_script(self):
        self.write("a.lua", 'level:after(0.1, function() error("oops") end)')
        return self.edited(raid(scripts="a.lua"))


class Outcome(Recorded):
    def outcome(self, game, status=0):
        return self.verify("raid.ttr", "--outcome", *self.edited(game), status=status)

    def test_under_the_same_rules_nothing_is_lost(self):
        self.assert_has(self.verify("raid.ttr", "--outcome"), status="ok", ticks=self.result["ticks"],
                        skipped_commands=0, dropped_units=0, winner_changed=False)

    def test_commands_keep_their_ticks_when_levels_and_stages_last_longer_or_shorter(self):
        for speed, stages in ((2, {"outro": 1}), (9, {}), (3, {"lobby": 1, "intro": 2, "outro": 3}),
                              (3, {"outro": 0})):
            game = raid(stages=stages)
            game["units"]["soldier"]["speed"] = speed
            played = self.play(game, commands=orders(1) + orders(2))
            with self.subTest(speed=speed, stages=stages):
                self.assert_has(self.outcome(game), status="ok", ticks=played["ticks"], skipped_commands=0)
                self.verify("raid.ttr", *self.edited(game), status=1)

    def test_missing_units_drop_out_and_refused_commands_are_counted(self):
        self.assert_has(self.outcome(raid(reds=2)), status="ok", dropped_units=2, skipped_commands=2)
        self.assert_has(self.outcome(raid(pause={"count": 0})), status="ok", skipped_commands=4)
        said = self.truetick("verify", "raid.ttr", "--outcome", *self.edited(raid(reds=2))).stdout
        self.assertIn("skipped 2 commands, and dropped 2 missing units", said)

    def test_a_unit_that_appears_in_the_tick_of_its_order_is_not_missing(self):
        game = games.game(games.level([games.spawn("scout", "red", 5, 5, after=1, name="late")], victory=[]))
        order = {"tick": 20, "team": "red", "do": "move", "units": ["late"], "to": [9, 9]}
        self.assertEqual(self.play(game, "--ticks", 30, "--record", "raid.ttr", commands=[order])["refused"],
                         [])
        self.assert_has(self.outcome(game), ticks=30, dropped_units=0, skipped_commands=0)

    def test_another_winner_on_any_level_fails(self):
        game = raid()
        game["levels"][0]["spawn"] = [*game["levels"][0]["spawn"],
                                      games.spawn("soldier", "blue", 30, 12, count=9)]
        self.assert_has(self.outcome(game, status=1), status="diverged", level_run=1, winner_changed=True,
                        tick=self.result["levels"][0]["ticks"], differences=[
                            {"entity": "result", "field": "winners", "recorded": ["red"], "rerun": ["blue"]}])

    def test_a_level_that_is_no_longer_played_fails(self):
        game = raid()
        game["levels"] = game["levels"][:1]
        report = self.outcome(game, status=1)
        self.assert_has(report, level="second", level_run=2, winner_changed=True)
        self.assert_has(report["rerun_end"], outcome="unplayed", winners=[])

    def test_a_cut_replay_claims_no_agreement_and_excuses_no_script(self):
        self.write("cut.ttr", self.read("raid.ttr")[:-99])
        options = ("verify", "cut.ttr", "--outcome", "--allow-incomplete")
        self.assertIn("no winners to compare", self.truetick(*options).stdout)
        failed = self.truetick(*options, *self.with_a_broken_script(), status=1)
        self.assertIn("its scripts fail", failed.stdout)

    def test_a_match_that_a_server_stopped_excuses_no_script(self):
        self.play(raid(), "--ticks", 9, "--record", "raid.ttr")
        replay = Replay(self.read("raid.ttr"))
        for outcome in (replay.result, *replay.result["levels"]):
            outcome.update(outcome="aborted", reason="server_stopped")
        self.write("raid.ttr", replay.to_bytes())
        self.outcome(raid())
        report = self.verify("raid.ttr", "--outcome", *self.with_a_broken_script(), status=1)
        self.assert_has(report["differences"][0], recorded="server_stopped", rerun="script_error")

    def test_a_level_that_no_longer_ends_is_given_an_hour(self):
        game = raid(tick_rate=1)
        game["levels"][0]["victory"] = []
        report = self.outcome(game, status=1)
        self.assert_has(report["rerun_end"], outcome="unfinished")
        self.assert_has(report, ticks=self.result["levels"][0]["ticks"] + 3600)


class Update(Recorded):
    def update(self, *options, status=0):
        return self.truetick("replay", "update", "raid.ttr", *options, status=status).stdout

    def assert_left_alone(self, before):
        self.assertEqual(self.read("raid.ttr"), before)
        self.assertEqual([path.name for path in self.folder.glob(".*")], [])

    def test_it_records_what_playing_the_commands_afresh_would(self):
        game = raid()
        game["weapons"]["rifle"]["damage"] = 50
        said = self.update(*self.edited(game))
        for part in ("updated raid.ttr: it goes otherwise from level", "weapons.rifle.damage: 10 → 50",
                     "the winner is the same", "1 updated, 0 unchanged, 0 failed"):
            self.assertIn(part, said)
        self.truetick("run", "edited.yaml", "--commands", "commands.jsonl", "--record", "fresh.ttr")
        self.assertEqual(self.read("raid.ttr"), self.read("fresh.ttr"))

    def test_what_it_has_dropped_is_not_recorded(self):
        self.update(*self.edited(raid(reds=2)))
        self.assert_has(self.verify("raid.ttr"), status="ok")
        self.assert_has(self.truetick_json("replay", "info", "raid.ttr"), commands=6)

    def test_a_replay_that_is_up_to_date_is_not_touched(self):
        inode = (self.folder / "raid.ttr").stat().st_ino
        self.assertEqual(self.update("--game", "game.yaml"),
                         "unchanged raid.ttr\n0 updated, 1 unchanged, 0 failed\n")
        self.assertEqual((self.folder / "raid.ttr").stat().st_ino, inode)

    def test_a_link_and_the_mode_are_kept(self):
        (self.folder / "raid.ttr").rename(self.folder / "real.bin")
        (self.folder / "raid.ttr").symlink_to("real.bin")
        (self.folder / "real.bin").chmod(0o640)
        self.assertIn("it goes as before", self.update(*self.edited(raid(description="Another"))))
        self.assertTrue((self.folder / "raid.ttr").is_symlink())
        self.assertEqual((self.folder / "real.bin").stat().st_mode & 0o777, 0o640)
        self.assert_has(self.verify("raid.ttr", "--game", "edited.yaml"), changes=[])

    def test_what_cannot_be_updated_stays_as_it_was(self):
        whole = self.read("raid.ttr")
        self.assertIn("it is a replay of another game", self.update("--game", "skirmish", status=1))
        self.assert_left_alone(whole)
        for data, status, cause in ((whole[:-9], 1, "incomplete"), (whole[:-99] + b"x" * 99, 2, "damaged")):
            self.write("raid.ttr", data)
            self.assertIn(cause, self.update(*self.edited(raid(reds=2)), status=status))
            self.assert_left_alone(data)

    def test_a_broken_script_does_not_cut_a_replay_short(self):
        whole = self.read("raid.ttr")
        self.assertRegex(self.update(*self.with_a_broken_script(), status=1), "would abort it\n.*oops")
        self.assert_left_alone(whole)

    def test_a_replay_of_a_script_that_fails_can_be_updated(self):
        self.truetick("run", self.with_a_broken_script()[1], "--record", "raid.ttr", status=1)
        self.write("a.lua", b"\n" + self.read("a.lua"))
        self.assertIn("1 updated", self.update("--game", "edited.yaml"))

    def test_a_full_disk_loses_nothing(self):
        def limit_files():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        whole = self.read("raid.ttr")
        done = subprocess.run([program(), "replay", "update", "raid.ttr", *self.edited(raid(reds=2))],
                              cwd=self.folder,
                              capture_output=True, text=True, preexec_fn=limit_files, timeout=TIMEOUT)
        self.assertEqual(done.returncode, 1)
        self.assertIn("left as it was: File too large", done.stdout)
        self.assert_left_alone(whole)
