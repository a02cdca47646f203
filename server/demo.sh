#!/bin/sh
# usage: server/demo.sh [PROGRAM]
# Hosts one match at full speed, plays it with two bot clients, and verifies its replay.
set -eu

program=${1:-build/truetick}
folder=$(mktemp -d)
running=''

clean_up() {
    for pid in $running; do
        kill "$pid" 2>/dev/null || true
    done
    wait
    rm -rf "$folder"
}
trap clean_up EXIT
trap 'exit 1' HUP INT PIPE TERM

fail() {
    echo "The demo failed: $1." >&2
    cat "$folder/server.log" >&2
    exit 1
}

step() {
    printf '\n$ truetick %s\n' "$*"
}

# Becomes the program, under a time limit so that nothing hangs. Call it with & or in a subshell.
truetick() {
    exec timeout --foreground --kill-after=5 60 "$program" "$@"
}

await_address() {
    for _ in $(seq 100); do
        sed -n 's/^listening on //p' "$folder/server.log" | grep . && return
        sleep 0.1
    done
    return 1
}

# usage: start_bot TEAM BOT ENCODING
start_bot() {
    step bot "$2" --encoding "$3" --server "$address" '&'
    TRUETICK_SEAT_TOKEN=$(awk -v team="$1" '$1 == "seat" && $3 == team { print $2; exit }' "$folder/seats")
    export TRUETICK_SEAT_TOKEN
    truetick bot "$2" --encoding "$3" --server "$address" >"$folder/$1.result" &
    running="$running $!"
}

step serve --lockstep --listen 127.0.0.1:0 --data "$folder/data" '&'
: >"$folder/server.log"
truetick serve --lockstep --listen 127.0.0.1:0 --data "$folder/data" >>"$folder/server.log" 2>&1 &
server=$! running=$!
address=$(await_address) || fail "the server did not start listening"
echo "listening on $address"

step create skirmish --server "$address"
(truetick create skirmish --server "$address") >"$folder/seats" || fail "no match was created"
cat "$folder/seats"

start_bot red rush packed
red=$!
start_bot blue turtle plain
blue=$!
wait "$red" || fail "red's bot did not finish"
wait "$blue" || fail "blue's bot did not finish"
running=$server
cat "$folder/red.result"
cmp -s "$folder/red.result" "$folder/blue.result" || fail "the bots were told different results"

step results --data "$folder/data"
(truetick results --data "$folder/data") || fail "the results cannot be listed"

replay=$(find "$folder/data" -name '*.ttr')
step verify "$replay"
(truetick verify "$replay") || fail "the replay does not verify"

kill "$server" || fail "the server stopped early"
running=''
wait "$server" || fail "the server did not stop cleanly"
