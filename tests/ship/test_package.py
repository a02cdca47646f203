"""`make install` from a clone, and `make deb`. The clone is cleaned and moved before any test runs."""
import os
import re
import shlex
import shutil
from unittest import mock

from shipping import SOURCE, TICKS, clone, files_in, play_on, run, scratch
from support import docs
from support.server import ServerTest

WORK = scratch()
PREFIX, STAGE, DEBS = WORK / "the prefix", WORK / "staged here", WORK / "debs"
STAGED = (f"DESTDIR={STAGE}", "PREFIX=/opt/tt", "libdir=/opt/tt/lib64", "mandir=/opt/man")

FLAGS = (f"CC={WORK}/cc", "CFLAGS=-O0", "CPPFLAGS=-DTRACE_OF_CPPFLAGS", "LDFLAGS=-Ltrace-of-ldflags")


def make(*arguments):
    return run("make", f"-j{os.cpu_count()}", "-C", WORK / "clone", *arguments, umask=0o077)


def setUpModule():
    clone(WORK / "clone")
    (WORK / "cc").write_text(f'#!/bin/sh\necho "$*" >> {WORK}/cc.log\nexec cc "$@"\n')
    (WORK / "cc").chmod(0o755)
    make("install", f"PREFIX={PREFIX}", *FLAGS)
    make("install", *STAGED)
    make("deb", "CFLAGS=-O0")
    for package in (WORK / "clone/build").glob("*.deb"):
        run("dpkg-deb", "--extract", package, DEBS)
        shutil.move(package, WORK / (package.name.split("_")[0] + ".deb"))
    for module in DEBS.rglob("*.pc"):  # as they are not at /usr
        module.write_text(module.read_text().replace("=/usr", f"={DEBS}/usr"))
    make("clean")
    (WORK / "clone").rename(WORK / "moved")


class Installed:
    """What must hold for a prefix, however it was filled."""

    def setUp(self):
        super().setUp()
        self.program = self.prefix / "bin/truetick"
        variables = mock.patch.dict(os.environ, TRUETICK=str(self.program))
        variables.start()
        self.addCleanup(variables.stop)

    def build(self, source, module):
        modules, = {path.parent for path in self.prefix.rglob("*.pc")}
        flags = run("pkg-config", "--cflags", "--libs", module,
                    env={"PKG_CONFIG_PATH": modules})
        run("cc", "-Wall", "-Werror", source, *shlex.split(flags), "-o", "example", cwd=self.folder)

    def test_it_hosts_a_match_serves_the_page_and_verifies_the_replay(self):
        self.serve("skirmish", "--ticks", TICKS)
        self.assert_has(self.verify(self.replay_of(play_on(self, self.server))), status="ok", ticks=TICKS)

    def test_the_c_client_builds_with_pkg_config_and_plays(self):
        self.build(self.write("example.c", docs.example("client.md", "main(")), "truetick-client")
        self.serve("skirmish", "--ticks", TICKS)
        _, (token,) = self.create("skirmish", bots={"blue": "rush"})
        self.assertEqual(self.finish(self.start("./example", "localhost", self.server.port, token)).stdout,
                         "unfinished\n")

    def test_the_embedding_example_builds_with_pkg_config_and_plays(self):
        example = self.prefix / "share/doc/truetick/docs/example"
        self.build(example / "hill.c", "truetick-sim")
        self.assertEqual("$ ./hill\n" + run(self.folder / "example", cwd=example),
                         docs.example("embedding.md", "$ ./hill"))


class FromDebs(Installed, ServerTest):
    prefix = DEBS / "usr"

    def depends(self, package):
        return set(re.findall(r"(?:^|, )([\w.+-]+)", run("dpkg-deb", "--field", WORK / package, "Depends")))

    def test_it_depends_on_the_owner_of_each_library_that_it_links_or_loads(self):
        needed = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", self.program)) + ["libcurl.so.4"]
        folder = run("dpkg-architecture", "--query", "DEB_HOST_MULTIARCH").strip()
        found = run("dpkg", "-S", *(f"*/lib/{folder}/{name}" for name in needed))
        owners = {line.split(":")[0] for line in found.splitlines()}
        self.assertIn("libc6", self.depends("truetick.deb"))
        self.assertEqual(self.depends("truetick.deb"), owners)
        self.assertLess({"liblua5.4-dev", "libyaml-dev"}, self.depends("libtruetick-dev.deb"))

    def test_the_program_is_hardened(self):
        self.assertIn("BIND_NOW", run("readelf", "--dynamic", self.program))
        self.assertIn("__stack_chk_fail", run("nm", "--dynamic", self.program))


