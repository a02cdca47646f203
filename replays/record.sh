#!/bin/sh
# Records the replays in this folder afresh. A change of behaviour needs this, and a new simulation version.
set -eu
truetick=$(realpath "${1:-build/truetick}")
cd "$(dirname "$0")"

for game in sources/*.yaml; do
    name=$(basename "$game" .yaml)
    "$truetick" run "$game" --commands "sources/$name.jsonl" --record "$name.ttr"
done
"$truetick" run skirmish --bot red=rush --bot blue=turtle --record skirmish.ttr
