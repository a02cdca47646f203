import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";

import { Client } from "../../../proto/clients/js/src/index.js";
import { pack, unpack } from "../../../proto/clients/js/src/msgpack.js";
import { program } from "../program.js";

/** The lines that vectors.c prints, with their bytes parsed. */
export function vectors(set) {
    const printer = join(dirname(program()), "tests/web/client/vectors");
    const lines = execFileSync(printer, [set], { maxBuffer: 2 ** 28, encoding: "utf8" })
        .trimEnd()
        .split("\n");
    return lines.map((line) => {
        const vector = JSON.parse(line);
        for (const key of ["message", "packed"])
            if (key in vector) vector[key] = new Uint8Array(Buffer.from(vector[key], "hex"));
        return vector;
    });
}

/** A client whose server is the test. `sockets` has each that it has opened. */
export function connectToFake(options = {}) {
    const sockets = [];
    class FakeSocket {
        sent = [];
        isClosed = false;
        #listeners = {};

        constructor() {
            sockets.push(this);
        }
        addEventListener(type, listener) {
            this.#listeners[type] = listener;
        }
        send(bytes) {
            this.sent.push(unpack(bytes));
        }
        close() {
            this.isClosed = true;
        }
        fire(type, event) {
            this.#listeners[type](event);
        }
        deliver(bytes) {
            this.fire("message", { data: bytes.buffer });
        }
        say(message) {
            this.deliver(pack(message));
        }
    }
    return { client: new Client("ws://fake", { ...options, WebSocket: FakeSocket }), sockets };
}

/** The next notice of that type which passes the check. */
export function next(client, type, passes = () => true) {
    return new Promise((resolve) => {
        const leave = client.on(type, (notice) => {
            if (!passes(notice)) return;
            leave();
            resolve(notice);
        });
    });
}

/** Fills with the notices of that type. */
export function collect(client, type) {
    const notices = [];
    client.on(type, (notice) => notices.push(notice));
    return notices;
}
