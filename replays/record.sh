#!/bin/sh
# Records the replays in this folder afresh. A change of behaviour needs this, and a new simulation version.
set -eu
truetick=$(realpath "${1:-build/truetick}")
cd "$(dirname "$0")"

for game in sources/*.yaml; do
    name=$(basename "$game" .yaml)
    "$truetick" run "$game" --commands "sources/$name.jsonl" --record "$name.ttr"
done

# Whole games would take megabytes. These stop after the first battles, and take only the level with the boss.
"$truetick" run skirmish --level crossings --seed 2 --ticks 3400 --bot red=rush --bot blue=turtle --record skirmish.ttr
"$truetick" run raid --level citadel --bot pilots=rush --bot pilots=turtle --record raid.ttr
