// Runs `truetick serve` on a free loopback port. The variable TRUETICK names the program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export function program() {
    assert(process.env.TRUETICK, "set TRUETICK to the path of the program, such as build/truetick");
    return resolve(process.env.TRUETICK);
}

const makeFolder = () => mkdtempSync(join(tmpdir(), "truetick-test-"));

/** It lasts as long as the test. */
export function temporaryFolder(test) {
    const folder = makeFolder();
    test.after(() => rmSync(folder, { recursive: true }));
    return folder;
}

class Server {
    data = makeFolder();
    address = "127.0.0.1:0";
    #options;
    #process;

    constructor(options) {
        this.#options = options;
    }

    get url() {
        return `http://${this.address}`;
    }

    /** After a stop, it comes back on the same port with the same data. */
    async start() {
        const words = ["serve", ...this.#options, "--listen", this.address, "--data", this.data];
        this.#process = spawn(program(), words, { cwd: ROOT, stdio: ["ignore", "pipe", "pipe"] });
        let log = "";
        this.#process.stderr.on("data", (text) => (log += text));
        const lines = createInterface(this.#process.stdout);
        const [line] = await Promise.race([once(lines, "line"), once(this.#process, "close")]);
        this.address =
            /^listening on (\S+)$/.exec(line)?.[1] ?? assert.fail(`the server did not start: ${log}`);
    }

    async stop(signal = "SIGTERM") {
        if (this.#process.kill(signal)) await once(this.#process, "exit");
    }
}

/** It lasts as long as the test. The options are those of `truetick serve`. */
export async function serve(test, ...options) {
    const server = new Server(options);
    test.after(async () => {
        await server.stop("SIGKILL");
        rmSync(server.data, { recursive: true });
    });
    await server.start();
    return server;
}
