// A server and folders that last as long as a test.
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Listener, makeFolder } from "../program.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

export function temporaryFolder(test) {
    const folder = makeFolder();
    test.after(() => rmSync(folder, { recursive: true }));
    return folder;
}

class Server extends Listener {
    data = makeFolder();
    #options;

    constructor(options) {
        super();
        this.#options = options;
    }

    get url() {
        return `http://${this.address}`;
    }

    start() {
        return this.listen(["serve", ...this.#options, "--data", this.data], ROOT);
    }
}

/** The options are those of `truetick serve`. */
export async function serve(test, ...options) {
    const server = new Server(options);
    test.after(async () => {
        await server.stop("SIGKILL");
        rmSync(server.data, { recursive: true });
    });
    await server.start();
    return server;
}
