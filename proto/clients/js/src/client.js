import { Link } from "./link.js";
import { PackedDecoder } from "./packed.js";
import { Playhead } from "./smoothing.js";
import { Table } from "./table.js";

/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").Notices} Notices */
/** @typedef {import("./types.js").Row} Row */
/** @typedef {import("./link.js").SocketClass} SocketClass */
/** @typedef {import("./types.js").Welcome} Welcome */

const PROTOCOL_VERSION = 1;
const USUAL_TABLES = ["match", "stages", "teams", "seats", "objectives", "jobs", "entities", "projectiles"];
const TABLES_OF_A_LEVEL = ["entities", "projectiles"];

/** A seat in a match, or a spectator of it. docs/client.md is the manual. */
export class Client {
    /** @type {Welcome | null} */
    welcome = null;
    /** @type {import("./types.js").Level | null} */
    level = null;
    /** @type {import("./types.js").Status | null} */
    status = null;
    /** @type {import("./types.js").Result | null} */
    result = null;
    /** For each lasting table, its rows by handle. @type {{[name: string]: Map<number, Row>}} */
    tables = Object.fromEntries(USUAL_TABLES.map((name) => [name, new Map()]));
    entities = /** @type {Map<number, import("./types.js").Entity>} */ (this.tables.entities);
    /** Those of the latest step. @type {Row[]} */
    events = [];
    /** The one row of the table `match`. @type {Row | null} */
    match = null;
    /** How many times faster than the tick rate the snapshots come. */
    speed = 1;

    #link;
    /** @type {PackedDecoder | null} */
    #decoder = null;
    /** @type {Map<string, Table>} */
    #lasting = new Map();
    /** @type {Table | null} */
    #eventTable = null;
    #playhead = new Playhead();
    /**
     * Each list is replaced and never changed, so a listener may subscribe or leave.
     * @type {Map<string, Function[]>}
     */
    #listeners = new Map();
    /** Who waits for the answer to each id. @type {Map<number, (answer: Message) => void>} */
    #waiting = new Map();
    #lastId = 0;

