"""Lua rules through the program: their files, their replays, and a server that hosts them."""
import json
import math
import random

import jsonschema
import yaml

from support import docs, games
from support.program import ProgramTest, program
from support.server import ServerTest, wait_for

EVERY_ARGUMENT = {"count": {"type": "whole", "min": 1, "max": 9}, "size": "number", "loud": "flag",
                  "who": "entity", "side": "team", "kind": {"type": "unit_type", "of": ["soldier"]},
                  "mood": {"type": "choice", "of": ["calm", "wild"]}, "at": "point"}
ECHO = """on.command("echo", function(command)
    local a = command.args
    return ("%s "):rep(8):format(a.count, a.size, a.loud, a.who.name, a.side, a.kind, a.mood, a.at.x)
end)"""
ECHOED = "3 1.5 true ada blue soldier wild 2.25 "


def hill():
    return yaml.safe_load(docs.example("scripts.md", "name: hill"))


def hill_rules():
    return docs.example("scripts.md", 'on.enter("hill"')


def scripted(**keys):
    spawns = [games.spawn("soldier", "red", 5, 5, name="ada"),
              games.spawn("soldier", "blue", 30, 5, name="bob")]
    return games.game(games.level(spawns, victory=[]), scripts="rules.lua", fog=True, **keys)


