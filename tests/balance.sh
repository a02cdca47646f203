#!/bin/sh
# Holds skirmish and the built-in bots to the targets of docs/skirmish.md, on every map.
# usage: tests/balance.sh PROGRAM [GAME]
set -u
program=$1 game=${2:-skirmish} status=0

series() {
    "$program" run "$game" --level "$level" "$@" || status=1
    echo
}

for level in crossings dunes bastions; do
    series --games 800 --bot red=rush --bot blue=turtle \
        --expect red=43..57 --expect rush=25..75 --expect eliminate=95..
    for bot in rush turtle; do
        series --games 400 --bot red=$bot --bot blue=$bot --expect red=43..57
    done
    for fourth in "" --bot=gold=turtle; do
        series --games 50 --no-swap --bot red=rush --bot blue=turtle --bot green=rush ${fourth:+"$fourth"} \
            --expect eliminate=80..
    done
done
exit $status
