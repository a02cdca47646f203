"""Files from other versions: those in tests/fixtures/, and pictures with more or less in them than today's.

A fixture is never made again. To raise the replay format or the database's schema, add a folder for it.
"""
import contextlib
import hashlib
import re
import shutil
import sqlite3

from support import docs, games, packed
from support.replay import COMMANDS, content_hash
from test_viewing import ViewingTest

FIXTURES = docs.DOCS.parent / "tests/fixtures"
SHA256 = {
    "database-1/replays/1f23c07d1703be3b.ttr":
        "1050d624e441b187a507ac5f05afdef19dc25e50df35b58f23f6d642d0938862",
    "database-1/replays/37289dacd71aa1bf.ttr":
        "705757b65ab97cd96fd04083c332e06c7d94bcc0033d87e80303dce4491689cb",
    "database-1/truetick.db":
        "3f5cea37e7d35b4e0d587ecbfea83532e781935ae814e0a1202e5f2f9d83452c",
    "replay-1/simulation-1.ttr":
        "44f269074e8f4410c1749c17da715f19200b1a02957a72aeed7e8c2b149c9048",
    "replay-1/simulation-4.ttr":
        "1d1dc366697c303a94ce9341a3d6c9cf1ef7ff30ae4fb00cde38ad27890dfaab",
}

# What `replay info` must go on telling of each.
REPLAYS = {
    "replay-1/simulation-1.ttr": {"format": 1, "simulation": 1, "game": "allies", "ticks": 134},
    "replay-1/simulation-4.ttr": {"format": 1, "simulation": 4, "game": "rules", "ticks": 719},
}


def versions_kept(kind):
    return sorted({int(found[1]) for name in SHA256 if (found := re.match(rf"{kind}-(\d+)/", name))})


def query(file, sql):
    with contextlib.closing(sqlite3.connect(file)) as database:
        return database.execute(sql).fetchall()


class Fixtures(ViewingTest):
    def test_none_has_changed(self):
        found = {str(path.relative_to(FIXTURES)): hashlib.sha256(path.read_bytes()).hexdigest()
                 for path in FIXTURES.rglob("*") if path.is_file()}
        self.assertEqual(found, SHA256)

    def test_each_replay_format_has_one(self):
        self.play(games.standoff(), "--ticks", 1, "--record", "new.ttr")
        formats = list(range(1, self.truetick_json("replay", "info", "new.ttr")["format"] + 1))
        self.assertEqual(sorted({facts["format"] for facts in REPLAYS.values()}), formats)

    def test_each_schema_has_one_and_a_changed_schema_has_a_new_number(self):
        self.serve(games.standoff())
        self.stop_server()
        new = self.folder / "data/truetick.db"
        (version,), = query(new, "PRAGMA user_version")
        self.assertEqual(versions_kept("database"), list(range(1, version + 1)))
        kept = shutil.copy(FIXTURES / f"database-{version}/truetick.db", self.folder)
        for sql in ("PRAGMA user_version", "SELECT sql FROM sqlite_master ORDER BY name"):
            self.assertEqual(query(new, sql), query(kept, sql))


