// Runs the program that the variable TRUETICK names, on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

export function program() {
    assert(process.env.TRUETICK, "set TRUETICK to the path of the program, such as build/truetick");
    return resolve(process.env.TRUETICK);
}

export const makeFolder = () => mkdtempSync(join(tmpdir(), "truetick-test-"));

/** A `serve` or a `view`. It picks a free port, and after a stop comes back on the same one. */
export class Listener {
    address = "127.0.0.1:0";
    /** The address that it printed for a browser. */
    pageUrl = "";
    #process;

    async listen(words, cwd) {
        const all = [...words.map(String), "--listen", this.address];
        this.#process = spawn(program(), all, { cwd, stdio: ["ignore", "pipe", "pipe"] });
        let log = "";
        this.#process.stderr.on("data", (text) => (log += text));
        const lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
        const [first, second] = [await lines.next(), await lines.next()];
        this.address =
            /^listening on (\S+)$/.exec(first.value)?.[1] ?? assert.fail(`it did not start: ${log}`);
        this.pageUrl = second.value;
    }

    /** Returns its exit status. */
    async stop(signal = "SIGTERM") {
        if (this.#process.kill(signal)) await once(this.#process, "exit");
        return this.#process.exitCode;
    }
}
