// The client against a real server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { WebSocket } from "ws";

import { Client, createMatch, streamUrl } from "../../../proto/clients/js/src/index.js";
import { serve } from "./server.js";
import { collect, next } from "./support.js";

/** Only a hang should ever reach this. */
const PATIENT = { timeout: 120_000 };
const TILE = 256;

/** A duel in lockstep, in which red is seated and blue lets it run. */
async function duel(t, ...options) {
    const server = await serve(t, "replays/sources/duel.yaml", "--lockstep", ...options);
    const { id, seats } = await createMatch(server.url, { game: "duel" });
    const connect = (options) => {
        const client = new Client(streamUrl(server.url, id), { WebSocket, ...options });
        t.after(() => client.close());
        return client;
    };
    const [red, blue] = seats.map(({ token }) => connect({ token, name: `<b>${token.length}é` }));
    blue.on("snapshot", () => blue.next());
    await Promise.all([next(red, "snapshot"), next(blue, "snapshot")]);
    return { server, seats, connect, red, blue };
}

async function advance(client, steps) {
    for (let step = 0; step < steps; step++) {
        client.next();
        await next(client, "snapshot");
    }
}

function playOut(client) {
    client.on("snapshot", () => client.next());
    client.next();
    return next(client, "connection", ({ state }) => state === "closed");
}

test("a game's own arguments, fields, events and error", PATIENT, async (t) => {
    const server = await serve(t, "tests/workshop", "--lockstep");
    const { id, seats } = await createMatch(server.url, { game: "workshop", bots: { blue: "turtle" } });
    const red = new Client(streamUrl(server.url, id), { WebSocket, token: seats[0].token });
    t.after(() => red.close());
    await next(red, "snapshot");
    const [ada, bob] = [...red.entities.values()].sort((a, b) => a.x - b.x);
    assert.deepEqual([ada.mana, bob.mana, ada.secret], [2.5 * TILE, 0, undefined]);
    assert.deepEqual(red.welcome.game.commands[0].units, ["wizard", "frog"]);

    const args = { gift: "frog", patron: "blue", count: 3, power: -320, loud: true, again: 99 };
    red.command({ do: "wish", args: { ...args, at: [512, 768], extra: undefined } });
    red.command({ do: "tame", units: [ada.id], args: { pet: bob.id } });
    await advance(red, 1);
    assert.deepEqual([red.match.gift, red.match.patron, red.match.loud], ["frog", "blue", 1]);
    assert.deepEqual([red.events[0].kind, red.events[0].amount, red.events[0].y], ["wished", 3, 768]);
    // The packed encoding expects a `number` to go on as it has moved, and interpolation is for places alone.
    for (const steps of [0, 1, 2]) {
        await advance(red, steps);
        red.interpolate();
        assert.deepEqual([ada.pet, ada.mana, ada.smooth_mana], [bob.id, -320, undefined]);
    }

    red.command({ do: "fumble" });
    await playOut(red);
    const { file, line, traceback } = red.result.error;
    assert.deepEqual([red.result.reason, file, line, traceback.length], ["script_error", "rules.lua", 38, 2]);
});

test("a match is played to its result", PATIENT, async (t) => {
    const { red } = await duel(t);
    const [ada] = red.entities.values();
    const [appeared, gone, events] = ["appear", "gone", "event"].map((type) => collect(red, type));
    assert.deepEqual([red.welcome.team, red.level.width, red.entities.size], ["red", 64, 1]);
    assert.deepEqual([ada.name, ada.type, ada.x, ada.smooth_x], ["ada", "soldier", 10.5 * TILE, 10.5 * TILE]);

    const answers = Promise.all([
        red.command({ do: "attack_move", units: [ada.id], to: [40 * TILE, ada.y] }),
        red.command({ do: "attack", units: "all", target: 99 }),
    ]);
    assert.equal((await playOut(red)).reason, "the match is over");
    assert.deepEqual(await answers, [
        { ok: true, tick: 1 },
        { ok: false, reason: "no such unit" },
    ]);
    assert.deepEqual([red.result.outcome, red.result.reason], ["draw", "eliminate"]);
    assert.deepEqual(
        appeared.map(({ team }) => team),
        ["blue"],
    );
    assert(gone.includes(ada) && ada.x > 30 * TILE);
    assert(events.some(({ kind, entity }) => kind === "death" && entity === ada.id));
});

