"""docker/Dockerfile, built by buildah on a bare Debian. In place of an engine, unshare starts it."""
import json
import os
import re
import signal
from pathlib import Path

from shipping import CLEAN, SOURCE, TICKS, debootstrap, inside, play_on, run, scratch
from support.server import Server, ServerTest, wait_for

WORK = scratch()
STRANGER = 4321


def buildah(*arguments):
    return run("buildah", "--storage-driver=vfs", f"--root={WORK}/store", f"--runroot={WORK}/run", *arguments)


def setUpModule():
    global ROOT, CONFIG
    buildah("from", "--name=bare", "scratch")
    buildah("add", "bare", debootstrap(WORK / "debian"), "/")
    buildah("commit", "--rm", "bare", "base")
    buildah("bud", "--isolation=chroot", "--pull-never", "--format=docker", "--build-arg=BASE=base",
            "--file", SOURCE / "docker/Dockerfile", "--tag=truetick", SOURCE)
    buildah("from", "--pull-never", "--name=box", "truetick")
    ROOT = Path(buildah("mount", "box").strip())
    CONFIG = json.loads(buildah("inspect", "--type=image", "truetick"))["Docker"]["config"]


def in_container(*command, user=None, folder=None, **variables):
    user = user or CONFIG["User"].split(":")[0]
    settings = [f"TRUETICK_{name}={value}" for name, value in variables.items()]
    folder = folder or CONFIG["WorkingDir"]
    return [*inside(ROOT, user, folder), "env", "-i", *CONFIG["Env"], *settings, *command]


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def has_zombies(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text() or any(map(has_zombies, children(pid)))
    except OSError:  # it has just been reaped, so look again
        return True


class ContainedServer(Server):
    def __init__(self, *command):
        variables = {"LISTEN": "127.0.0.1:0", "LOCKSTEP": "true", "TICKS": TICKS}
        self.launch(ROOT, in_container(*command, **variables), CLEAN)

    def send_signal(self, how):
        os.kill(*children(self.process.pid), how)


class Image(ServerTest):
    def run_entrypoint(self, *arguments, status=0, **options):
        return run(*in_container(*CONFIG["Entrypoint"], *arguments, **options), status=status)

    def start_server(self, *command):
        self.server = ContainedServer(*command)
        self.addCleanup(self.server.stop)
        self.server.wait_until_listening()

    def check_health(self, address, status):
        run(*in_container(*CONFIG["Healthcheck"]["Test"][1:], LISTEN=address), status=status)

    def test_it_is_not_root_and_has_no_compiler(self):
        self.assertEqual(buildah("run", "--isolation=chroot", "box", "--", "id", "-u"), "10001\n")
        self.assertEqual(list(CONFIG["Volumes"]), ["/data"])
        self.assertFalse((ROOT / "usr/bin/gcc").exists())

    def test_it_hosts_a_match_is_healthy_and_stops_cleanly(self):
        self.start_server(*CONFIG["Entrypoint"], *CONFIG["Cmd"])
        match_id = play_on(self, self.server)
        self.check_health(f"0.0.0.0:{self.server.port}", 0)
        self.server.stop()
        self.assertEqual(len(self.server.events("stopping")), 1)
        self.check_health(self.server.address, 1)
        self.run_entrypoint("verify", f"/data/replays/{match_id}.ttr")

    def test_a_drain_reaches_the_server(self):
        self.start_server(*CONFIG["Entrypoint"], *CONFIG["Cmd"])
        self.server.stop(signal.SIGUSR1)

    def test_the_server_stops_cleanly_as_process_1_itself(self):
        self.start_server("truetick", "serve")
        self.server.get("/healthz")
        self.server.stop()

    def test_a_run_leaves_no_zombies_of_its_bots_and_can_be_stopped(self):
        bot = "red=exec:for i in 1 2 3; do (true &); done; sleep 1; touch /tmp/orphaned; sleep 1000"
        process = self.start(*in_container(*CONFIG["Entrypoint"], "run", "skirmish", "--bot", bot,
                                           "--bot-reserve-ms=1000000"))
        wait_for((ROOT / "tmp/orphaned").exists, "the bot")
        wait_for(lambda: not has_zombies(process.pid), "the orphans to be reaped")
        os.kill(*children(process.pid), signal.SIGTERM)
        self.finish(process, 128 + signal.SIGTERM)

    def test_it_verifies_a_game_in_a_folder_of_another_user(self):
        (ROOT / "game").mkdir()
        os.chown(ROOT / "game", STRANGER, STRANGER)
        as_owner = {"user": STRANGER, "folder": "/game"}
        self.run_entrypoint("new", "mine", **as_owner)
        self.run_entrypoint("run", "mine", "--bot=red=rush", f"--ticks={TICKS}", "--record=a.ttr", **as_owner)
        self.run_entrypoint("verify", "a.ttr", "--game=mine", folder="/game")
        self.run_entrypoint("verify", "a.ttr", "--game=mine", "--junit=report.xml", **as_owner)
        self.assertEqual((ROOT / "game/report.xml").stat().st_uid, STRANGER)
        rules = ROOT / "game/mine/game.yaml"
        rules.write_text(re.sub(r"health: (\d+)", r"health: 1\1", rules.read_text()))
        self.run_entrypoint("verify", "a.ttr", "--game=mine", folder="/game", status=1)
