#!/bin/sh
# usage: check.sh PROGRAM FOLDER...
# Each FOLDER is named for a machine, and holds the program as built for it, and its libraries in root/.
set -eu
native=$1
shift

natively() {
    "$native" "$@"
}

emulated() {
    "qemu-$machine" -L "$folder/root" "$folder/truetick" "$@"
}

# usage: play RUNNER FOLDER NAME STATUS ARGUMENT...
play() {
    runner=$1 into=$2/$3 expected=$4 status=0
    shift 4
    $runner run "$@" --record "$into.ttr" >"$into.txt" 2>&1 || status=$?
    [ $status = "$expected" ] || { echo "FAIL run $*: exit status $status"; cat "$into.txt"; exit 1; }
    $runner replay dump "$into.ttr" --tick 1 >"$into.jsonl"
}

# usage: record RUNNER FOLDER
record() {
    rm -rf "$2"
    mkdir -p "$2"
    play "$@" skirmish 0 skirmish --level dunes --seed 7 --ticks 1500 --bot red=rush --bot blue=turtle
    play "$@" raid 0 raid --ticks 600 --bot pilots=rush
    play "$@" numbers 0 tests/cross/lua --level numbers
    play "$@" fuel 1 tests/cross/lua --level fuel
    play "$@" memory 1 tests/cross/lua --level memory
}

for folder; do
    machine=$(basename "$folder")
    record natively "$folder/here"
    record emulated "$folder/there"
    echo "$machine verifies what was recorded here:"
    emulated verify replays "$folder/here"
    echo "This machine verifies what $machine has recorded:"
    natively verify "$folder/there"
    # Another build of Zstandard may compress to other bytes.
    diff -r -x '*.ttr' "$folder/here" "$folder/there" || { echo "FAIL $machine printed something else"; exit 1; }
done
