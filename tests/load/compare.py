"""Runs `truetick bench host` by turns with a peer's benchmark, and prints the median ratios of the pairs.

The peer's command must take the same flags, and print JSON with the same keys on its last line. The exit
status is 1 if a target is missed, and 2 if a run fails.
"""
import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys

CPU, BYTES, MEMORY, LATENESS = ("cpu_ms_per_match_second", "payload_bytes_per_client_second", "rss_mib",
                                "late_ms_p99")
SHOWN = (CPU, BYTES, MEMORY, LATENESS, "tick_hz", "mean_visible_units")

# The flags of each, and the most that our figures may be of the peer's.
WORKS = {
    "matches": ("--matches 100 --units 200 --clients 4 --fog",
                {CPU: 1 / 3, BYTES: 1 / 25, MEMORY: 1 / 5, LATENESS: 1}),
    "units": ("--matches 1 --units 5000 --clients 4 --fog", {CPU: 1 / 5}),
    "spectators": ("--matches 1 --units 200 --clients 500", {CPU: 1 / 3}),
}
MOST_LATENESS_MS = 5


def measure(command, flags, options):
    line = [*command, *flags.split(), "--timer", "staggered", "--seconds", str(options.seconds),
            "--warmup", str(options.warmup)]
    done = subprocess.run(line, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        print(f"FAIL {shlex.join(line)}\n{done.stdout}", file=sys.stderr)
        sys.exit(2)
    return json.loads(done.stdout.splitlines()[-1])


def measure_pair(flags, options):
    ours, theirs = measure(options.ours, flags, options), measure(options.peer, flags, options)
    figures = ", ".join(f"{key} {ours[key]} / {theirs[key]}" for key in SHOWN)
    print(f"  load {os.getloadavg()[0]:.1f}: {figures}", flush=True)
    return ours, theirs


def compare(name, options):
    """Returns whether all its targets are met."""
    flags, targets = WORKS[name]
    print(f"{flags} (Truetick / the peer)", flush=True)
    pairs = [measure_pair(flags, options) for _ in range(options.pairs)]
    ratios = {key: statistics.median(ours[key] / max(theirs[key], 0.01) for ours, theirs in pairs)
              for key in targets}
    for key, ratio in ratios.items():
        verdict = "met   " if ratio <= targets[key] else "MISSED"
        print(f"  {verdict} {key}: median ratio {ratio:.3f}, target {targets[key]:.3f}")
    return all(ratios[key] <= targets[key] for key in targets)


def find_capacity(options):
    """The server's threads share one core, and the clients have the rest."""
    core = max(os.sched_getaffinity(0))
    print(f"matches on one core, until {LATENESS} is at least {MOST_LATENESS_MS} twice running")
    misses = 0
    for matches in range(100, 2001, 100):
        got = measure(options.ours, f"--matches {matches} --fog --core {core}", options)
        print(f"  load {got['load_average']:.1f}: {matches} matches, {LATENESS} {got[LATENESS]},",
              CPU, got[CPU], flush=True)
        misses = misses + 1 if got[LATENESS] >= MOST_LATENESS_MS else 0
        if misses == 2:
            break


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours", metavar="truetick", type=lambda path: [path, "bench", "host", "--json"])
    parser.add_argument("peer", type=shlex.split, help="its command, as one argument")
    parser.add_argument("--only", choices=(*WORKS, "capacity"), action="append", help="may be repeated")
    parser.add_argument("--pairs", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--warmup", type=int, default=5)
    options = parser.parse_args()
    chosen = options.only or (*WORKS, "capacity")
    if not options.peer and set(chosen) & set(WORKS):
        parser.error("the peer's command is empty")
    are_met = [compare(name, options) for name in WORKS if name in chosen]
    if "capacity" in chosen:
        find_capacity(options)
    return 0 if all(are_met) else 1


if __name__ == "__main__":
    sys.exit(main())
