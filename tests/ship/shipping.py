"""What the tests of installing share: clean copies of the source and of Debian, and a match to play."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

# Nothing of the make that runs the tests, such as its BUILD or its CFLAGS, may reach the ones that they run.
CLEAN = {name: os.environ[name] for name in ("PATH", "http_proxy", "https_proxy") if name in os.environ}

TICKS = 300


def run(*command, status=0, env=(), **options):
    """Returns all that it printed."""
    done = subprocess.run([str(word) for word in command], env={**CLEAN, **dict(env)}, text=True,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          timeout=3600, **options)
    assert done.returncode == status, f"{done.args} exited with {done.returncode}:\n{done.stdout[-20000:]}"
    return done.stdout


def scratch():
    """A folder that lasts until the module's tests are over."""
    folder = Path(tempfile.mkdtemp(prefix="truetick-ship-"))
    unittest.addModuleCleanup(shutil.rmtree, folder)
    return folder


def clone(destination):
    """By way of a repository of its own, so that changes are tested before they are committed."""
    origin = scratch()
    run("git", "init", "--bare", origin)
    git = ("git", f"--git-dir={origin}", f"--work-tree={SOURCE}", "-c", "user.name=Test", "-c", "user.email=")
    run(*git, "add", "--all", cwd=SOURCE)
    run(*git, "commit", "--message=Test")
    run("git", "clone", origin.as_uri(), destination)
    return destination


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def play_on(test, server):
    """Fetches the page, and has two bots play a bundled game. Returns the match's id."""
    test.assertIn(b"page/server/web/main.js", server.get("/"))
    test.assertIn(b"Client", server.get("/page/proto/clients/js/src/index.js"))
    request = {"game": "skirmish", "bots": {"red": "rush", "blue": "turtle"}}
    match_id = server.post("/v1/matches", request, status=201)["id"]
    test.assertEqual(test.ended(match_id)["result"]["ticks"], TICKS)
    return match_id


def debootstrap(root):
    """The least that Debian installs. The variables DEBIAN_SUITE and DEBIAN_MIRROR pick another."""
    assert os.geteuid() == 0, "this test makes a Debian root, which only root can do"
    run("debootstrap", "--variant=minbase", os.environ.get("DEBIAN_SUITE", "bookworm"), root,
        *os.environ.get("DEBIAN_MIRROR", "").split())
    return root


def inside(root, user=0, folder="/"):
    """Put before a command, this makes it process 1 in that root. All that it starts ends with it."""
    return ("unshare", "--pid", "--kill-child", "--mount-proc", f"--root={root}", f"--wd={folder}",
            "setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups", "--pdeathsig=KILL")
