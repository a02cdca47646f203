"""Follows docs/tutorial.md, block by block."""
import json
import re
import shlex
from pathlib import Path

from support import docs
from support.program import program
from support.server import Server, ServerTest, wait_for

USUAL_ADDRESS = "127.0.0.1:7777"


def pattern_of(shown):
    """A terminal lays words out in its own way, and … stands for part of a word."""
    return r"\s+".join(re.escape(word).replace("…", r"[\w:-]+") for word in shown.split())


class Tutorial(ServerTest):
    status = 0

    def assert_shows(self, output, shown):
        if not re.fullmatch(pattern_of(shown), output.strip()):
            self.fail(f"the tutorial shows:\n{shown}\nbut the output is:\n{output}")

    def start_server(self, words):
        self.server = Server(self.folder, [], command=words)
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()
        output = f"listening on {self.server.address}\n{self.server.process.stdout.readline()}"
        return output.replace(self.server.address, USUAL_ADDRESS)

    def run_in_shell(self, command):
        """Only a command whose status the page then shows may fail."""
        self.assertEqual(self.status != 0, command == "echo $?", f"status {self.status} before {command}")
        path = shlex.quote(str(Path(program()).parent))
        script = f'exec 2>&1; export LC_ALL=C PATH={path}:"$PATH"; (exit {self.status}); {command}'
        done = self.finish(self.start("sh", "-c", script), status=(0, 1))
        self.status = done.returncode
        return done.stdout

    def type_in(self, session):
        for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", session):
            is_server = command.startswith("truetick serve ")
            output = self.start_server(command.split()[1:]) if is_server else self.run_in_shell(command)
            self.assert_shows(output, shown)

    def await_log(self, shown):
        def news():
            return [entry for entry in self.server.events() if entry["event"].startswith("game_")]

        wait_for(news, "the server to notice the edit")
        self.assert_shows(json.dumps(news()[-1], separators=(",", ":")), shown)

    def edit(self, name, diff):
        old, new = ("".join(re.findall(rf"(?m)^[{sign} ](.*\n)", diff)) for sign in "-+")
        text = self.read(name).decode()
        self.assertEqual(text.count(old), 1)
        self.write(name, text.replace(old, new))

    def test_every_step_does_what_the_page_shows(self):
        for block in docs.blocks("tutorial.md"):
            if block.kind == "console":
                self.type_in(block.text)
            elif block.kind == "log":
                self.await_log(block.text)
            elif block.kind == "diff":
                self.edit(block.file, block.text)
            else:
                self.write(block.file, block.text)
        self.assertEqual(self.status, 0)
        self.assertEqual(self.verify("towers/tests")["status"], "ok")

    def test_the_plan_loses_without_the_rule(self):
        for name, text in (docs.files("tutorial.md") | {"towers/rules.lua": ""}).items():
            self.write(name, text)
        result = self.truetick_json("run", "towers", "--commands", "towers/plan.jsonl")
        self.assert_has(result, outcome="loss", reason="reach")
        self.assertEqual([refusal["line"] for refusal in result["refused"]], [3, 4])