test("speed sets how fast interpolation catches up", PATIENT, async (t) => {
    const { red } = await duel(t);
    const [ada] = red.entities.values();
    red.command({ do: "move", units: "all", to: [0, ada.y] });
    await advance(red, 10);
    red.interpolate(0);
    red.interpolate(10);
    assert(ada.smooth_x > ada.x && ada.smooth_y === ada.y);
    red.speed = 16;
    red.interpolate(20);
    assert.equal(ada.smooth_x, ada.x);
});

test("players chat, ping and see who is there", PATIENT, async (t) => {
    const { red, blue } = await duel(t);
    red.chat("for us", "team");
    red.chat("héllo");
    const line = await next(blue, "chat");
    assert.deepEqual([line.team, line.name, line.text], ["red", blue.status.seats[0].name, "héllo"]);
    assert.match(line.name, /^<b>\d+é$/);
    assert((await red.ping()) >= 0);
    blue.close();
    await next(red, "status", ({ seats }) => !seats[1].connected);
    assert.equal(red.status.seats[1].connected, false);
});

for (const signal of ["SIGKILL", "SIGTERM"]) {
    test(`players get back into their seats after ${signal} and a restart`, PATIENT, async (t) => {
        const { server, red } = await duel(t);
        const [ada] = red.entities.values();
        await advance(red, 20);
        const [states, gone] = [collect(red, "connection"), collect(red, "gone")];
        const unanswered = red.command({ do: "stop", units: "all" });
        await server.stop(signal);
        assert.equal((await unanswered).ok, false);

        const [snapshot] = await Promise.all([
            next(red, "snapshot", ({ keyframe }) => keyframe),
            server.start(),
        ]);
        assert.deepEqual(
            [snapshot.keyframe, states[0].state, states.at(-1).state],
            [true, "reconnecting", "open"],
        );
        assert.deepEqual(gone, [ada]);
        assert.deepEqual(
            [...red.entities.values()].map(({ name }) => name),
            ["ada"],
        );
        const surrender = red.command({ do: "surrender" });
        await playOut(red);
        assert.deepEqual([(await surrender).ok, red.result.winners], [true, ["blue"]]);
    });
}

test("a second client takes the seat, and a late one is told the result", PATIENT, async (t) => {
    const { red, seats, connect } = await duel(t);
    const successor = connect({ token: seats[0].token });
    const [{ state }] = await Promise.all([next(red, "connection"), next(successor, "snapshot")]);
    assert.equal(state, "closed");
    successor.command({ do: "surrender" });
    await playOut(successor);

    const late = connect({ token: seats[0].token });
    assert.equal((await next(late, "connection")).state, "closed");
    assert.deepEqual(late.result, successor.result);
});

test("a spectator sees both teams", PATIENT, async (t) => {
    const { red, connect } = await duel(t, "--limit", "spectator_delay_s=0");
    const spectator = connect({});
    await next(spectator, "snapshot");
    assert.equal(spectator.welcome.team, null);
    assert.deepEqual(
        [...spectator.entities.values()].map(({ team }) => team),
        ["red", "blue"],
    );
    red.command({ do: "surrender" });
    const [result] = await Promise.all([next(spectator, "result"), playOut(red)]);
    assert.deepEqual(result, red.result);
});

test("a delayed spectator is told how long to wait", PATIENT, async (t) => {
    const { red, connect } = await duel(t);
    const spectator = connect({});
    await next(spectator, "welcome");
    const [{ seconds }] = await Promise.all([next(spectator, "countdown"), advance(red, 40)]);
    assert(seconds > 100 && seconds <= 120);
    assert.deepEqual([spectator.match, spectator.entities.size], [null, 0]);
});

test("createMatch shows the admin token, and rejects with the server's reason", PATIENT, async (t) => {
    const server = await serve(t, "--closed");
    await assert.rejects(createMatch(server.url, { game: "skirmish" }), /admin/);
    const adminToken = readFileSync(join(server.data, "admin-token"), "utf8").trim();
    assert.equal((await createMatch(`${server.url}/`, { game: "skirmish" }, { adminToken })).seats.length, 2);
});
