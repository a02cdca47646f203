"""Help, and command lines that are wrong."""
import re
import shlex

from support import games
from support.program import ProgramTest

COMMANDS = ("serve", "create", "bot", "results", "run", "verify", "replay info", "replay dump", "check",
            "bench sim", "bench host",
            "bench paths", "scores", "new", "schema", "annotations", "view", "replay update")


class Usage(ProgramTest):
    def test_every_command_is_listed_and_has_its_own_help(self):
        overview = self.truetick("--help").stdout
        for command in COMMANDS:
            with self.subTest(command):
                self.assertIn(f"truetick {command}", overview)
                self.assertIn(f"usage: truetick {command}", self.truetick(*command.split(), "--help").stdout)

    def test_every_command_has_examples_that_use_its_own_options(self):
        commands = re.findall(r"(?m)^  truetick ([a-z]+(?: [a-z]+)?) ", self.truetick("--help").stdout)
        self.assertLessEqual(set(COMMANDS), set(commands))
        for command in commands:
            with self.subTest(command):
                options, examples = self.truetick(*command.split(), "--help").stdout.split("\nExamples:\n")
                self.assertTrue(examples)
                for example in examples.splitlines():
                    self.assertIn(f"truetick {command}", example)
                    self.assertLessEqual({word for word in shlex.split(example) if word.startswith("--")},
                                         set(re.findall(r"(?m)^  (--\S+)", options)))

    def test_the_version_has_those_of_a_recording(self):
        self.truetick("run", "skirmish", "--ticks", 1, "--record", "game.ttr")
        info = self.truetick_json("replay", "info", "game.ttr")
        self.assertRegex(self.truetick("--version").stdout,
                         rf"^truetick \d+\.\d+\.\d+ \(protocol \d+, replay format {info['format']}, "
                         rf"simulation {info['simulation']}\)\n$")

    def test_bad_usage_exits_2_with_nothing_on_standard_output(self):
        for line in ("", "frobnicate", "replay", "replay frobnicate", "run skirmish --seed", "replay dump",
                     "view", "view lost.ttr",
                     "serve missing --listen 127.0.0.1:0", "serve --listen 127.0.0.1:65536"):
            with self.subTest(line):
                failed = self.truetick(*line.split(), status=2)
                self.assertEqual(failed.stdout, "")
                self.assertNotEqual(failed.stderr, "")

    def test_an_error_names_its_cause_and_with_json_is_one_object(self):
        self.write("game.yaml", games.standoff())
        for line, cause in (("run", "GAME"), ("run missing", "missing"), ("run . extra", "extra"),
                            ("run . --tikcs 5", "--tikcs"), ("run . --ticks five", "--ticks"),
                            ("run . --ticks -1", "--ticks"), ("run . --seed 1x", "--seed"),
                            (f"run . --seed {2**64}", "--seed"), ("run . --level moon", "moon"),
                            ("run . --bot red", "--bot"), ("run . --bot green=rush", "green"),
                            ("run . --bot red=genius", "genius"), ("run . --commands lost", "lost"),
                            ("run . --record game.yaml/a", "game.yaml/a"), ("verify", "PATH"),
                            ("replay info lost.ttr", "lost.ttr"), ("results --data lost", "lost")):
            with self.subTest(line):
                self.assertIn(cause, self.truetick(*line.split(), status=2).stderr)
                self.assertIn(cause, self.truetick_json(*line.split(), status=2)["error"])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["game.yaml"])

    def test_json_errors_survive_an_argument_that_is_not_utf_8(self):
        self.assertIn("caf", self.truetick_json("run", "caf\udce9", status=2)["error"])