class Scripts(ProgramTest):
    def printed(self, rules, *options, **keys):
        self.write("rules.lua", rules)
        said = self.truetick("run", self.write("game.yaml", scripted(**keys)), "--ticks", 1, *options).stderr
        return [line.split(": ", 1)[1] for line in said.splitlines()]

    def problems(self, rules="", **keys):
        self.write("rules.lua", rules)
        return self.truetick("check", self.write("game.yaml", scripted() | keys), status=2).stderr

    def play_hill(self):
        self.write("rules.lua", hill_rules())
        walks = [{"tick": 1, "team": team, "do": "move", "units": "all", "to": [x, 16]}
                 for team, x in (("red", 17.5), ("blue", 19))]
        shove = json.loads(docs.example("scripts.md", '"do": "shove"')) | {"tick": 100}
        return self.play(hill(), "--record", "hill.ttr", commands=[*walks, shove, shove | {"tick": 101}])

    def test_the_documented_game_plays_as_told(self):
        jsonschema.validate(hill(), json.loads(self.truetick("schema").stdout))
        result = self.play_hill()
        self.assert_has(result, winners=["red"], reason="script", scores={"red": 10, "blue": 0})
        self.assertEqual([refusal["reason"] for refusal in result["refused"]], ["it is not ready yet"])
        ada, other = self.dump("hill.ttr", "--tick", 100)[0]["entities"]
        self.assertEqual((ada["shove_at"], other["x"]), (200, 21.5))

    def test_a_mismatch_names_the_games_own_field(self):
        self.play_hill()
        for old, new, difference in (
                ("ticks(5)", "ticks(6)",
                 {"entity": "red/monk/1", "field": "shove_at", "recorded": 200, "rerun": 220}),
                ("king = unit.team", "king = 'blue'",
                 {"entity": "match", "field": "king", "recorded": "red", "rerun": "blue"})):
            self.write("rules.lua", hill_rules().replace(old, new))
            self.assertEqual(self.verify("hill.ttr", "--game", "game.yaml", status=1)["differences"],
                             [difference])
            self.assert_has(self.verify("hill.ttr"), status="ok")

    def test_fifty_processes_give_the_same_hashes_and_the_same_fault(self):
        self.write("rules.lua", """
            local hoard, sum = {}, 0
            on.tick(function()
                local bag, list = {}, {}
                for i = 1, 60 do
                    bag["k" .. math.random(99)], bag["k" .. math.random(99)], bag[i * 7 % 64] = i, nil, i
                end
                for key, value in pairs(bag) do list[#list + 1] = {key, value % 3} end
                table.sort(list, function(a, b) return a[2] < b[2] end)
                for i, item in ipairs(list) do
                    sum = (sum * 31 + #(item[1] .. tostring(item)) * i + #bag) % 99991
                end
                level:entity("ada"):push(math.sin(sum) * 1.1 ^ (sum % 7), math.cos(sum))
                level:team("red").score = sum
                for i = 1, 150 do hoard[#hoard + 1] = ("x"):rep(64):rep(60) .. i end
            end)""")
        result = self.truetick_json("run", self.write("game.yaml", scripted()), "--record", "a.ttr", status=1)
        self.assert_has(result, outcome="aborted", reason="script_memory")
        self.assertGreater(result["ticks"], 10)
        for _ in range(25):
            for process in [self.start(program(), "verify", "a.ttr", "--json") for _ in range(2)]:
                report, = json.loads(self.finish(process).stdout)["replays"]
                self.assert_has(report, status="ok", ticks=result["ticks"], script_error=result["error"])

    def test_an_error_has_its_place_and_its_replay_meets_it_again(self):
        self.write("lib/hurt.lua",
                   "local M = {}\n\nfunction M.is_hurt(unit)\n  return unit.helth < 9\nend\nreturn M")
        self.write("rules.lua", 'local hurt = require("lib.hurt")\nlevel:after(1, function()\n'
                                '  print(hurt.is_hurt(level:entity "ada"))\nend)')
        game = scripted()
        game["levels"] += (game["levels"][0] | {"name": "never"},)
        result = self.truetick_json("run", self.write("game.yaml", game), "--record", "a.ttr", status=1)
        error = {"message": 'an entity has no "helth"; did you mean "health"?', "file": "lib/hurt.lua",
                 "line": 4,
                 "traceback": ["lib/hurt.lua:4: in function 'is_hurt'",
                               "rules.lua:3: in the function from line 2"]}
        self.assert_has(result, outcome="aborted", reason="script_error", winners=[], ticks=20, error=error)
        (self.folder / "lib/hurt.lua").unlink()
        said = self.truetick("verify", "a.ttr").stdout
        self.assertIn("a script aborts it, as when it was recorded: an entity has no", said)
        self.assertNotIn("scripts fail", said)
        self.write("lib/hurt.lua", "return {is_hurt = type}")
        self.assert_has(self.verify("a.ttr", "--game", "game.yaml", status=1), status="diverged", tick=20)

    def test_a_levels_files_run_after_the_games_and_each_file_once(self):
        self.write("common.lua", "print('common') return 7")
        self.write("own.lua", "print('own', require 'common')")
        game = scripted()
        game["levels"][0]["scripts"] = ["own.lua", "./rules.lua"]
        self.write("rules.lua", "print('rules', require('common'))")
        said = self.truetick("run", self.write("game.yaml", game), "--ticks", 1).stderr
        self.assertEqual(said, "tick 0: common\ntick 0: rules 7\ntick 0: own 7\n")

    def test_check_lists_each_levels_scripts(self):
        game = scripted()
        game["levels"] += (game["levels"][0] | {"name": "second", "scripts": "own.lua"},)
        for name in ("rules.lua", "own.lua"):
            self.write(name, "")
        levels = self.truetick_json("check", self.write("game.yaml", game))["levels"]
        self.assertEqual([level["scripts"] for level in levels], [["rules.lua"], ["rules.lua", "own.lua"]])
        self.assertNotIn("scripts", self.truetick("check", "skirmish").stdout)

    def test_other_line_ends_and_a_byte_order_mark_change_nothing(self):
        rules = "-- one\nlocal text = [[a\nb]] .. #'c'\nprint(#text)\nerror('here')\n"
        for saved in (rules, "\ufeff" + rules.replace("\n", "\r\n"), rules.replace("\n", "\r")):
            self.write("rules.lua", saved)
            done = self.truetick("run", self.write("game.yaml", scripted()), status=1)
            self.assertEqual(done.stderr, "tick 0: 4\n")
            self.assertIn("rules.lua:5: here\n", done.stdout)

    def test_check_names_what_is_wrong_with_a_script(self):
        for rules, complaint in (
                ("\nif x then", "rules.lua:2:1: 'end' expected near <eof>"),
                ("\n\n  require 'lib.gone'", 'rules.lua:3:11: script "lib/gone.lua" cannot be read'),
                ("require '..secret'", "names no file within the game's folder"),
                ("require '/etc/secret'", "names no file within the game's folder"),
                (r"x = 'a\x00'", "rules.lua:1:5: a string cannot hold a zero byte"),
                ("x = 1".encode("utf-16"), "save it as UTF-8"),
                (f"x = '{'a' * 4097}'", "rules.lua:1:5: a string has at most 4096 bytes"),
                ("--" + "a" * (256 << 10), "limit of 256 KiB each"),
                ("\non.start(function() level:spawn{unit = 'solider'} end)",
                 'rules.lua:2: there is no unit type "solider"; did you mean "soldier"?')):
            with self.subTest(complaint):
                self.assertIn(complaint, self.problems(rules))

    def test_check_names_what_is_wrong_with_a_declaration(self):
        whole = {"type": "whole", "seen_by": "all"}
        for keys, complaint in (
                ({"scripts": "rules.py"}, "must end in .lua"),
                ({"fields": {"entity": {"mana": {"type": "whole"}}}}, 'field "mana" needs "seen_by"'),
                ({"fields": {"entity": {"Health": whole}}}, 'every entity has a "Health" already'),
                ({"fields": {"team": {"opponents": whole}}}, 'every team has a "opponents" already'),
                ({"fields": {"team": {"ore": whole}}, "resources": {"ore": 1}}, 'has a "ore" already'),
                ({"fields": {"level": {"a": whole | {"seen_by": "allies"}}}}, "the level has no allies"),
                ({"fields": {"level": {"a": whole | {"type": "choice"}}}}, 'needs "of"'),
                ({"fields": {"level": {"a": whole | {"type": "team", "default": "rde"}}}},
                 'did you mean "red"'),
                ({"fields": {"level": {"a": whole | {"type": "team"}}}, "teams": []}, "1 to 16 teams"),
                ({"fields": {"entity": {"a": whole | {"lasting": True}}}}, "cannot be lasting"),
                ({"fields": {"entity": {f"a{i}": whole for i in range(33)}}}, "at most 32 fields"),
                ({"commands": {"move": None}}, '"move" is built in'),
                ({"commands": {"a": {"key": "f1"}}}, "a letter from a to z, or space"),
                ({"commands": {"a": {"ready_at": "b"}}, "fields": {"team": {"b": whole}}}, "of type tick"),
                ({"commands": {"a": {"args": {"b": {"type": "whole", "min": 2, "max": 1}}}}},
                 'above its "max"'),
                ({"commands": {"a": {"args": {"b": "text"}}}}, "must be whole, number, flag"),
                ({"events": {"death": None}}, '"death" is built in')):
            with self.subTest(complaint):
                self.assertIn(complaint, self.problems(**keys))

    def test_a_script_reads_a_seats_parameters_and_the_games_defaults(self):
        seat = {"team": "red", "parameters": {"deck": ["a", {"b": -2}], "luck": 0.1, "light": False}}
        rules = """for _, team in ipairs(level.teams) do
            local p = team.seats[1].parameters
            print(type(p.deck) == "table" and p.deck[2].b or p.deck, p.luck == 0.1, p.light, p.rank + 1)
        end"""
        self.assertEqual(self.printed(rules, "--seat", json.dumps(seat), "--record", "a.ttr",
                                      parameters={"deck": "plain", "light": True, "rank": 3}),
                         ["-2 true false 4", "plain false true 4"])

    def test_the_mathematics_agree_with_pythons(self):
        draw = random.Random(1).uniform
        cases = []
        for _ in range(40):
            x, y, unit = draw(-20, 20), draw(0.01, 30), draw(-1, 1)
            cases += [(f"math.{name}({value!r})", getattr(math, name)(value)) for name, value in
                      (("sin", x), ("cos", x), ("tan", unit), ("asin", unit), ("acos", unit), ("exp", x),
                       ("log", y))]
            cases += [(f"math.atan({unit!r}, {x!r})", math.atan2(unit, x)), (f"{y!r} ^ {x!r}", y ** x)]
        said = self.printed("\n".join(f"print(('%.17g'):format({case}))" for case, _ in cases))
        for (case, expected), text in zip(cases, said, strict=True):
            self.assertAlmostEqual(float(text), expected, delta=1e-13 * max(abs(expected), 0.1), msg=case)

    def test_a_command_file_gives_every_type_of_argument(self):
        self.write("rules.lua", ECHO)
        game = scripted(commands={"echo": {"args": EVERY_ARGUMENT}})
        args = {"count": 3, "size": 1.5, "loud": True, "who": "ada", "side": "BLUE", "kind": "soldier",
                "mood": "wild", "at": [2.25, 1]}
        line = {"tick": 1, "team": "red", "do": "echo"}
        refused, = self.play(game, "--ticks", 2, "--record", "a.ttr",
                             commands=[line | {"args": args}])["refused"]
        self.assertEqual(refused["reason"], ECHOED)
        self.assert_has(self.verify("a.ttr"), status="ok")
        for change, complaint in (({"count": 10}, '"count" must be a whole number from 1 to 9'),
                                  ({"count": 1.5}, '"count" must be a whole number'),
                                  ({"size": -1}, "from 0 to"),
                                  ({"loud": 1}, "true or false"), ({"who": 1}, "a name or an id"),
                                  ({"mood": "wlid"}, 'did you mean "wild"'), ({"at": 3}, "[x, y]"),
                                  ({"at": None}, 'needs "at"'), ({"cuont": 1}, 'did you mean "count"')):
            with self.subTest(change):
                commands = self.write("bad.jsonl", json.dumps(line | {"args": args | change}))
                self.assertIn(complaint,
                              self.truetick("run", "game.yaml", "--commands", commands, status=2).stderr)

    def test_the_benchmark_counts_the_hooks_of_a_battle_that_they_leave_alone(self):
        figures = self.truetick_json("bench", "sim", "--battle", "scripted", "--rounds", 1)["scripted"]
        self.assertEqual(figures["unit_ticks"], figures["without_scripts"]["unit_ticks"])
        self.assertGreater(figures["hook_calls"], figures["unit_ticks"] / 6)


