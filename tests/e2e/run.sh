#!/bin/sh
# Runs the end-to-end tests, a few files at once, since many of them mostly wait for a server's timeouts.
set -eu
unset GITHUB_ACTIONS # it adds to what `verify` prints
cd "$(dirname "$0")"

if [ $# = 0 ]; then
    printf '%s\n' test_*.py | xargs -P 4 -n 1 ./run.sh
elif output=$("${PYTHON:-python3}" -m unittest "$1" 2>&1); then
    printf '%-26s %s\n' "$1" "$(echo "$output" | tail -n 3 | xargs)"
else
    printf 'FAIL %s\n%s\n' "$1" "$output"
    exit 1
fi
