/**
 * Shades what the viewer's side does not see. It only illustrates: the server has left out what is hidden.
 */
import { surface } from "../dom.js";
import { clamp } from "./camera.js";

/** @typedef {import("./scene.js").Figure} Figure */

const MOST_CELLS = 256;
const PERIOD_MS = 100;
const [CLEAR, EXPLORED, UNKNOWN] = [0, 80, 135];

export class Fog {
    /** Buildings where a player last saw them. @type {Map<number, Figure>} */ memories = new Map();
    #context = surface(1, 1);
    #pixels = new ImageData(1, 1);
    #shades = new Uint8Array(1);
    /** The widest sight that was cleared from each cell. */ #cleared = new Uint8Array(1);
    /** In tiles. */ #cell = 1;
    #dueAt = 0;
    #step = 0;
    /** @type {import("./scene.js").Team | null} */ #viewer = null;
    #scene;

    /** @param {import("./scene.js").Scene} scene */
    constructor(scene) {
        this.#scene = scene;
        scene.client.on("snapshot", () => this.#remember());
    }

    /** @param {import("../types.js").Level} level */
    begin({ width, height }) {
        this.#cell = Math.max(0.5, Math.ceil((2 * Math.max(width, height)) / MOST_CELLS) / 2);
        this.#pixels = new ImageData(Math.ceil(width / this.#cell), Math.ceil(height / this.#cell));
        this.#context = surface(this.#pixels.width, this.#pixels.height);
        this.#shades = new Uint8Array(this.#pixels.width * this.#pixels.height).fill(UNKNOWN);
        this.#cleared = new Uint8Array(this.#shades.length);
        this.memories.clear();
        this.#dueAt = 0;
    }

    /** @param {import("../types.js").Point} place */
    #cellAt({ x, y }) {
        return Math.floor(y / this.#cell) * this.#pixels.width + Math.floor(x / this.#cell);
    }

    #remember() {
        const { departed, ownTeam, client, game } = this.#scene;
        for (const [handle, figure] of ownTeam && game.fog ? departed : []) {
            if (figure.type.footprint && !this.#scene.isOnViewersSide(figure)) {
                this.memories.set(handle, figure);
                this.#dueAt = 0;
            }
        }
        client.events
            .filter(({ kind }) => kind === "death" || kind === "leave")
            .forEach(({ entity }) => this.memories.delete(entity));
    }

    /** A crowd has few cells, so each is cleared from once. @param {Figure} figure */
    #clearAround(figure) {
        const { width, height } = this.#pixels;
        const at = this.#cellAt(figure);
        const cells = (figure.type.sight ?? 0) / this.#scene.game.scale / this.#cell;
        const sight = cells && clamp(Math.round(cells), 1, 255);
        if (!(sight > this.#cleared[at])) {
            return;
        }
        this.#cleared[at] = sight;
        const [x, y] = [at % width, Math.floor(at / width)];
        for (let row = Math.max(0, y - sight); row <= Math.min(height - 1, y + sight); row++) {
            const reach = Math.floor(Math.sqrt(sight * sight + sight - (row - y) ** 2));
            this.#shades.fill(
                CLEAR,
                row * width + Math.max(0, x - reach),
                row * width + Math.min(width, x + reach + 1),
            );
        }
    }

    #recompute() {
        const scene = this.#scene;
        const shades = this.#shades;
        const step = scene.client.match?.step ?? this.#step;
        // After a seek back, what was explored lies in the future.
        const remembers = this.#viewer === scene.viewer && (step >= this.#step || scene.ownTeam);
        [this.#viewer, this.#step] = [scene.viewer, step];
        for (let at = 0; at < shades.length; at++) {
            shades[at] = remembers ? Math.max(shades[at], EXPLORED) : UNKNOWN;
        }
        this.#cleared.fill(0);
        scene.seen.forEach((figure) => scene.isOnViewersSide(figure) && this.#clearAround(figure));
        this.#paint();
        this.#forget();
    }

    /** Each cell is mixed with its neighbours, for a soft edge. */
    #paint() {
        const shades = this.#shades;
        const { width, data } = this.#pixels;
        for (let at = 0, x = 0; at < shades.length; at++, x = x + 1 === width ? 0 : x + 1) {
            const across = shades[x > 0 ? at - 1 : at] + shades[x + 1 < width ? at + 1 : at];
            const along =
                shades[at >= width ? at - width : at] + shades[at + width < shades.length ? at + width : at];
            data[4 * at + 3] = (shades[at] + across + along) / 5;
        }
        this.#context.putImageData(this.#pixels, 0, 0);
    }

    /** A building is forgotten when it is back, or its place is well in sight without it. */
    #forget() {
        for (const [handle, { x, y }] of this.memories) {
            const around = [
                [-1, 0],
                [1, 0],
                [0, -1],
                [0, 1],
            ].map(([right, down]) => ({ x: x + right, y: y + down }));
            if (
                this.#scene.figures.has(handle) ||
                around.every((place) => !this.#shades[this.#cellAt(place)])
            ) {
                this.memories.delete(handle);
            }
        }
    }

    /** In tiles. @param {CanvasRenderingContext2D} context */
    cover(context) {
        if (this.#scene.game.fog && this.#scene.viewer) {
            const { canvas } = this.#context;
            context.drawImage(canvas, 0, 0, canvas.width * this.#cell, canvas.height * this.#cell);
        }
    }

    /** In tiles too. @param {import("../screens/play.js").Frame} frame */
    draw({ context, now }) {
        if (this.#scene.game.fog && this.#scene.viewer && now >= this.#dueAt) {
            this.#dueAt = now + PERIOD_MS;
            this.#recompute();
        }
        this.cover(context);
    }
}
