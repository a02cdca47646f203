/** Direct control of the seat's own unit, with keys or a finger. */
import { ARROWS, HeldKeys, WASD } from "./keys.js";
import { pixelOf } from "./pointer.js";

/** @typedef {import("../types.js").Point} Point */

const STILL = { x: 0, y: 0 };
const STICK_PIXELS = 36;
/** Directions are rounded to this, so that a trembling hand sends few commands. */
const GRAIN = 1 / 16;

export class Steering {
    /** @type {Point | null} */ #mouse = null;
    /** @type {{start: Point, last: Point} | null} */ #finger = null;
    /** @type {Point} */ #facing = { x: 0, y: -1 };
    /** The last direction of each verb. @type {Record<string, string>} */ #sent = {};
    #scene;
    #camera;
    #keys;

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../field/camera.js").Camera} camera
     * @param {HTMLCanvasElement} canvas
     * @param {AbortSignal} signal
     */
    constructor(scene, camera, canvas, signal) {
        this.#scene = scene;
        this.#camera = camera;
        this.#keys = new HeldKeys([...ARROWS, ...WASD, "Space"], signal, () => this.update());
        for (const type of /** @type {const} */ ([
            "pointerdown",
            "pointermove",
            "pointerup",
            "pointercancel",
        ])) {
            canvas.addEventListener(type, (event) => this.#follow(event));
        }
        // The server lets go of the keys when a line breaks.
        scene.client.on("welcome", () => {
            this.#sent = {};
        });
    }

    /** A finger is a stick that starts where it came down. @param {PointerEvent} event */
    #follow(event) {
        const pixel = pixelOf(event);
        if (event.pointerType !== "touch") {
            this.#mouse = pixel;
        } else if (event.isPrimary) {
            this.#finger = event.buttons ? { start: this.#finger?.start ?? pixel, last: pixel } : null;
        }
    }

    /** At the mouse, or else the way it last went. */
    #aim() {
        const { ownFigure } = this.#scene;
        const place = this.#mouse && this.#camera.placeAt(this.#mouse);
        const angle =
            place && ownFigure
                ? Math.atan2(place.y - ownFigure.y, place.x - ownFigure.x)
                : Math.atan2(this.#facing.y, this.#facing.x);
        return { x: Math.cos(angle), y: Math.sin(angle) };
    }

    /** @param {string} verb @param {Point} way */
    #hold(verb, { x, y }) {
        const { client, game } = this.#scene;
        const length = Math.max(1, Math.hypot(x, y));
        const direction = [x, y].map((part) => Math.round(part / length / GRAIN) * GRAIN * game.scale + 0);
        if (String(direction) !== (this.#sent[verb] ?? "0,0") && client.connection === "open") {
            this.#sent[verb] = String(direction);
            client.command({ do: verb, direction });
        }
    }

    update() {
        const finger = this.#finger;
        const way = finger
            ? {
                  x: (finger.last.x - finger.start.x) / STICK_PIXELS,
                  y: (finger.last.y - finger.start.y) / STICK_PIXELS,
              }
            : this.#keys.direction(ARROWS, WASD);
        this.#facing = way.x || way.y ? way : this.#facing;
        this.#hold("steer", way);
        this.#hold("fire", finger || this.#keys.has("Space") ? this.#aim() : STILL);
    }
}
