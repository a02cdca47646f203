"""The replay file as an independent reader sees it, and what `replay info` and `replay dump` make of it."""
import json

from support import games, packed
from support.program import ProgramTest
from support.replay import COMMANDS, HASH, LEVEL_RUN, STEP, TICK, Replay, content_hash, index_of, is_keyframe


class TwoLevelTest(ProgramTest):
    """Level run 1 has steps 0 to 250 and level run 2 has 251 to 551, so keyframes fall inside both."""

    def setUp(self):
        super().setUp()
        self.write("field.map", games.moving_ai_map(["." * 64] * 63 + ["@.T" + "." * 61]))
        second = games.battle("second", 15)
        del second["size"]
        game = games.game(games.battle("first", 12.5), {**second, "map": "field.map"}, fog=True)
        self.result = self.play(game, "--seed", 77, "--record", "two.ttr",
                                commands=games.charge(1) + games.charge(2))
        self.assertEqual(self.result.pop("refused"), [])
        self.replay = Replay(self.read("two.ttr"))


class Format(TwoLevelTest):
    def test_the_header_holds_the_games_own_files(self):
        files = [{"name": name, "content": self.read(name)} for name in ("game.yaml", "field.map")]
        self.assert_has(self.replay.header, format=1, seed=77, files=files, content_hash=content_hash(files),
                        seats=[{"team": "red"}, {"team": "blue"}])

    def test_chunks_come_in_order_and_hold_at_most_a_second(self):
        self.assertRegex("".join(chunk.kind for chunk in self.replay.chunks), r"^HLS+LS+R$")
        self.assertLessEqual(max(len(chunk.values) for chunk in self.replay.chunks), 20)
        first, second = (chunk.values[0] for chunk in self.replay.chunks if chunk.kind == "L")
        self.assert_has(first, type="level", name="first", level_run=1, width=64, height=64, walls=bytes(512))
        self.assert_has(second, name="second", level_run=2, walls=bytes(504) + b"\x05" + bytes(7))

    def test_steps_have_no_gap_and_end_in_the_result(self):
        steps = self.replay.steps
        self.assertEqual([step[STEP] for step in steps], list(range(552)))
        self.assertEqual([(step[LEVEL_RUN], step[TICK]) for step in steps],
                         [(1, tick) for tick in range(251)] + [(2, tick) for tick in range(301)])
        self.assertEqual([f"{steps[last][HASH]:016x}" for last in (250, 551)],
                         [run["hash"] for run in self.result["levels"]])
        self.assertEqual(self.replay.result, {"type": "result", **self.result})

    def test_commands_are_recorded_in_their_steps(self):
        charge = [{"team": team, "seat": 0, "do": "attack_move", "units": "all", "to": [6784, 8320]}
                  for team in ("red", "blue")]
        self.assertEqual({step[STEP]: step[COMMANDS] for step in self.replay.steps if step[COMMANDS]},
                         {1: charge, 252: charge})

    def test_the_index_lists_the_keyframes_and_each_starts_its_chunk(self):
        self.assertEqual(self.replay.index, index_of(self.replay.chunks))
        keyframes = [0, 200, 251, 400]
        self.assertEqual([entry[STEP] for entry in self.replay.index], keyframes)
        firsts = [chunk.values[0] for chunk in self.replay.chunks if chunk.kind == "S"]
        self.assertEqual([step[STEP] for step in firsts if is_keyframe(step)], keyframes)

    def test_the_picture_decodes_to_the_dump(self):
        teams = [team["name"] for team in self.replay.header["game"]["teams"]]
        pictures = [packed.with_names(self.replay.header["tables"], raw) for raw in self.replay.pictures()]
        lines = self.dump("two.ttr")
        self.assertEqual(len(lines), len(pictures))
        for picture, line in zip(pictures, lines):
            match, = picture["match"].values()
            self.assertEqual(line, {**{key: match[key] for key in ("level", "level_run", "tick")},
                                    "entities": packed.as_dumped(picture["entities"], teams)})
        self.assertEqual({event["kind"] for picture in pictures for event in picture["events"]},
                         {"shot", "blast", "hit", "death"})


class InfoAndDump(TwoLevelTest):
    def test_info(self):
        info = self.truetick_json("replay", "info", "two.ttr")
        self.assert_has(info, status="complete", game="test", seed=77, ticks=550, commands=4,
                        result=self.result, bytes=len(self.read("two.ttr")),
                        content_hash=self.replay.header["content_hash"])
        self.assertEqual([file["name"] for file in info["files"]], ["game.yaml", "field.map"])
        self.assertEqual([seat["team"] for seat in info["seats"]], ["red", "blue"])
        text = self.truetick("replay", "info", "two.ttr").stdout
        for fact in ("game: test", "field.map", "seed: 77", "550 ticks", self.result["hash"]):
            self.assertIn(fact, text)

    def test_seeking_gives_the_same_line_as_the_full_dump(self):
        lines = {(line["level_run"], line["tick"]): line for line in self.dump("two.ttr")}
        for level_run, ticks in ((1, (0, 1, 199, 200, 201, 250)), (2, (0, 1, 148, 149, 150, 200, 300))):
            for tick in ticks:
                with self.subTest(level_run=level_run, tick=tick):
                    self.assertEqual(self.dump("two.ttr", "--tick", tick, "--level-run", level_run),
                                     [lines[level_run, tick]])
        self.assertEqual(self.dump("two.ttr", "--tick", 7), [lines[1, 7]])

    def test_level_run_alone_prints_that_run(self):
        lines = self.dump("two.ttr")
        self.assertEqual(self.dump("two.ttr", "--level-run", 1), lines[:251])
        self.assertEqual(self.dump("two.ttr", "--level-run", 2), lines[251:])

    def test_a_tick_that_was_not_played_is_an_error(self):
        for options in (("--tick", 251), ("--tick", 301, "--level-run", 2), ("--level-run", 3)):
            with self.subTest(options):
                self.assertEqual(self.truetick("replay", "dump", "two.ttr", *options, status=2).stdout, "")

    def test_an_incomplete_file_is_read_to_its_last_whole_chunk(self):
        lost = self.replay.chunks[-3]
        self.write("cut.ttr", self.read("two.ttr")[:lost.offset + 30])
        kept = self.dump("two.ttr")[:lost.values[0][STEP]]
        dumped = self.truetick("replay", "dump", "cut.ttr")
        self.assertEqual([json.loads(line) for line in dumped.stdout.splitlines()], kept)
        self.assertRegex(dumped.stderr, "incomplete|cut short")
        self.assertEqual(self.dump("cut.ttr", "--level-run", 2, "--tick", kept[-1]["tick"]), kept[-1:])
        self.assert_has(self.truetick_json("replay", "info", "cut.ttr"), status="incomplete", result=None,
                        ticks=250 + kept[-1]["tick"])

    def test_a_damaged_file_is_an_error(self):
        data = bytearray(self.read("two.ttr"))
        data[self.replay.chunks[4].offset + 30] ^= 1
        self.write("damaged.ttr", data)
        for command in ("info", "dump"):
            self.assertIn("damaged.ttr", self.truetick("replay", command, "damaged.ttr", status=2).stderr)
