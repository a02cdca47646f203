/** Direct control of the seat's own unit, with keys and mouse or a finger, for as long as it has one. */
import { ARROWS, HeldKeys, WASD } from "./keys.js";
import { distance, pixelOf } from "./pointer.js";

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
    #isTriggerHeld = false;
    #scene;
    #camera;
    #keys;
    #doesClickFire;

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../field/camera.js").Camera} camera
     * @param {HTMLCanvasElement} canvas
     * @param {AbortSignal} signal
     * @param {() => boolean} doesClickFire
     */
    constructor(scene, camera, canvas, signal, doesClickFire) {
        this.#doesClickFire = doesClickFire;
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
            const isPulled = this.#isTriggerHeld || (event.type === "pointerdown" && this.#doesClickFire());
            this.#mouse = pixel;
            this.#isTriggerHeld = isPulled && (event.buttons & 1) !== 0;
            if (isPulled && event.type !== "pointermove") {
                this.update();
            }
        } else if (event.isPrimary) {
            this.#finger = event.buttons ? { start: this.#finger?.start ?? pixel, last: pixel } : null;
        }
    }

    /** The place under the mouse. */
    get cursor() {
        return this.#mouse && this.#camera.placeAt(this.#mouse);
    }

    /** A finger that steers cannot aim as well, so it fires at the nearest that its weapon can hurt. */
    #nearestTarget() {
        const { ownFigure: own, ownSeat, seen, weapons, game } = this.#scene;
        const weapon = weapons.get(ownSeat?.weapon ?? own?.type.weapon ?? "");
        if (!own || !weapon || weapon.direction) {
            return null;
        }
        const targets = seen.filter(
            (other) =>
                (own.team.opponents & other.team.bit) !== 0 &&
                (other.type.flying ? weapon.hits_air : weapon.hits_ground) &&
                weapon.against?.[other.type.armour ?? ""] !== 0 &&
                distance(own, other) <= weapon.range / game.scale,
        );
        return targets.sort((a, b) => distance(own, a) - distance(own, b)).at(0) ?? null;
    }

    /** At a place, or else the way it last went. @param {Point | null} place */
    aim(place) {
        const { ownFigure } = this.#scene;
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
        const { isSteered } = this.#scene;
        const isFiring = finger || this.#isTriggerHeld || this.#keys.has("Space");
        this.#hold("steer", isSteered ? way : STILL);
        this.#hold(
            "fire",
            isSteered && isFiring ? this.aim(finger ? this.#nearestTarget() : this.cursor) : STILL,
        );
    }
}
