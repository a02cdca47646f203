// The JavaScript decoder and interpolation against the C ones.
import assert from "node:assert/strict";
import { test } from "node:test";

import { unpack } from "../../../proto/clients/js/src/msgpack.js";
import { PackedDecoder } from "../../../proto/clients/js/src/packed.js";
import { connectToFake, vectors } from "./support.js";

const games = vectors("games");

/** Gives the client each message, and yields each scene that it should then show. */
function* play(client, socket) {
    for (const vector of games) {
        if (vector.message) socket.deliver(vector.message);
        else yield vector;
        assert.equal(client.connection, "open");
    }
}

function start(t) {
    const { client, sockets } = connectToFake();
    t.after(() => client.close());
    return { client, scenes: play(client, sockets[0]) };
}

const sorted = (rows) => [...rows.values()].sort((a, b) => a.id - b.id);

function assertTable(client, { name, transient, fields }, cells) {
    const rows = transient ? client.events : sorted(client.tables[name]);
    const named = (value, cell) => {
        const field = fields[(cell % (1 + fields.length)) - 1];
        return field?.kind === "name" ? (field.names[value] ?? null) : value;
    };
    const shown = rows.flatMap((row) => [row.id, ...fields.map((field) => row[field.name])]);
    assert.deepEqual(shown, cells.map(named), name);
}

test("random games give the rows of the server's view", (t) => {
    const { client, scenes } = start(t);
    let [count, keyframes, events] = [0, 0, 0];
    client.on("snapshot", ({ keyframe }) => (keyframes += keyframe));
    client.on("event", () => events++);
    for (const { tables } of scenes) {
        client.welcome.tables.forEach((table, index) => assertTable(client, table, tables[index]));
        count++;
    }
    assert(count > 1500 && keyframes > 80 && events > 1000, `${count}, ${keyframes}, ${events}`);
});

test("appear, change and gone tell exactly what became of each entity", (t) => {
    const { client, scenes } = start(t);
    const told = new Map();
    const copy = (row) => JSON.stringify({ ...row, smooth_x: 0, smooth_y: 0 });
    const faults = [];
    const check = (isRight, what) => isRight || faults.push(what);
    const levelOf = new Map();
    client.on("appear", (row) => {
        check(!levelOf.has(row), "a row appeared twice");
        levelOf.set(row, client.level.level_run);
        told.set(row, copy(row));
    });
    client.on("change", (row) => {
        check(told.has(row) && told.get(row) !== copy(row), "a change was none");
        told.set(row, copy(row));
    });
    client.on("level", () => check(told.size === 0, "a row outlasted its level"));
    client.on("gone", (row) => check(told.delete(row) && !client.entities.has(row.id), "a row went twice"));
    while (!scenes.next().done) {
        assert.equal(told.size, client.entities.size);
        for (const row of client.entities.values()) {
            assert.equal(told.get(row), copy(row));
            assert.equal(levelOf.get(row), client.match.level_run);
        }
    }
    assert.deepEqual(faults, []);
    assert(new Set(levelOf.values()).size > 1, "no game had a second level");
});

test("interpolation gives the places that the C library gives", (t) => {
    const { client, scenes } = start(t);
    const between = { entities: 0, projectiles: 0, window: 0 };
    for (const scene of scenes) {
        if (scene.frames_ms.length === 0) continue;
        for (const nowMs of scene.frames_ms) client.interpolate(nowMs);
        const placesOf = (name) => sorted(client.tables[name]).flatMap((row) => [row.smooth_x, row.smooth_y]);
        const places = {
            entities: placesOf("entities"),
            projectiles: placesOf("projectiles"),
            window: [client.match.smooth_window_x, client.match.smooth_window_y],
        };
        for (const [part, values] of Object.entries(places)) {
            assert.equal(values.length, scene[part].length);
            values.forEach((value, i) => assert(Math.abs(value - scene[part][i]) < 0.001, part));
            between[part] += values.filter((value) => !Number.isInteger(value)).length;
        }
    }
    assert(Math.min(...Object.values(between)) > 50, JSON.stringify(between));
});

test("extreme values and damage decode, or are refused, as in C", () => {
    const [{ message }, ...frames] = vectors("extremes");
    const decoder = new PackedDecoder(unpack(message));
    for (const { packed, tables } of frames) {
        if (!tables) {
            assert.throws(() => decoder.decode(packed), RangeError);
            continue;
        }
        decoder.decode(packed);
        assert.deepEqual(
            decoder.tables.map(({ latest }) => [...latest.cells.subarray(0, latest.size)]),
            tables,
        );
    }
    const refused = frames.filter(({ tables }) => !tables).length;
    assert(refused > 300 && frames.length - refused > 1500, `${refused} refused`);
});