class HostedScripts(ServerTest):
    def test_a_client_gives_arguments_by_handle_and_hears_the_scripts_answer(self):
        self.write("rules.lua", ECHO)
        self.serve(scripted(commands={"echo": {"args": EVERY_ARGUMENT}}))
        red, blue = self.start_match()
        blue.release()
        args = {"count": 3, "size": 384, "loud": True, "who": red.handle("ada"), "side": "blue",
                "kind": "soldier",
                "mood": "wild", "at": [576, 0]}
        for change, reason in (({"who": "blue/soldier/1"}, '"who" must be a handle'),
                               ({"who": 2}, "no such unit"),
                               ({"at": [-1, 0]}, "the point is outside the map"), ({}, ECHOED)):
            red.command("echo", args=args | change)
            red.release(red.match["step"])
            self.assertEqual(red.until("refused")["reason"], reason)
            red.until("snapshot")

    def test_a_failure_ends_only_its_own_match(self):
        self.write("rules.lua", "on.command('oops', function() error('broken') end)")
        self.serve(scripted(commands={"oops": None}))
        (failing, _, (red, blue)), (sound, _, others) = self.seated(), self.seated()
        red.command("oops")
        others[0].command("surrender")
        for client in (red, blue, *others):
            client.release()
        self.assert_has(blue.until("result")["error"], message="broken", file="rules.lua", line=1)
        self.assert_has(self.ended(failing)["result"], outcome="aborted", reason="script_error")
        self.assert_has(self.ended(failing)["result"]["error"], message="broken")
        self.assert_has(self.ended(sound)["result"], winners=["blue"])
        self.assert_has(self.server.events("script_failed")[0], match=failing, cause="broken")
        self.assert_has(self.verify(self.replay_of(failing)), status="ok")

    def test_a_script_that_cannot_start_is_not_switched_to(self):
        self.write("rules.lua", "level:win('red')")
        self.serve(scripted())
        self.write("rules.lua", "level:win('rde')")
        answer = self.server.post("/v1/reload", status=422, admin=True)
        self.assertIn('rules.lua:1: there is no team \\"rde\\"', json.dumps(answer))
        red, blue = self.start_match()
        red.release()
        blue.release()
        self.assert_has(red.until("result"), winners=["red"])

    def test_a_recovered_match_has_its_lua_state_and_its_own_files(self):
        rules = "local n = 0 on.tick(function() n = n + 1 if n == 150 then level:win('%s') end end)"
        self.write("rules.lua", rules % "red")
        self.serve(scripted())
        match_id, tokens, (red, blue) = self.seated()
        blue.release()
        red.advance(100)
        info = ("replay", "info", self.replay_of(match_id))
        wait_for(lambda: self.truetick_json(*info, status=(0, 2)).get("ticks", 0) > 50, "the replay")
        self.server.crash()
        self.write("rules.lua", rules % "blue")
        self.serve("game.yaml")
        for token in tokens:
            self.join(token).release()
        self.assert_has(self.ended(match_id)["result"], winners=["red"], ticks=150)
