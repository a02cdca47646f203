/** Turns each step's events into particles, light and sound. */
import { Glow } from "./glow.js";
import { Particles } from "./particles.js";
import { Sounds } from "./sounds.js";

/** @typedef {import("./scene.js").Figure} Figure */
/** @typedef {import("../types.js").Row} Row */

const [FIRE, SMOKE, HEALTH, GOLD] = ["#ff9a3c", "#3a3f46", "#6fe08a", "#ffe082"];

export class Effects {
    particles = new Particles();
    sounds = new Sounds();
    /** For what else tells of events. */ onClear = () => {};
    #scene;
    #camera;
    #step = -1;

    /** @param {import("./scene.js").Scene} scene @param {import("./camera.js").Camera} camera */
    constructor(scene, camera) {
        this.#scene = scene;
        this.#camera = camera;
        this.glow = new Glow(scene);
        scene.client.on("level", () => this.clear());
        scene.client.on("snapshot", () => this.#takeStep());
    }

    clear() {
        this.particles.pool.clear();
        this.glow.clear();
        this.sounds.clear();
        this.onClear();
    }

    #takeStep() {
        const { client, figures, departed, game } = this.#scene;
        const step = client.match?.step ?? 0;
        if (step <= this.#step || step > this.#step + game.tick_rate) {
            this.clear();
        }
        this.#step = step;
        for (const event of document.hidden ? [] : client.events) {
            const figure = figures.get(event.entity) ?? departed.get(event.entity);
            const place = figure ?? { x: event.x / game.scale, y: event.y / game.scale };
            if (this.#scene.sees(event) && (event.kind === "victory" || this.#camera.shows(place, 3))) {
                this.#show(event, place, figure);
                this.sounds.play(event.kind);
            }
        }
    }

    /** @param {Row} event @param {import("../types.js").Point} place @param {Figure} [figure] */
    #show(event, place, figure) {
        const { particles, glow } = this;
        const size = figure?.art.width ?? 0.6;
        if (event.kind === "shot" && figure) {
            this.#showShot(figure, this.#scene.figures.get(event.target));
        } else if (event.kind === "hit" && figure) {
            figure.hurtAt = performance.now();
            particles.burst(place, GOLD, 2, 0.5 * size);
        } else if (event.kind === "blast") {
            const radius = (this.#scene.weapons.get(event.weapon)?.blast ?? 0) / this.#scene.game.scale;
            glow.flash(place, FIRE, Math.max(1.3 * radius, 0.5), 0.25);
            particles.burst(place, SMOKE, 6 * radius, radius);
        } else if (event.kind === "death") {
            glow.flash(place, FIRE, 1.2 * size, 0.25 + 0.1 * size);
            particles.burst(place, figure?.art.colour ?? FIRE, 9 * size, size);
            particles.burst(place, SMOKE, 6 * size, size);
        } else if (event.kind === "heal") {
            particles.burst(place, HEALTH, 3, 0.6 * size);
        } else if (event.kind === "pickup" || event.kind === "finish") {
            particles.burst(place, GOLD, 8 * size, size);
        } else if (this.#scene.ownEvents.has(event.kind) && (figure || event.x || event.y)) {
            particles.burst(place, this.#scene.team(event.team).colour, 8 * size, size);
        }
    }

    /** @param {Figure} shooter @param {Figure} [target] */
    #showShot(shooter, target) {
        const weapon = this.#scene.weapons.get(shooter.type.weapon ?? "");
        const colour = this.#scene.shotColour(weapon?.name);
        if (target) {
            this.glow.flash(shooter, colour, 0.3, 0.07);
            shooter.aim = Math.atan2(target.y - shooter.y, target.x - shooter.x);
        }
        if (target && !weapon?.speed) {
            this.glow.trace(shooter, target, colour);
        }
    }
}
