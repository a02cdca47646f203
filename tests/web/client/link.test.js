// Reconnection, with a fake socket and a fake clock.
import assert from "node:assert/strict";
import { test } from "node:test";

import { collect, connectToFake } from "./support.js";

const WELCOME = { type: "welcome", protocol: 1, game: { tick_rate: 20 }, tables: [] };

function welcome(socket) {
    socket.fire("open");
    socket.say(WELCOME);
}

/** `pass` moves the clock on. No timer takes less than `leastMs`, as in a hidden tab. */
function start(t, leastMs = 0) {
    const timers = new Set();
    let nowMs = 0;
    t.mock.method(Date, "now", () => nowMs);
    t.mock.method(performance, "now", () => nowMs);
    t.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
    t.mock.method(globalThis, "setTimeout", (ring, ms) => {
        const timer = { ring, dueMs: nowMs + Math.max(ms, leastMs) };
        timers.add(timer);
        return timer;
    });
    const pass = (ms) => {
        for (const endMs = nowMs + ms; nowMs < endMs;) {
            nowMs += 10;
            for (const timer of timers) if (timer.dueMs <= nowMs && timers.delete(timer)) timer.ring();
        }
    };
    const { client, sockets } = connectToFake({ token: "secret" });
    return { client, sockets, pass, states: collect(client, "connection") };
}

test("what is sent before the first welcome waits for it", async (t) => {
    const { client, sockets } = start(t);
    const answer = client.command({ do: "ready" });
    welcome(sockets[0]);
    assert.deepEqual(sockets[0].sent, [
        { type: "join", encoding: "packed", token: "secret" },
        { type: "command", do: "ready", id: 1 },
    ]);
    sockets[0].say({ type: "ack", id: 1, tick: 7 });
    assert.deepEqual(await answer, { ok: true, tick: 7 });
});

test("the wait between attempts doubles up to five seconds, and starts over after a welcome", (t) => {
    const { sockets, pass } = start(t);
    const assertWait = (mostMs) => {
        const count = sockets.length;
        sockets.at(-1).fire("error");
        sockets.at(-1).fire("close");
        pass(mostMs / 2 - 10);
        assert.equal(sockets.length, count);
        pass(mostMs / 2 + 10);
        assert.equal(sockets.length, count + 1);
    };
    [500, 1000, 2000, 4000, 5000, 5000].forEach(assertWait);
    welcome(sockets.at(-1));
    assertWait(500);
});

test("a loss answers all that waits, and nothing is kept for the next connection", async (t) => {
    const { client, sockets, pass } = start(t);
    welcome(sockets[0]);
    const waiting = [client.command({ do: "ready" }), client.ping()];
    sockets[0].say({ type: "error", reason: "stopping", retry: true });
    assert.deepEqual(await Promise.all(waiting), [{ ok: false, reason: "stopping" }, NaN]);
    assert.deepEqual(await client.command({ do: "ready" }), { ok: false, reason: "there is no connection" });
    pass(500);
    welcome(sockets[1]);
    assert.deepEqual(sockets[1].sent, [sockets[0].sent[0]]);
});

test("a command that cannot be written is refused", async (t) => {
    const { client } = start(t);
    assert.deepEqual(await client.command({ do: "attack", target: 1n }), {
        ok: false,
        reason: "a message cannot hold a bigint",
    });
});

test("a silent line is pinged, and given up only if it does not answer", (t) => {
    const { client, sockets, pass, states } = start(t);
    welcome(sockets[0]);
    for (let round = 0; round < 10; round++) {
        pass(4000);
        assert.deepEqual(sockets[0].sent.pop(), { type: "ping" });
        sockets[0].say({ type: "pong", id: 0 });
    }
    assert.equal(client.connection, "open");
    pass(12_000);
    assert.deepEqual(states.at(-1), { state: "reconnecting", reason: "the server does not answer" });
    assert(sockets[0].isClosed);
});

test("timers that come a minute apart do not end a line that answers", (t) => {
    const { client, sockets, pass } = start(t, 60_000);
    welcome(sockets[0]);
    for (let minute = 0; minute < 20; minute++) {
        pass(60_000);
        if (sockets[0].sent.pop()?.type === "ping") sockets[0].say({ type: "pong", id: 0 });
    }
    assert.deepEqual([client.connection, sockets.length], ["open", 1]);
});

const endings = {
    "the match is over": ({ socket }) => socket.say({ type: "result" }),
    "taken over": ({ socket }) => socket.say({ type: "error", reason: "taken over" }),
    "the client was closed": ({ client }) => client.close(),
    "the server speaks another version of the protocol": ({ socket }) =>
        socket.say({ ...WELCOME, protocol: 2 }),
    "a snapshot came before its keyframe": ({ socket }) => socket.say(new Uint8Array(1)),
    "a message is cut short": ({ socket }) => socket.deliver(Uint8Array.of(0x81)),
};
for (const [reason, end] of Object.entries(endings)) {
    test(`it stays closed after: ${reason}`, (t) => {
        const { client, sockets, pass, states } = start(t);
        welcome(sockets[0]);
        end({ client, socket: sockets[0] });
        sockets[0].fire("close");
        pass(60_000);
        assert.deepEqual(states, [
            { state: "open", reason: null },
            { state: "closed", reason },
        ]);
        assert.equal(sockets.length, 1);
    });
}

test("a listener may close the client while it waits to reconnect", (t) => {
    const { client, sockets, pass } = start(t);
    client.on("connection", () => client.close());
    sockets[0].fire("close");
    pass(60_000);
    assert.deepEqual([client.connection, sockets.length], ["closed", 1]);
});

test("unknown messages reach their listeners, even past one that throws or leaves", (t) => {
    const { client, sockets } = start(t);
    const report = t.mock.method(globalThis, "queueMicrotask", () => {});
    const leave = client.on("news", () => {
        leave();
        throw new Error("faulty");
    });
    const heard = collect(client, "news");
    welcome(sockets[0]);
    sockets[0].say({ type: "news", n: 1 });
    sockets[0].say({ type: "news", n: 2 });
    assert.deepEqual(
        heard.map(({ n }) => n),
        [1, 2],
    );
    assert.equal(report.mock.callCount(), 1);
    assert.throws(report.mock.calls[0].arguments[0], /faulty/);
});
