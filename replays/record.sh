#!/bin/sh
# Records the replays in this folder afresh. A change of behaviour needs this, and a new simulation version.
set -eu
truetick=$(realpath "${1:-build/truetick}")
cd "$(dirname "$0")"

# A scene is sources/NAME.yaml, with any commands in NAME.jsonl and any seats, one a line, in NAME.seats.
record_scene() {
    name=$1
    set -- "sources/$name.yaml" --record "$name.ttr"
    if [ -f "sources/$name.jsonl" ]; then
        set -- "$@" --commands "sources/$name.jsonl"
    fi
    if [ -f "sources/$name.seats" ]; then
        while read -r seat; do set -- "$@" --seat "$seat"; done < "sources/$name.seats"
    fi
    echo "$name:"
    # Some scenes are meant to abort, which is status 1. tests/e2e/test_recorded.py knows how each must end.
    "$truetick" run "$@" || [ $? -eq 1 ]
}

for game in sources/*.yaml; do
    record_scene "$(basename "$game" .yaml)"
done

# Whole games would take megabytes. These stop after the first battles, take only the level with the
# boss, and stop after the first captures.
"$truetick" run skirmish --level crossings --seed 2 --ticks 3400 --bot red=rush --bot blue=turtle --record skirmish.ttr
"$truetick" run raid --level citadel --bot pilots=rush --bot pilots=turtle --record raid.ttr
"$truetick" run flags --ticks 900 --bot red=rush --bot red=turtle --bot blue=rush --bot blue=turtle --record flags.ttr