class FromClone(Installed, ServerTest):
    prefix = PREFIX

    def options_of(self, command):
        return set(re.findall(r"(?m)^  (--\S+)", self.truetick(*command.split(), "--help").stdout))

    def test_every_compilation_and_the_link_get_the_callers_flags(self):
        calls = [line for line in (WORK / "cc.log").read_text().splitlines() if " -o " in line]
        link, = (call for call in calls if " -c " not in call)
        self.assertIn("-Ltrace-of-ldflags", link)
        self.assertGreater(len(calls), 100)
        for call in calls:
            self.assertIn("-O0", call)
            self.assertTrue(call == link or "-DTRACE_OF_CPPFLAGS" in call, call)

    def test_all_files_have_the_programs_version(self):
        version = self.truetick("--version").stdout.split()[1] + "\n"
        self.assertEqual(run("pkg-config", "--modversion", "truetick-sim",
                             env={"PKG_CONFIG_PATH": PREFIX / "lib/pkgconfig"}), version)
        self.assertEqual(run("dpkg-deb", "--field", WORK / "truetick.deb", "Version"), version)

    def test_staged_files_name_their_final_places_and_uninstall_leaves_none(self):
        module = STAGE / "opt/tt/lib64/pkgconfig/truetick-sim.pc"
        self.assertIn("libdir=/opt/tt/lib64\n", module.read_text())
        self.assertIn("opt/man/man1/truetick.1", files_in(STAGE))
        for name in files_in(STAGE):
            self.assertFalse(bytes(STAGE) in (STAGE / name).read_bytes(), f"{name} has DESTDIR in it")
            self.assertTrue((STAGE / name).stat().st_mode & 0o004, f"only its owner can read {name}")
        (STAGE / "opt/tt/bin/other").touch()
        run("make", "-C", WORK / "moved", "uninstall", *STAGED)
        self.assertEqual(files_in(STAGE), {"opt/tt/bin/other"})
        self.assertEqual(list(STAGE.rglob("*truetick*")), [])

    def test_a_folder_that_would_be_mangled_is_refused(self):
        for setting in ("PREFIX=~/.local", "PREFIX=here", "libdir=lib64", "DESTDIR=~/stage",
                        *(f"PREFIX=/a{special}b" for special in ("$$", *"\"'`&|#\\%"))):
            for goal in "install", "uninstall":
                with self.subTest(goal, setting=setting):
                    refusal = run("make", "--dry-run", "-C", WORK / "moved", goal, setting, status=2)
                    self.assertIn(f'is "{setting.split("=")[1].replace("$$", "$")}"', refusal)

    def test_the_man_page_is_sound_and_has_every_command_and_option(self):
        page = PREFIX / "share/man/man1/truetick.1"
        run("mandoc", "-T", "lint", "-W", "warning", page)
        text = re.sub(".\b", "", run("mandoc", "-T", "ascii", page))
        self.assertNotRegex(text, r"@\w+@")
        self.assertIn("TRUETICK_LISTEN", text)
        self.assertIn("/the prefix/share/doc", " ".join(text.split()))
        commands = re.findall(r"(?m)^  truetick((?: [a-z]+)+) ", self.truetick("--help").stdout)
        self.assertIn(" replay dump", commands)
        for command in commands:
            section = re.search(rf"(?ms)^   truetick{command}\b.*?Examples:", text)[0]
            self.assertLessEqual(self.options_of(command), set(section.split()))

    def test_the_unit_is_valid_and_tight(self):
        unit = PREFIX / "lib/systemd/system/truetick.service"
        self.assertEqual(run("systemd-analyze", "verify", "--man=no", unit), "")
        run("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)

    def complete_in_bash(self, line):
        last = re.split("[ =]", line)[-1]
        script = PREFIX / "share/bash-completion/completions/truetick"
        return run("bash", "-c", f"""compopt() {{ :; }}; . '{script}'
            COMP_LINE='{line}' COMP_POINT={len(line)} _truetick truetick '{last}'
            printf '{line.split(" ")[-1].removesuffix(last)}%s\\n' "${{COMPREPLY[@]}}" """, **self.shell)

    def complete_in_fish(self, line):
        script = PREFIX / "share/fish/vendor_completions.d/truetick.fish"
        return run("fish", "--no-config", "-c", f"source '{script}'; complete -C '{line}'", **self.shell)

    def complete_in_zsh(self, line):
        return run("zsh", "-f", SOURCE / "tests/ship/complete.zsh", PREFIX / "share/zsh/site-functions", line,
                   **self.shell)

    def test_each_shell_completes(self):
        self.write("skiff.ttr", "")
        self.shell = {"cwd": self.folder, "env": {"PATH": f"{PREFIX}/bin:{os.environ['PATH']}", "HOME": WORK}}
        for complete in self.complete_in_bash, self.complete_in_fish, self.complete_in_zsh:
            for line, expected in (("ser", {"serve"}), ("repl", {"replay"}), ("replay d", {"dump"}),
                                   ("serve --", self.options_of("serve") | {"--help"}),
                                   ("run ski", {"skirmish", "skiff.ttr"}), ("replay info ", {"skiff.ttr"}),
                                   ("run raid --bot red=tu", {"red=turtle"}),
                                   ("serve --limit keep_d", {"keep_days="})):
                with self.subTest(complete.__name__, line=line):
                    offered = complete(f"truetick {line}").splitlines()
                    self.assertEqual({offer.split("\t")[0] for offer in offered}, expected)
