/** The layer of light: shots in flight, tracers and flashes. */
import { surface } from "../dom.js";
import { Pool } from "./pool.js";

/** @typedef {import("../types.js").Point} Point */

const HALO_PIXELS = 64;

export class Glow {
    flashes = new Pool(120, () => ({ age: 0, life: 0, x: 0, y: 0, radius: 0, colour: "" }));
    tracers = new Pool(150, () => ({
        age: 0,
        life: 0,
        from: { x: 0, y: 0 },
        to: { x: 0, y: 0 },
        colour: "",
    }));
    /** @type {Map<string, HTMLCanvasElement>} */ #halos = new Map();
    #scene;

    /** @param {import("./scene.js").Scene} scene */
    constructor(scene) {
        this.#scene = scene;
    }

    /** @param {Point} place @param {string} colour @param {number} radius @param {number} life */
    flash({ x, y }, colour, radius, life) {
        Object.assign(this.flashes.take(life) ?? {}, { x, y, radius, colour });
    }

    /** It follows both ends. @param {Point} from @param {Point} to @param {string} colour */
    trace(from, to, colour) {
        Object.assign(this.tracers.take(0.1) ?? {}, { from, to, colour });
    }

    clear() {
        this.flashes.clear();
        this.tracers.clear();
    }

    /** @param {string} colour */
    #paintHalo(colour) {
        const context = surface(HALO_PIXELS, HALO_PIXELS);
        const middle = HALO_PIXELS / 2;
        const light = context.createRadialGradient(middle, middle, 0, middle, middle, middle);
        light.addColorStop(0.12, "#ffffff");
        light.addColorStop(0.33, colour);
        light.addColorStop(0.5, `${colour}55`);
        light.addColorStop(1, `${colour}00`);
        context.fillStyle = light;
        context.fillRect(0, 0, HALO_PIXELS, HALO_PIXELS);
        this.#halos.set(colour, context.canvas);
        return context.canvas;
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {number} x @param {number} y @param {number} radius @param {string} colour as #rrggbb
     */
    #drawHalo(context, x, y, radius, colour) {
        const halo = this.#halos.get(colour) ?? this.#paintHalo(colour);
        context.drawImage(halo, x - radius, y - radius, 2 * radius, 2 * radius);
    }

    /** @param {import("../screens/play.js").Frame} frame */
    draw({ context, camera, seconds }) {
        const scene = this.#scene;
        const { scale } = scene.game;
        camera.enter(context);
        context.globalCompositeOperation = "lighter";
        for (const row of scene.client.tables.projectiles.values()) {
            if (scene.sees(row)) {
                // A player must see first what can hurt.
                context.globalAlpha = row.team === scene.ownTeam ? 0.6 : 1;
                const radius = Math.max(0.35, (2.6 * (scene.weapons.get(row.weapon)?.bullet ?? 0)) / scale);
                this.#drawHalo(
                    context,
                    row.smooth_x / scale,
                    row.smooth_y / scale,
                    radius,
                    scene.shotColour(row.weapon),
                );
            }
        }
        this.flashes.advance(seconds, ({ x, y, radius, colour }, left) => {
            context.globalAlpha = left;
            this.#drawHalo(context, x, y, radius * (1.4 - 0.7 * left), colour);
        });
        context.lineWidth = Math.max(0.05, 1 / camera.zoom);
        this.tracers.advance(seconds, ({ from, to, colour }, left) => {
            context.globalAlpha = 0.8 * left;
            context.strokeStyle = colour;
            context.beginPath();
            context.moveTo(from.x, from.y);
            context.lineTo(to.x, to.y);
            context.stroke();
        });
    }
}
