"""A newcomer's first commands, on the least that Debian installs."""
import shutil
import time
import unittest

from shipping import clone, debootstrap, inside, run, scratch
from support import docs

WORK = scratch()
NOBODY = 65534
VARIABLES = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND": "noninteractive"}


def shell(root, line, status=0, user=0):
    return run(*inside(root, user, "/src"), "sh", "-ec", line, status=status, env=VARIABLES)


def packages(root):
    return shell(root, "dpkg-query --show --showformat '${Package} '")


class Bare(unittest.TestCase):
    """Each step builds on what the last has installed."""

    def test_from_nothing(self):
        self.root, self.other = debootstrap(WORK / "builder"), WORK / "host"
        run("cp", "-a", self.root, self.other)
        (self.root / "etc/hosts").unlink(missing_ok=True)
        clone(self.root / "src")
        shell(self.root, "apt-get update && apt-get install -y --no-install-recommends make")
        for step in self.without_root, self.make_run, self.make_demo, self.make_test, self.install_packages:
            start = time.monotonic()
            with self.subTest(step.__name__):
                step()
            print(f"\n{step.__name__} took {time.monotonic() - start:.0f} s", end=" ", flush=True)

    def without_root(self):
        advice = "As root, run:\n  apt-get"
        self.assertIn(f"There is no sudo here. {advice}", shell(self.root, "make run", 2, NOBODY))
        refusing = "mkdir /tmp/bin; ln -s /bin/false /tmp/bin/sudo; PATH=/tmp/bin:$PATH make run"
        self.assertIn(f"That failed. {advice}", shell(self.root, refusing, 2, NOBODY))

    def make_run(self):
        shell(self.root, """TRUETICK_LISTEN=127.0.0.1:0 make run > run.log 2>&1 &
            until grep -qs '^listening on' run.log; do
                kill -0 $! || { cat run.log; exit 1; }
                sleep 1
            done""")
        self.assertNotRegex(packages(self.root), "python|cmocka|clang|nodejs|chromium")

    def make_demo(self):
        shell(self.root, "make demo")

    def make_test(self):
        shell(self.root, r"make test > test.log 2>&1 || { grep -Ev '^\[ +(RUN|OK) ' test.log; exit 1; }")

    def install_packages(self):
        """On a second machine, which has only what they depend on."""
        shell(self.root, "make deb")
        (self.other / "src").mkdir()
        for path in *(self.root / "src/build").glob("*.deb"), self.root / "src/server/demo.sh":
            shutil.copy(path, self.other / "src")
        (self.other / "src/client.c").write_text(docs.example("client.md", "main("))
        shell(self.other, """apt-get update
            apt-get install -y --no-install-recommends ./truetick_*.deb
            ./demo.sh truetick
            apt-get install -y --no-install-recommends ./libtruetick-dev_*.deb gcc libc6-dev pkg-config
            cc client.c $(pkg-config --cflags --libs truetick-client)
            cd /usr/share/doc/truetick/docs/example
            cc hill.c $(pkg-config --cflags --libs truetick-sim) -o /src/hill
            /src/hill
            cd /
            dpkg --purge truetick libtruetick-dev""")
        self.assertEqual(shell(self.other, "find /etc /usr /var -name '*truetick*'"), "")
