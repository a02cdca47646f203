/** Which part of the field is on the screen. Places are in tiles, and the screen in CSS pixels. */

/** @typedef {import("../types.js").Point} Point */

const NEAREST = 96;
const USUAL = 30;

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
    return Math.min(Math.max(value, least), most);
}

export class Camera {
    x = 0;
    y = 0;
    /** Pixels to a tile. */ zoom = USUAL;
    width = 1;
    height = 1;
    /** The height between the bars that cover the screen, and its middle. */
    #open = 1;
    #middle = 0;
    #scene;

    /** @param {import("./scene.js").Scene} scene */
    constructor(scene) {
        this.#scene = scene;
    }

    /**
     * A field that just fitted still does.
     * @param {number} width @param {number} height @param {{head: number, foot: number}} bars
     */
    resize(width, height, { head, foot }) {
        const fitted = this.zoom === this.#wholeZoom;
        this.width = Math.max(width, 1);
        this.height = height;
        this.#open = Math.max(height - head - foot, 1);
        this.#middle = head + this.#open / 2;
        this.zoom = fitted ? this.#wholeZoom : this.zoom;
    }

    /**
     * A player starts at home, and a spectator with the whole field.
     * @param {import("../types.js").Level} level
     */
    begin({ width, height }) {
        const own = this.#scene.seen.filter(({ row }) => row.team === this.#scene.ownTeam);
        const whole = this.#wholeZoom;
        this.zoom = own.length > 0 ? Math.max(whole, Math.min(USUAL, this.width / 19)) : whole;
        this.centreOn(own.length > 0 ? own : [{ x: width / 2, y: height / 2 }]);
    }

    /**
     * On the one nearest to their middle, since the middle itself may be far from all.
     * @param {Point[]} places
     */
    centreOn(places) {
        const [x, y] = places
            .reduce(([sumX, sumY], place) => [sumX + place.x, sumY + place.y], [0, 0])
            .map((sum) => sum / places.length);
        /** @param {Point} place */
        const distance = (place) => Math.hypot(place.x - x, place.y - y);
        const nearest = places.reduce((best, place) => (distance(place) < distance(best) ? place : best));
        [this.x, this.y] = [nearest.x, nearest.y];
    }

    /** @param {number} width @param {number} height */
    #zoomToFit(width, height) {
        return Math.min(this.width / width, this.#open / height, NEAREST);
    }

    get #wholeZoom() {
        return this.#zoomToFit(this.#scene.level?.width ?? 1, this.#scene.level?.height ?? 1);
    }

    /** A scrolling field's window, in tiles; or null. */
    get window() {
        const { level, client, game } = this.#scene;
        if (!level?.window || !client.match) {
            return null;
        }
        const [x, y, width, height] = [
            client.match.smooth_window_x,
            client.match.smooth_window_y,
            ...level.window,
        ].map((length) => length / game.scale);
        return { x, y, width, height };
    }

    update() {
        const { width = 1, height = 1 } = this.#scene.level ?? {};
        const { window } = this;
        if (window) {
            this.zoom = this.#zoomToFit(window.width, window.height);
            this.centreOn([{ x: window.x + window.width / 2, y: window.y + window.height / 2 }]);
            return;
        }
        const steered = this.#scene.isSteered && this.#scene.ownFigure;
        if (steered) {
            this.centreOn([steered]);
        }
        // The edge of the field may come a little way in, so that nothing is stuck under the HUD.
        const reachX = Math.max(0, width / 2 - (0.36 * this.width) / this.zoom);
        const reachY = Math.max(0, height / 2 - (0.28 * this.#open) / this.zoom);
        this.x = clamp(this.x, width / 2 - reachX, width / 2 + reachX);
        this.y = clamp(this.y, height / 2 - reachY, height / 2 + reachY);
    }

    /** @param {number} right @param {number} down in pixels */
    pan(right, down) {
        this.x += right / this.zoom;
        this.y += down / this.zoom;
    }

    /** What is under that pixel stays there. @param {number} factor @param {Point} pixel */
    zoomBy(factor, pixel) {
        const before = this.placeAt(pixel);
        this.zoom = clamp(this.zoom * factor, 0.85 * this.#wholeZoom, NEAREST);
        this.pan(this.screenX(before.x) - pixel.x, this.screenY(before.y) - pixel.y);
    }

    /** @param {number} x */
    screenX(x) {
        return (x - this.x) * this.zoom + this.width / 2;
    }

    /** @param {number} y */
    screenY(y) {
        return (y - this.y) * this.zoom + this.#middle;
    }

    /** @param {Point} pixel */
    placeAt({ x, y }) {
        return { x: this.x + (x - this.width / 2) / this.zoom, y: this.y + (y - this.#middle) / this.zoom };
    }

    /** @param {Point} place @param {number} margin in tiles */
    shows({ x, y }, margin) {
        return (
            (Math.abs(x - this.x) - margin) * this.zoom < this.width / 2 &&
            (Math.abs(y - this.y) - margin) * this.zoom < Math.max(this.#middle, this.height - this.#middle)
        );
    }

    /** Lets the context draw in tiles. @param {CanvasRenderingContext2D} context */
    enter(context) {
        context.transform(this.zoom, 0, 0, this.zoom, this.screenX(0), this.screenY(0));
    }
}
