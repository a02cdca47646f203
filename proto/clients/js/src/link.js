// A WebSocket that comes back by itself.
import { pack, unpack } from "./msgpack.js";

/** @typedef {import("./types.js").ConnectionState} ConnectionState */
/** @typedef {import("./types.js").Message} Message */

/**
 * What is needed of a WebSocket class: the browser's has it, and so has that of the package `ws`.
 * @typedef {new (url: string) => {
 *     binaryType: string, send(data: any): void, close(): void,
 *     addEventListener(type: any, listener: (event: any) => void): void,
 * }} SocketClass
 */

/**
 * @typedef {object} Owner
 * @property {Message} join is sent first on each connection
 * @property {(message: Message | Uint8Array) => void} onMessage throws if the message makes no sense
 * @property {(state: ConnectionState, reason: string | null) => void} onState
 */

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5000;
const CHECK_MS = 2000;
/** Checks are counted, and not timed: a hidden tab's timers may be a minute apart while its line is fine. */
const SILENT_CHECKS = 5;

export class Link {
    /** @type {ConnectionState} */
    state = "connecting";
    #url;
    #Socket;
    #owner;
    /** @type {InstanceType<SocketClass> | null} */
    #socket = null;
    /** For the next check, or the next attempt. @type {ReturnType<typeof setTimeout> | undefined} */
    #timer;
    #silentChecks = 0;
    #waitMs = FIRST_WAIT_MS;
    #isOver = false;
    /** What was sent before the first welcome. @type {Uint8Array[]} */
    #early = [];

    /** @param {string} url @param {SocketClass} Socket @param {Owner} owner */
    constructor(url, Socket, owner) {
        this.#url = url;
        this.#Socket = Socket;
        this.#owner = owner;
        this.#connect();
    }

    /** Returns false, and drops the message, while reconnecting and once closed. @param {Message} message */
    send(message) {
        if (this.state === "open") this.#socket?.send(pack(message));
        else if (this.state === "connecting") this.#early.push(pack(message));
        else return false;
        return true;
    }

    /** @param {string} reason */
    close(reason) {
        if (this.state === "closed") return;
        this.#hangUp();
        this.#enter("closed", reason);
    }

    #connect() {
        const socket = (this.#socket = new this.#Socket(this.#url));
        /** @param {string} type @param {(event: any) => void} listener */
        const on = (type, listener) =>
            socket.addEventListener(type, (event) => socket === this.#socket && listener(event));
        socket.binaryType = "arraybuffer";
        on("open", () => socket.send(pack(this.#owner.join)));
        on("message", ({ data }) => this.#receive(data));
        on("error", () => this.#lose("the connection failed"));
        on("close", () => this.#lose("the connection was lost"));
        this.#silentChecks = 0;
        this.#timer = setTimeout(() => this.#check(), CHECK_MS);
    }

    #hangUp() {
        const socket = this.#socket;
        this.#socket = null;
        this.#early = [];
        clearTimeout(this.#timer);
        socket?.close();
    }

    /** @param {string} reason */
    #lose(reason) {
        if (this.#isOver) return this.close("the match is over");
        this.#hangUp();
        // By chance, so that a restarted server's clients do not all come at once.
        this.#timer = setTimeout(() => this.#connect(), this.#waitMs * (1 - Math.random() / 2));
        this.#waitMs = Math.min(2 * this.#waitMs, LONGEST_WAIT_MS);
        this.#enter("reconnecting", reason);
    }

    #check() {
        if (++this.#silentChecks > SILENT_CHECKS) return this.#lose("the server does not answer");
        if (this.#silentChecks > 1 && this.state === "open") this.send({ type: "ping" });
        this.#timer = setTimeout(() => this.#check(), CHECK_MS);
    }

    /** @param {ArrayBuffer} data */
    #receive(data) {
        this.#silentChecks = 0;
        try {
            this.#take(unpack(new Uint8Array(data)));
        } catch (error) {
            this.close(error instanceof Error ? error.message : String(error));
        }
    }

    /** @param {Message | Uint8Array} message */
    #take(message) {
        if (message instanceof Uint8Array) return this.#owner.onMessage(message);
        const opens = message.type === "welcome" && this.state !== "open";
        if (opens) this.#open();
        if (message.type === "result") this.#isOver = true;
        this.#owner.onMessage(message);
        if (this.state === "closed") return;
        if (opens) this.#owner.onState("open", null);
        if (message.type === "error" && message.retry) this.#lose(message.reason);
        else if (message.type === "error") this.close(message.reason);
    }

    /** The owner hears of it after the welcome, but can already answer that. */
    #open() {
        this.state = "open";
        this.#waitMs = FIRST_WAIT_MS;
        for (const bytes of this.#early.splice(0)) this.#socket?.send(bytes);
    }

    /** @param {ConnectionState} state @param {string} reason */
    #enter(state, reason) {
        this.state = state;
        this.#owner.onState(state, reason);
    }
}
