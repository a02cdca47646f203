"""Runs the program that the variable TRUETICK names, in a folder that each test has to itself."""
import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

# Only a hang should ever reach this.
TIMEOUT = 120

SANITIZER_REPORT = re.compile(r"\w+Sanitizer|runtime error:")


def program():
    if not os.environ.get("TRUETICK"):
        raise RuntimeError("set TRUETICK to the path of the program, such as build/truetick")
    return os.path.abspath(os.environ["TRUETICK"])


def check_sanitizers(stderr):
    if SANITIZER_REPORT.search(stderr):
        report = re.sub(r'(?m)^\{"time".*\n', "", stderr)  # without a server's log
        raise AssertionError(f"a sanitizer reported:\n{report}")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="truetick-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        """Writes bytes, text, or a dictionary as JSON. Returns the name."""
        if isinstance(content, dict):
            content = json.dumps(content, indent=1, ensure_ascii=False)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def read(self, name):
        return (self.folder / name).read_bytes()

    def start(self, *command):
        """Starts a process that the test goes on to finish()."""
        process = subprocess.Popen([str(word) for word in command], cwd=self.folder, stdin=subprocess.DEVNULL,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        """Waits for the process, and checks its exit status against one number or a tuple of them."""
        stdout, stderr = process.communicate(timeout=TIMEOUT)
        # A file name need not be UTF-8, and messages for people repeat it.
        stdout, stderr = (output.decode(errors="surrogateescape") for output in (stdout, stderr))
        check_sanitizers(stderr)
        self.assertIn(process.returncode, status if isinstance(status, tuple) else (status,),
                      f"{process.args}\n{stdout[:2000]}{stderr}")
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def truetick(self, *arguments, status=0):
        return self.finish(self.start(program(), *arguments), status)

    def truetick_json(self, *arguments, status=0):
        """Adds --json, and fails unless standard output is exactly one object in UTF-8."""
        printed = json.loads(self.truetick(*arguments, "--json", status=status).stdout.encode())
        self.assertIsInstance(printed, dict)
        return printed

    def play(self, game, *options, commands=None):
        """Runs a game, given as a dictionary or as YAML, and returns its result."""
        if commands is not None:
            if isinstance(commands, list):
                commands = "".join(json.dumps(command) + "\n" for command in commands)
            options += ("--commands", self.write("commands.jsonl", commands))
        return self.truetick_json("run", self.write("game.yaml", game), *options)

    def dump(self, replay, *options):
        output = self.truetick("replay", "dump", replay, *options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def verify(self, replay, *options, status=0):
        """The report on one replay."""
        report, = self.truetick_json("verify", replay, *options, status=status)["replays"]
        return report

    def assert_has(self, actual, **expected):
        """Compares these keys alone, since later releases may add others."""
        self.assertEqual({key: actual.get(key, "<absent>") for key in expected}, expected)
