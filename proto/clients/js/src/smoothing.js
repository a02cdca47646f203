// Interpolation. proto/clients/c/smoothing.c does the same.

/** A server's send holds at most a quarter of a second, which is 60 steps at the highest tick rate. */
const LEAST_BURSTS_PER_S = 4;
const MAX_BURST = 60;
/** The share of its error that the lag makes up from one burst to the next: little, so the eye misses it. */
const CATCH_UP = 0.1;
/** What the expected burst loses in a step: so little that the lag can follow it down. */
const FORGETTING = 0.03;

/** The moment that is drawn. It runs by the clock, and not by the arrival of snapshots. */
export class Playhead {
    /** The steps beyond one that a burst of snapshots is expected to hold. */
    #surplus = 0;
    #lag = this.#usualLag;
    #lastMs = NaN;
    #places = 0;
    /** Steps since the last frame, and in the last frame that had any. */
    #arrived = 0;
    #arrivedBefore = 0;
    /** The last frame had none. */
    #wasIdle = false;

    /** Steps behind the latest snapshot, which may then be most of a step late and not show it. */
    get #usualLag() {
        return 1.25 + 0.75 * this.#surplus;
    }

    get #maxLag() {
        return this.#usualLag + 1 + this.#surplus;
    }

    /** Trails shrink only when the bursts are over, so that steady ones allocate nothing. */
    placesToKeep() {
        const needed = Math.floor(this.#maxLag) + 2;
        return (this.#places = this.#surplus > 0 ? Math.max(this.#places, needed) : needed);
    }

    step() {
        this.#lag += 1;
        this.#arrived += 1;
    }

    restart() {
        this.#lag = this.#usualLag + 0.5;
        this.#lastMs = NaN;
    }

    /** Returns the steps by which it is behind. @param {number} nowMs @param {number} stepsPerSecond */
    advance(nowMs, stepsPerSecond) {
        const steps = nowMs > this.#lastMs ? ((nowMs - this.#lastMs) * stepsPerSecond) / 1000 : 0;
        const lag = Math.min(this.#lag - steps, this.#maxLag);
        const share = Math.min((CATCH_UP * steps) / (1 + this.#surplus), 1);
        // At 0 the stream has run dry, and all rests where it truly is.
        this.#lag = lag > 0 ? lag - (lag - this.#usualLag) * share : 0;
        this.#lastMs = nowMs;
        this.#expectBursts(steps, stepsPerSecond);
        return Math.min(this.#lag, this.#maxLag);
    }

    /**
     * Steps are a burst if the frame before had none, unlike in slow frames, and if as many came together the
     * last time, unlike after a stall.
     * @param {number} steps
     * @param {number} stepsPerSecond
     */
    #expectBursts(steps, stepsPerSecond) {
        const burst = this.#wasIdle ? Math.min(this.#arrived, this.#arrivedBefore) : 0;
        const most = Math.min(stepsPerSecond / LEAST_BURSTS_PER_S, MAX_BURST);
        this.#surplus = Math.max(this.#surplus - FORGETTING * steps, Math.min(burst, most) - 1, 0);
        this.#wasIdle = this.#arrived === 0;
        this.#arrivedBefore = this.#arrived || this.#arrivedBefore;
        this.#arrived = 0;
    }
}

/** A point's last places, as x, y, x, y... from the latest back. @typedef {number[]} Trail */

/** @param {number} x @param {number} y @returns {Trail} */
export const startTrail = (x, y) => [x, y, x, y, x, y, x, y];

/** @param {Trail} trail @param {number} x @param {number} y @param {number} places to keep */
export function extendTrail(trail, x, y, places) {
    if (trail.length < 2 * places) trail.push(0, 0);
    else if (trail.length > 2 * places) trail.length = 2 * places;
    for (let i = trail.length - 1; i >= 2; i--) trail[i] = trail[i - 2];
    trail[0] = x;
    trail[1] = y;
}

/** Before its trail began, it stood still. @param {Trail} trail @param {0 | 1} axis @param {number} lag */
export function alongTrail(trail, axis, lag) {
    const whole = lag | 0;
    if (2 * whole + 2 >= trail.length) return trail[trail.length - 2 + axis];
    const later = trail[2 * whole + axis];
    return later + (trail[2 * whole + 2 + axis] - later) * (lag - whole);
}
