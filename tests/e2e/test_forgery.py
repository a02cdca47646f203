"""Replays that were edited and then given valid checksums. Only the re-run can tell."""
from support import docs
from support.program import ProgramTest
from support.replay import COMMANDS, HASH, PICTURE, TICK, Replay, content_hash

DIVERGED, UNREADABLE = 1, 2


class Forgery(ProgramTest):
    def setUp(self):
        super().setUp()
        self.ticks = self.play(docs.duel(), "--record", "duel.ttr", commands=docs.duel_command())["ticks"]
        self.start_over()

    def start_over(self):
        self.replay = Replay(self.read("duel.ttr"))

    def check(self, status, **options):
        return self.verify(self.write("forged.ttr", self.replay.to_bytes(**options)), status=status)

    def assert_fails(self, **options):
        """For lies that count fairly as either a difference or damage."""
        self.assertIn(self.check((DIVERGED, UNREADABLE), **options)["status"], ("diverged", "unreadable"))

    def column(self, table_name, field_name):
        table, = (table for table in self.replay.header["tables"] if table["name"] == table_name)
        return [field["name"] for field in table["fields"]].index(field_name)

    def test_an_honest_copy_passes(self):
        self.assert_has(self.check(0), status="ok", ticks=self.ticks)

    def test_an_honest_copy_with_unknown_keys_passes(self):
        for keys in (self.replay.header, self.replay.result, self.replay.steps[1][COMMANDS][0]):
            keys["from_the_future"] = [1, {"a": 2}]
        self.assert_has(self.check(0), status="ok")

    def test_the_same_picture_in_other_bytes_passes(self):
        self.replay.set_pictures(self.replay.pictures())
        self.assert_has(self.check(0), status="ok", ticks=self.ticks)

    def test_an_edited_hash(self):
        for tick in (0, 100, self.ticks):
            with self.subTest(tick=tick):
                self.start_over()
                self.replay.steps[tick][HASH] ^= 1 << 63
                self.assert_has(self.check(DIVERGED), status="diverged", tick=tick)

    def test_an_edited_command(self):
        self.replay.steps[1][COMMANDS][0]["to"] = [256, 256]
        self.assert_has(self.check(DIVERGED), status="diverged", tick=1)

    def test_a_removed_command(self):
        self.replay.steps[1][COMMANDS].clear()
        self.assert_has(self.check(DIVERGED), status="diverged", tick=1)

    def test_an_added_command_that_the_game_refuses(self):
        self.replay.steps[9][COMMANDS].append({"team": "blue", "seat": 0, "do": "stop",
                                               "units": ["red/soldier/1"]})
        report = self.check(DIVERGED)
        self.assert_has(report, tick=9)
        self.assertEqual(report["differences"][0]["entity"], "command")

    def test_a_command_that_nobody_could_have_sent(self):
        for step, change in ((1, {"seat": 5}), (1, {"team": "green"}), (1, {"do": "dance"}), (0, {})):
            with self.subTest(step=step, change=change):
                self.start_over()
                command = self.replay.steps[1][COMMANDS][0]
                self.replay.steps[step][COMMANDS].append({**command, **change})
                self.assert_fails()

    def test_an_edited_entity_in_one_picture(self):
        pictures = self.replay.pictures()
        pictures[50]["entities"][1][self.column("entities", "health")] = 999
        self.replay.set_pictures(pictures)
        self.assert_has(self.check(DIVERGED), tick=50, differences=[
            {"entity": "red/soldier/1", "field": "health", "recorded": 999, "rerun": 100}])

    def test_an_entity_left_out_of_one_picture(self):
        pictures = self.replay.pictures()
        del pictures[50]["entities"][2]
        self.replay.set_pictures(pictures)
        self.assert_has(self.check(DIVERGED), tick=50, differences=[
            {"entity": "blue/soldier/1", "field": "alive", "recorded": False, "rerun": True}])

    def test_an_edited_event(self):
        for field in ("amount", "entity", "seen_by"):
            with self.subTest(field):
                self.start_over()
                pictures = self.replay.pictures()
                pictures[self.ticks]["events"][-1][self.column("events", field)] ^= 3
                self.replay.set_pictures(pictures)
                self.assert_has(self.check(DIVERGED), tick=self.ticks)

    def test_an_edited_standing(self):
        pictures = self.replay.pictures()
        pictures[50]["teams"][1][self.column("teams", "standing")] ^= 1
        self.replay.set_pictures(pictures)
        self.assert_has(self.check(DIVERGED), tick=50)

    def test_a_picture_that_does_not_decode(self):
        for picture in (b"\x00", b"\x7f" * 40):
            with self.subTest(picture):
                self.replay.steps[50][PICTURE] = picture
                self.assert_fails()

    def test_names_swapped_in_the_tables(self):
        # The picture's bytes stay, but a viewer would show each side as the other.
        table, = (table for table in self.replay.header["tables"] if table["name"] == "entities")
        names = table["fields"][self.column("entities", "team")]["names"]
        red, blue = names.index("red"), names.index("blue")
        names[red], names[blue] = "blue", "red"
        self.assert_fails()

    def test_an_edited_description_of_the_game(self):
        # Readers take lengths and times from these, and not from the game's files.
        for key in ("scale", "tick_rate"):
            with self.subTest(key):
                self.start_over()
                self.replay.header["game"][key] *= 2
                self.assert_fails()

    def test_a_seat_on_a_team_that_the_game_lacks(self):
        self.replay.header["seats"][1]["team"] = "green"
        self.assert_fails()

    def test_an_edited_level(self):
        for change in ({"walls": b"\xff" * 512}, {"name": "moon"}, {"width": 63}):
            with self.subTest(list(change)):
                self.start_over()
                self.replay.chunks[1].values[0].update(change)
                self.assert_fails()

    def test_an_edited_result(self):
        changes = ({"outcome": "win", "winners": ["red"]}, {"winners": ["red"]}, {"reason": "time_limit"},
                   {"ticks": 1}, {"unit_ticks": 1}, {"hash": "0" * 16}, {"level": "moon"},
                   {"outcome": "aborted", "reason": "server_stopped"})
        for change in changes:
            for where in ("top", "levels", "both"):
                with self.subTest(change=change, where=where):
                    self.start_over()
                    if where != "levels":
                        self.replay.result.update(change)
                    if where != "top":
                        self.replay.result["levels"][0].update(change)
                    self.assert_fails()

    def test_a_win_claimed_for_a_game_that_was_stopped(self):
        for change in ({"outcome": "win", "reason": "eliminate", "winners": ["red"]}, {"winners": ["red"]},
                       {"reason": "eliminate"}):
            with self.subTest(change):
                self.play(docs.duel(), "--record", "duel.ttr", "--ticks", 30)
                self.start_over()
                for result in (self.replay.result, self.replay.result["levels"][0]):
                    result.update(change)
                self.assert_fails()

    def test_steps_left_out(self):
        for chunk in (3, -2):
            with self.subTest(chunk=chunk):
                self.start_over()
                del self.replay.chunks[chunk]
                self.assert_fails()

    def test_a_renumbered_tick(self):
        self.replay.steps[50][TICK] = 51
        self.assert_fails()

    def test_an_edited_game_file(self):
        files = self.replay.header["files"]
        files[0]["content"] = files[0]["content"].replace(b"damage: 10", b"damage: 12")
        self.assert_fails()
        self.replay.header["content_hash"] = content_hash(files)
        self.assert_has(self.check(DIVERGED), status="diverged")

    def test_a_result_that_names_another_revision(self):
        self.replay.result["content_hash"] = "0" * 16
        self.assert_fails()

    def test_a_false_content_hash(self):
        self.replay.header["content_hash"] = "0" * 16
        self.assert_fails()

    def test_an_edited_index(self):
        # `replay dump --tick` trusts the index, so a replay that passes must have a true one.
        def aim_at_the_first_keyframe(index):
            index[1][3] = index[0][3]

        for edit in (aim_at_the_first_keyframe, list.pop):
            with self.subTest(edit.__name__):
                self.assert_fails(edit_index=edit)

    def test_a_newer_format_is_unreadable(self):
        self.replay.header["format"] += 1
        self.assertIn("format", self.check(UNREADABLE)["error"])

    def test_another_simulation_version_is_no_cover_for_a_false_header(self):
        self.replay.header["simulation"] = 0
        self.assert_has(self.check(0), status="ok")
        self.replay.header["game"]["teams"][0]["name"] = "blue"
        self.assert_fails()

    def test_a_record_of_millions_of_values_is_refused_before_it_is_unpacked(self):
        self.replay.steps[1][COMMANDS] = [None] * 3_000_000
        self.assertIn("too many values", self.check(UNREADABLE)["error"])