    /**
     * Connects at once. Without a token it is a spectator.
     * @param {string} url see streamUrl()
     * @param {{token?: string | null, name?: string | null, WebSocket?: SocketClass}} options
     */
    constructor(url, { token, name, WebSocket = globalThis.WebSocket } = {}) {
        if (!WebSocket)
            throw new TypeError(
                "there is no WebSocket: run Node with --experimental-websocket, or pass that of `ws`",
            );
        this.#link = new Link(url, WebSocket, {
            join: { type: "join", encoding: "packed", token: token || undefined, name: name || undefined },
            onMessage: (message) =>
                message instanceof Uint8Array ? this.#takeSnapshot(message) : this.#take(message),
            onState: (state, reason) => this.#takeState(state, reason),
        });
    }

    /** `open` from each welcome on. */
    get connection() {
        return this.#link.state;
    }

    /**
     * Returns a function that unsubscribes.
     * @template {string} T
     * @param {T} type
     * @param {(notice: T extends keyof Notices ? Notices[T] : any) => void} listener
     */
    on(type, listener) {
        /** Its own, in case the same listener is added twice. @type {typeof listener} */
        const entry = (notice) => listener(notice);
        const others = () => this.#listeners.get(type)?.filter((other) => other !== entry) ?? [];
        this.#listeners.set(type, [...others(), entry]);
        return () => void this.#listeners.set(type, others());
    }

    /** Sets `smooth_x` and `smooth_y` on each row that has a place. Call it once a frame. */
    interpolate(nowMs = performance.now()) {
        const lag = this.#playhead.advance(nowMs, (this.welcome?.game.tick_rate ?? 0) * this.speed);
        for (const table of this.#lasting.values()) table.interpolate(lag);
    }

    /**
     * Never rejects. A command whose connection was lost before its answer may still have applied.
     * @param {import("./types.js").Command} command
     * @returns {Promise<import("./types.js").Answer>}
     */
    async command(command) {
        const answer = await this.#ask({ ...command, type: "command" });
        return answer.type === "ack" ? { ok: true, tick: answer.tick } : { ok: false, reason: answer.reason };
    }

    /**
     * The line comes back as `chat`, or else a `refused` does.
     * @param {string} text
     * @param {string} [to] `all` (the default) or `team`
     */
    chat(text, to) {
        return this.send({ type: "chat", text, to });
    }

    /** The round trip in milliseconds, or NaN if the connection is lost. */
    async ping() {
        const sentMs = performance.now();
        const answer = await this.#ask({ type: "ping" });
        return answer.type === "pong" ? performance.now() - sentMs : NaN;
    }

    /** Lets a server in lockstep go on from the latest snapshot. Otherwise it does nothing. */
    next() {
        if (this.match && this.welcome?.lockstep) this.send({ type: "next", step: this.match.step });
    }

    /** Returns false, and drops the message, while reconnecting and once closed. @param {Message} message */
    send(message) {
        return this.#link.send(message);
    }

    close() {
        this.#link.close("the client was closed");
    }

    /** @param {Message} message @returns {Promise<Message>} */
    #ask(message) {
        const id = ++this.#lastId;
        return new Promise((resolve) => {
            if (this.send({ ...message, id })) this.#waiting.set(id, resolve);
            else resolve({ type: "refused", reason: "there is no connection" });
        }).catch((error) => ({ type: "refused", reason: error.message }));
    }

    /** @param {string} type @param {unknown} notice */
    #emit(type, notice) {
        const listeners = this.#listeners.get(type);
        for (let i = 0; listeners && i < listeners.length; i++) tell(listeners[i], notice);
    }

    /** @param {string} type @param {{items: Row[], count: number}} rows */
    #emitEach(type, { items, count }) {
        for (let i = 0; i < count; i++) this.#emit(type, items[i]);
    }

    #emitEntityNews() {
        const entities = this.#lasting.get("entities");
        if (!entities) return;
        this.#emitEach("gone", entities.gone);
        this.#emitEach("appear", entities.appeared);
        this.#emitEach("change", entities.changed);
    }

    /** @param {import("./types.js").ConnectionState} state @param {string | null} reason */
    #takeState(state, reason) {
        if (state !== "open") {
            for (const resolve of this.#waiting.values()) resolve({ type: "refused", reason });
            this.#waiting.clear();
        }
        this.#emit("connection", { state, reason });
    }

    /** @param {any} message */
    #take(message) {
        if (message.type === "welcome") this.#takeWelcome(message);
        else if (message.type === "level") this.#takeLevel(message);
        else if (message.type === "status") this.status = message;
        else if (message.type === "result") this.result = message;
        else if (["ack", "refused", "pong"].includes(message.type)) {
            this.#waiting.get(message.id)?.(message);
            this.#waiting.delete(message.id);
        }
        this.#emit(message.type, message);
    }

    /** @param {string[]} names of tables */
    #clear(names) {
        for (const name of names) this.#lasting.get(name)?.clear();
        this.events = [];
        this.#emitEntityNews();
    }

    /** @param {Welcome} welcome */
    #takeWelcome(welcome) {
        if (welcome.protocol !== PROTOCOL_VERSION)
            throw new Error("the server speaks another version of the protocol");
        this.#clear([...this.#lasting.keys()]);
        this.#lasting.clear();
        this.#playhead = new Playhead();
        this.match = this.#eventTable = null;
        this.welcome = welcome;
        const { tables } = (this.#decoder = new PackedDecoder(welcome.tables));
        welcome.tables.forEach((schema, index) => {
            const { name, transient } = schema;
            if (!transient)
                this.#lasting.set(name, new Table(schema, tables[index], (this.tables[name] ??= new Map())));
            else if (name === "events") this.#eventTable = new Table(schema, tables[index], new Map());
        });
    }

    /** @param {import("./types.js").Level} level */
    #takeLevel(level) {
        if (level.level_run !== this.level?.level_run) this.#clear(TABLES_OF_A_LEVEL);
        this.level = level;
    }

    /** @param {Uint8Array} bytes */
    #takeSnapshot(bytes) {
        if (!this.#decoder) throw new Error("a snapshot came before the welcome");
        const keyframe = this.#decoder.decode(bytes);
        const [step, level_run] = [this.match?.step, this.match?.level_run];
        const places = this.#playhead.placesToKeep();
        for (const table of this.#lasting.values()) table.update(places);
        this.events = this.#eventTable?.list() ?? [];
        this.match = this.tables.match.values().next().value ?? null;
        if (this.match?.level_run !== level_run || (keyframe && this.match?.step !== step + 1)) this.#snap();
        else this.#playhead.step();

        this.#emitEntityNews();
        for (const event of this.events) this.#emit("event", event);
        this.#emit("snapshot", { keyframe });
    }

    #snap() {
        this.#playhead.restart();
        for (const table of this.#lasting.values()) table.snap();
    }
}

/**
 * A listener's fault is reported as uncaught, and harms neither the others nor the stream.
 * @param {Function} listener
 * @param {unknown} notice
 */
function tell(listener, notice) {
    try {
        listener(notice);
    } catch (error) {
        throwLater(error);
    }
}

/** @param {unknown} error */
function throwLater(error) {
    queueMicrotask(() => {
        throw error;
    });
}
