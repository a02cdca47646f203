// Interpolation. proto/clients/c/smoothing.c does the same.

/** Steps behind the latest snapshot, which may then be most of a step late and not show it. */
const USUAL_LAG = 1.25;
const MAX_LAG = 2.25;
/** The share of its error that the playhead makes up in a step: little, so that the eye misses it. */
const CATCH_UP = 0.1;

/** @param {number} lag */
const bounded = (lag) => Math.min(Math.max(lag, 0), MAX_LAG);

/** The moment that is drawn. It runs by the clock, and not by the arrival of snapshots. */
export class Playhead {
    #lag = USUAL_LAG;
    #lastMs = NaN;

    step() {
        this.#lag += 1;
    }

    restart() {
        this.#lag = USUAL_LAG + 0.5;
        this.#lastMs = NaN;
    }

    /** Returns the steps by which it is behind. @param {number} nowMs @param {number} stepsPerSecond */
    advance(nowMs, stepsPerSecond) {
        const steps = nowMs > this.#lastMs ? ((nowMs - this.#lastMs) * stepsPerSecond) / 1000 : 0;
        const lag = bounded(this.#lag - steps);
        this.#lastMs = nowMs;
        return (this.#lag = lag && bounded(lag - (lag - USUAL_LAG) * Math.min(CATCH_UP * steps, 1)));
    }
}

/** A point's last four places, as x, y, x, y... from the latest back. @typedef {number[]} Trail */

/** @param {number} x @param {number} y @returns {Trail} */
export const startTrail = (x, y) => [x, y, x, y, x, y, x, y];

/** @param {Trail} trail @param {number} x @param {number} y */
export function extendTrail(trail, x, y) {
    for (let i = trail.length - 1; i >= 2; i--) trail[i] = trail[i - 2];
    trail[0] = x;
    trail[1] = y;
}

/** @param {Trail} trail @param {0 | 1} axis @param {number} lag */
export function alongTrail(trail, axis, lag) {
    const whole = lag | 0;
    const later = trail[2 * whole + axis];
    return later + (trail[2 * whole + 2 + axis] - later) * (lag - whole);
}
