/** Which part of the field is on the screen. Places are in tiles, and the screen in CSS pixels. */

/** @typedef {import("../types.js").Point} Point */

const NEAREST = 96;
const USUAL = 30;
/** The share of the screen, from its middle, that the HUD leaves clear. */
const [CLEAR_X, CLEAR_Y] = [0.36, 0.28];

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
    return Math.min(Math.max(value, least), most);
}

/**
 * Where the camera comes to rest, along one axis. The edge of the field may come a little way in, so that
 * nothing is stuck under the HUD; for a steered unit, only as far as that needs.
 * @param {number} at
 * @param {number} field
 * @param {number} screen both in tiles
 * @param {number} clear
 * @param {boolean} isSteered
 */
function settle(at, field, screen, clear, isSteered) {
    const reach = Math.max(0, field / 2 - (isSteered ? 0.5 : clear) * screen);
    const inField = clamp(at, field / 2 - reach, field / 2 + reach);
    return isSteered ? clamp(inField, at - clear * screen, at + clear * screen) : inField;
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
        const { ownFigure } = this.#scene;
        this.x = settle(ownFigure?.x ?? this.x, width, this.width / this.zoom, CLEAR_X, Boolean(ownFigure));
        this.y = settle(ownFigure?.y ?? this.y, height, this.#open / this.zoom, CLEAR_Y, Boolean(ownFigure));
    }

    /** A player who steers does not look around. @param {number} right @param {number} down in pixels */
    pan(right, down) {
        if (!this.#scene.isSteered) {
            this.x += right / this.zoom;
            this.y += down / this.zoom;
        }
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
