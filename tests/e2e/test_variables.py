"""The options of `serve` as variables."""
import re

from support import games
from support.program import program
from support.server import Server, ServerTest

OTHER_USES = {"TRUETICK_ADMIN_TOKEN", "TRUETICK_WEBHOOK_SECRET", "TRUETICK_SEAT_TOKEN", "TRUETICK_MAPS",
              "TRUETICK_GAMES"}


class Variables(ServerTest):
    def serve_with(self, *arguments, **variables):
        environment = {f"TRUETICK_{name}": value for name, value in variables.items()}
        self.server = Server(self.folder, arguments, environment, command=("serve",))
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()

    def run_with(self, setting, *arguments, status=2):
        return self.finish(self.start("env", *setting.split(), program(), *arguments), status)

    def offered(self):
        return [game["name"] for game in self.server.get("/v1/games")["games"]]

    def status_for(self, host):
        return self.server.request("GET", "/v1/games", headers={"Host": host}).status

    def test_games_values_lists_and_flags(self):
        self.write("game.yaml", games.standoff())
        self.serve_with(GAMES="raid, game.yaml", DATA="a folder, whole", HOST=" one.test\ttwo.test,",
                        CLOSED="True", ADMIN_TOKEN="a long enough secret", LIMIT="lobbies=9,matches=1",
                        WEBHOOK="")
        self.assertEqual(self.offered(), ["raid", "test"])
        self.assertTrue((self.folder / "a folder, whole/truetick.db").exists())
        self.assertEqual([self.status_for(f"{name}.test") == 200 for name in ("one", "two", "three")],
                         [True, True, False])
        self.server.post("/v1/matches", {"game": "test"}, status=401)
        for status in 201, 503:
            self.server.post("/v1/matches", {"game": "test"}, status=status,
                             headers={"Authorization": "Bearer a long enough secret"})

    def test_the_command_line_wins_and_a_flag_can_be_off(self):
        self.serve_with("raid", "--host", "two.test", "--lockstep", GAMES="lost", HOST="one.test",
                        LISTEN="nonsense", LOCKSTEP="nonsense", CLOSED="0")
        self.assertEqual(self.offered(), ["raid"])
        self.assertEqual([self.status_for(f"{name}.test") == 200 for name in ("one", "two")], [False, True])
        self.server.post("/v1/matches", {"game": "raid"}, status=201)

    def test_an_error_names_the_variable(self):
        for setting in ("LOOPS=many", "LISTEN=7777", "LIMIT=mathces=1", "LIMIT=matches", "CLOSED=maybe",
                        "GAMES=lost", "HOST=http://a", "BOT=red=genius", "PROXY=a", "WEBHOOK=gopher://a",
                        "DATA=/dev/null/data", "WATCH=1"):
            with self.subTest(setting):
                failed = self.run_with(f"TRUETICK_LISTEN=127.0.0.1:0 TRUETICK_{setting}", "serve")
                self.assertIn("TRUETICK_" + setting.split("=")[0], failed.stderr)

    def test_an_error_in_one_option_blames_no_other(self):
        failed = self.run_with("TRUETICK_LOOPS=1", "serve", "--ticks", "0")
        self.assertNotIn("TRUETICK_", failed.stderr)

    def test_no_option_takes_a_variable_that_has_another_use(self):
        options = re.findall(r"(?m)^  --(\S+)", self.truetick("serve", "--help").stdout)
        self.assertIn("listen", options)
        self.assertFalse({"TRUETICK_" + option.upper().replace("-", "_") for option in options} & OTHER_USES)

    def test_other_commands_ignore_them(self):
        self.run_with("TRUETICK_BOT=nonsense TRUETICK_GAMES=lost", "run", "skirmish", "--ticks=1", status=0)
