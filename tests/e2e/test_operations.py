"""Follows docs/operations.md, on ports that are free."""
import contextlib
import re
import shlex
import sqlite3
import textwrap
from pathlib import Path

from support import docs, games
from support.program import program
from support.receiver import NO_PROXY
from support.server import Server, ServerTest, wait_for

PAGE = (docs.DOCS / "operations.md").read_text()


def steps(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [textwrap.dedent(block) for block in re.findall(r"(?ms)^ *```sh\n(.*?)^ *```$", section)]


class Operations(ServerTest):
    def setUp(self):
        super().setUp()
        self.write("game.yaml", games.standoff())
        self.variables, self.addresses = {**NO_PROXY, "TRUETICK_GAMES": "game.yaml"}, {}
        self.follow("truetick serve &")

    def shell(self, line):
        exports = " ".join(f"{name}={shlex.quote(value)}" for name, value in self.variables.items())
        path = shlex.quote(str(Path(program()).parent))
        line = re.sub(r"127\.0\.0\.1:\d+", lambda address: self.addresses[address[0]], line)
        return self.finish(self.start("sh", "-c", f'export PATH={path}:"$PATH" {exports}; {line}')).stdout

    def start_server(self, words):
        self.server = Server(self.folder, ["--lockstep"], self.variables, command=words)
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()
        shown = words[words.index("--listen") + 1] if "--listen" in words else "127.0.0.1:7777"
        self.addresses[shown] = self.server.address

    def follow(self, step):
        """Returns what its last line prints."""
        output = None
        for line in step.splitlines():
            if line.endswith(" &"):
                self.start_server(line.split()[1:-1])
            else:
                output = self.shell(line)
        return output

    def as_admin(self):
        return {"Authorization": "Bearer " + self.read("truetick-data/admin-token").decode().strip()}

    def surrender(self, clients):
        clients[0].command("surrender")
        for client in clients:
            client.release()
        for client in clients:
            self.assert_has(client.until("result"), winners=["blue"])
            client.close()

    def test_backup_and_restore(self):
        back_up, restore = steps("Backup and restore")
        ended, _, clients = self.seated()
        self.surrender(clients)
        running, tokens, (red, blue) = self.seated()
        blue.release()
        red.advance(25)
        replay = f"truetick-data/replays/{running}.ttr"
        wait_for(lambda: self.truetick_json("replay", "info", replay, status=(0, 2)).get("ticks"), "a write")
        self.assertIn(ended, self.follow(back_up))
        admin, later = self.as_admin(), self.create()[0]
        self.server.crash()
        (self.folder / "truetick-data").rename(self.folder / "lost")

        self.assertIn(ended, self.follow(restore))
        self.server.get(f"/v1/matches/{ended}/replay", headers=admin)
        self.server.get(f"/v1/matches/{later}", status=404)
        clients = [self.join(token) for token in tokens]
        self.assertGreater(clients[0].match["tick"], 0)
        self.surrender(clients)
        with contextlib.closing(sqlite3.connect(self.folder / "truetick-data/truetick.db")) as database:
            self.assertEqual(database.execute("PRAGMA journal_mode").fetchone(), ("wal",))
        reports = self.truetick_json("verify", "--data", "truetick-data")["replays"]
        self.assertEqual([(one["match"], one["status"]) for one in reports], [(ended, "ok"), (running, "ok")])

    def test_the_old_server_drains_beside_the_new_one(self):
        start, await_readiness, drain, check = steps("Upgrading")
        old, (old_match, _, old_clients) = self.server, self.seated()
        for step in (start, await_readiness, drain):
            self.follow(step)
        old.get("/readyz", status=503)
        old.post("/v1/matches", {"game": "test"}, 503)
        request = {"game": "test", "seats": [{"team": "red", "player": "only the admin may say"}]}
        created = self.server.post("/v1/matches", request, 201, headers=self.as_admin())
        self.assertEqual(self.read("truetick-data-2/admin-token"), self.read("truetick-data/admin-token"))
        new_clients = [self.join(seat["token"]) for seat in created["seats"]]
        with old.stopping(0):
            self.surrender(old_clients)
        self.assertIn(old_match, self.follow(check))
        self.surrender(new_clients)


class Limits(ServerTest):
    def test_each_of_the_servers_limits_is_in_the_table_with_its_default(self):
        source = (docs.DOCS.parent / "server/net/limits.h").read_text()
        declared = re.findall(r"LIMIT\((\w+), +(\d+),", source)
        listed = re.findall(r"(?m)^\| `(\w+)` \| (\d+) \|", (docs.DOCS / "hosting.md").read_text())
        self.assertIn(("matches", "2000"), declared)
        self.assertEqual(listed, declared)

    def test_each_link_leads_to_its_heading(self):
        for page, anchor in re.findall(r"\]\((\w+\.md)#([\w-]+)\)", PAGE):
            headings = re.findall(r"(?m)^#+ (.*)", (docs.DOCS / page).read_text().lower())
            self.assertIn(anchor, [re.sub(r"[^\w ]", "", text).replace(" ", "-") for text in headings])