class PictureTest(ViewingTest):
    def expected_dump(self):
        """A line for the first step of each tick, by the tests' own reader."""
        teams = [team["name"] for team in self.replay.header["game"]["teams"]]
        lines = {}
        for step in range(self.last_step + 1):
            picture = self.picture(step)
            now, = picture["match"].values()
            lines.setdefault((now["level_run"], now["tick"]), {
                "level": now["level"], "level_run": now["level_run"], "tick": now["tick"],
                "entities": packed.as_dumped(picture["entities"], teams)})
        return list(lines.values())

    def check_shown_in_full(self, file):
        self.learn(self.read(file))
        info = self.truetick_json("replay", "info", file)
        self.assert_has(info, status="complete", ticks=self.replay.result["ticks"],
                        commands=sum(len(step[COMMANDS]) for step in self.replay.steps))
        for key in ("outcome", "winners", "hash"):
            self.assertEqual(info["result"][key], self.replay.result[key])
        self.assertIn(f"simulation {info['simulation']}", self.truetick("replay", "info", file).stdout)

        lines = self.expected_dump()
        self.assertEqual(self.dump(file), lines)
        for line in (lines[0], lines[len(lines) * 3 // 4], lines[-1]):
            sought = self.dump(file, "--level-run", line["level_run"], "--tick", line["tick"])
            self.assertEqual(sought, [line])

        self.view(file)
        for encoding in ("packed", "plain"):
            viewer = self.watch(encoding=encoding)
            self.assert_has(viewer.programme, last_step=self.last_step, result=info["result"])
            for first in range(0, self.last_step + 1, 100):
                self.check_seeks(viewer, range(first, min(first + 100, self.last_step + 1)))
            self.check_seeks(viewer, range(self.last_step, 0, -37))
        self.stop_server()
        return info


class OldReplays(PictureTest):
    def test_each_opens_dumps_seeks_and_plays(self):
        for name, facts in REPLAYS.items():
            with self.subTest(name):
                info = self.check_shown_in_full(self.write(name, (FIXTURES / name).read_bytes()))
                self.assert_has(info, **facts)


class OtherPictures(PictureTest):
    """Today's replay, edited into what another version of the simulation might record."""

    def setUp(self):
        super().setUp()
        self.record(games.game(games.battle(seconds=3), tick_rate=10, stages={"intro": 0.5, "outro": 0.5}))
        self.replay.header["simulation"] += 1000
        self.tables = {table["name"]: table for table in self.replay.header["tables"]}

    def rows(self, table):
        for picture in self.pictures:
            yield from picture[table] if self.tables[table]["transient"] else picture[table].values()

    def field(self, table, name):
        """Its place, and its description."""
        return next(pair for pair in enumerate(self.tables[table]["fields"]) if pair[1]["name"] == name)

    def rename(self, table, field, old, new):
        names = self.field(table, field)[1]["names"]
        names[names.index(old)] = new

    def check_edited(self):
        self.replay.header["tables"] = list(self.tables.values())
        self.replay.set_pictures([{name: picture[name] for name in self.tables} for picture in self.pictures])
        self.check_shown_in_full(self.write("edited.ttr", self.replay.to_bytes()))

    def test_unknown_tables_fields_events_stages_and_keys(self):
        for name, table in self.tables.items():
            table["fields"].insert(0, {"name": "mood", "kind": "counter", "unit": "sighs"})
            for number, row in enumerate(self.rows(name)):
                row.insert(0, number % 7)
        force = [{"name": "force", "kind": "number"}]
        self.tables = {"gusts": {"name": "gusts", "transient": True, "fields": force},
                       "clouds": {"name": "clouds", "transient": False, "fields": force}, **self.tables}
        for step, picture in enumerate(self.pictures):
            picture.update(gusts=[[step]], clouds={1: [step // 3]})
            picture["events"].append([0] * len(self.tables["events"]["fields"]))
        self.rename("events", "kind", "shot", "thunder")
        self.rename("entities", "order", "idle", "doze")
        for table in ("match", "stages"):
            self.rename(table, "stage", "intro", "draft")
        self.replay.steps[9][COMMANDS].append({"team": "red", "seat": 0, "do": "dance", "style": "slow"})
        for keys in (self.replay.header, self.replay.header["game"], self.replay.chunks[1].values[0]):
            keys["weather"] = ["rain"]
        self.check_edited()

    def test_tables_and_fields_that_it_lacks(self):
        wanted = {"match": 6, "stages": 2, "teams": 2, "seats": 2, "objectives": 3}
        for name, count in wanted.items():
            del self.tables[name]["fields"][count:]
            for row in self.rows(name):
                del row[count:]
        del self.tables["jobs"]
        self.check_edited()

    def test_game_files_that_no_longer_load(self):
        files = self.replay.header["files"]
        files[0]["content"] = files[0]["content"].replace(b'"health"', b'"hit_points"')
        self.replay.header["content_hash"] = self.replay.result["content_hash"] = content_hash(files)
        self.check_edited()
        self.assertIn("hit_points", self.truetick("verify", "edited.ttr", status=(1, 2)).stdout)

    def test_a_picture_without_positions_is_refused(self):
        self.field("entities", "x")[1]["name"] = "east"
        self.write("edited.ttr", self.replay.to_bytes())
        self.assertIn("lack a field", self.truetick("replay", "dump", "edited.ttr", status=2).stderr)


class FirstDatabase(ViewingTest):
    """Ada has won two levels, a bot has won one, and the third match was aborted before it began."""
    ADAS, BOTS, ABORTED = "1f23c07d1703be3b", "37289dacd71aa1bf", "88e3eef0a42d816c"
    ADA = {"team": "red", "name": "Ada", "player": "u17", "parameters": {"deck": "air"}}

    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES / "database-1", self.folder / "data")

    def test_results_agree_with_their_replays(self):
        matches = self.results()
        self.assertEqual([match["id"] for match in matches], [self.BOTS, self.ADAS])
        self.assert_has(matches[1]["seats"][0], **self.ADA)
        for match in matches:
            info = self.truetick_json("replay", "info", match["replay"])
            self.assert_has(match, seed=info["seed"], seats=info["seats"], game="gallery",
                            **{key: value for key, value in info["result"].items() if key in match})

    def test_scores(self):
        scores = self.truetick_json("scores", "--data", "data")["scores"]
        self.assertEqual([(row["level"], row["rank"], row["score"], row["match"]) for row in scores],
                         [(None, 1, 70, self.ADAS), ("far", 1, 40, self.ADAS), ("far", 2, 40, self.BOTS),
                          ("near", 1, 30, self.ADAS)])

    def test_a_server_shows_all_of_it_and_adds_to_it(self):
        self.serve(games.game(games.shootout("red")))
        new, _ = self.create(bots={"red": "rush", "blue": "rush"})
        self.ended(new)
        listed = self.server.get("/v1/results")["results"]
        self.assertEqual([(match["id"], match["result"]["reason"]) for match in listed],
                         [(new, "eliminate"), (self.ABORTED, "by_admin"), (self.BOTS, "eliminate"),
                          (self.ADAS, "eliminate")])
        self.assert_has(self.server.get(f"/v1/matches/{self.ADAS}", admin=True)["seats"][0], **self.ADA)
        board = self.server.get("/v1/scores?game=gallery&level=far")["scores"]
        self.assertEqual([entry["match"] for entry in board], [self.ADAS, self.BOTS])
        for match in (self.ADAS, self.BOTS):
            replay = self.server.get(f"/v1/matches/{match}/replay", admin=True)
            self.assertEqual(replay, (FIXTURES / f"database-1/replays/{match}.ttr").read_bytes())
            self.learn(replay)
            self.check_seeks(self.watch(match), range(self.last_step + 1))
