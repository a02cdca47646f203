/** A replay's clock. The page keeps the time, and asks the server for each step that it wants to show. */
import { clamp } from "../field/camera.js";

/**
 * @typedef {object} Summary
 * @property {number} last_step
 * @property {import("../types.js").Result | null} result
 * @property {{level: string, first_step: number}[]} runs
 * @property {{steps: number[], teams: {team: string, army: number[], score: number[]}[]}} chart
 */

/** Up to this many steps are each asked for, so that none of their events is missed. */
const SHORT_WAY = 4;
const MOST_UNANSWERED = 16;

export class Transport {
    speed = 1;
    #position = 0;
    #asked = 0;
    /** The keyframe of step 0 comes unasked. */ #unanswered = 1;
    #lastUpdate = performance.now();
    #client;

    /** @param {import("../types.js").Client} client @param {Summary} summary @param {number} firstStep */
    constructor(client, summary, firstStep) {
        this.#client = client;
        this.summary = summary;
        this.isPlaying = firstStep === 0;
        this.seek(firstStep);
        client.on("snapshot", () => {
            this.#unanswered--;
        });
        client.on("welcome", () => {
            [this.#asked, this.#unanswered] = [0, 1];
        });
    }

    get step() {
        return Math.floor(this.#position);
    }

    /** @param {number} step */
    seek(step) {
        this.#position = clamp(step, 0, this.summary.last_step);
    }

    /** @param {number} steps */
    nudge(steps) {
        this.isPlaying = false;
        this.seek(this.step + steps);
    }

    toggle() {
        this.isPlaying = !this.isPlaying;
        if (this.isPlaying && this.step === this.summary.last_step) {
            this.seek(0);
        }
    }

    /** @param {number} now */
    update(now) {
        const seconds = clamp((now - this.#lastUpdate) / 1000, 0, 0.25);
        this.#lastUpdate = now;
        this.#client.speed = this.isPlaying ? this.speed : 1;
        if (this.isPlaying) {
            this.seek(this.#position + seconds * this.speed * (this.#client.welcome?.game.tick_rate ?? 0));
            this.isPlaying = this.step < this.summary.last_step;
        }
        if (this.#client.connection === "open") {
            this.#catchUp();
        }
    }

    /** A jump waits for the last one's answer, so that a drag along the bar piles up none. */
    #catchUp() {
        const way = this.step - this.#asked;
        if (way > 0 && way <= SHORT_WAY) {
            while (this.#asked < this.step && this.#unanswered < MOST_UNANSWERED) {
                this.#ask(this.#asked + 1);
            }
        } else if (way !== 0 && this.#unanswered === 0) {
            this.#ask(this.step);
        }
    }

    /** @param {number} step */
    #ask(step) {
        this.#asked = step;
        this.#unanswered++;
        this.#client.send({ type: "seek", step });
    }
}
