/** Makes clicks, boxes, pans and pinches out of what mice and fingers do on the field. */

/** @typedef {import("../types.js").Point} Point */

const SLACK_PIXELS = 6;
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

/** @param {MouseEvent} event */
export function pixelOf(event) {
    return { x: event.clientX, y: event.clientY };
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
    return Math.hypot(a.x - b.x, a.y - b.y);
}

export class Pointer {
    /** The pixel under the mouse, while that is on the field. @type {Point | null} */ hover = null;
    /** The place at which a box that is being drawn began. @type {Point | null} */ boxStart = null;
    /** @type {Map<number, {start: Point, last: Point, button: number, hasMoved: boolean}>} */ #presses =
        new Map();
    #camera;
    #orders;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {import("../field/camera.js").Camera} camera
     * @param {import("./orders.js").Orders} orders
     */
    constructor(canvas, camera, orders) {
        this.#camera = camera;
        this.#orders = orders;
        canvas.onpointerdown = (event) => {
            canvas.setPointerCapture(event.pointerId);
            this.#press(event);
        };
        canvas.onpointermove = (event) => this.#move(event);
        canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
        canvas.onpointerleave = () => {
            this.hover = null;
        };
        canvas.ondblclick = (event) => orders.selection.alike(camera.placeAt(pixelOf(event)));
        canvas.oncontextmenu = (event) => event.preventDefault();
        canvas.onwheel = (event) => {
            event.preventDefault();
            camera.zoomBy(2 ** (-event.deltaY / 500), pixelOf(event));
        };
    }

    /** @param {PointerEvent} event */
    #press(event) {
        const pixel = pixelOf(event);
        if (event.button === RIGHT) {
            this.#orders.rightClick(this.#camera.placeAt(pixel), event.shiftKey);
        } else {
            this.#presses.set(event.pointerId, {
                start: pixel,
                last: pixel,
                button: event.button,
                hasMoved: false,
            });
        }
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const pixel = pixelOf(event);
        const press = this.#presses.get(event.pointerId);
        this.hover = event.pointerType === "touch" ? null : pixel;
        if (!press || !(press.hasMoved ||= distance(pixel, press.start) > SLACK_PIXELS)) {
            return;
        }
        const other = [...this.#presses.values()].find((one) => one !== press);
        if (other) {
            other.hasMoved = true;
            this.#camera.zoomBy(
                distance(pixel, other.last) / (distance(press.last, other.last) || 1),
                other.last,
            );
        } else if (this.hover && press.button === LEFT && this.#orders.hasUnits) {
            this.boxStart ??= this.#camera.placeAt(press.start);
        } else {
            this.#camera.pan(press.last.x - pixel.x, press.last.y - pixel.y);
        }
        press.last = pixel;
    }

    /** @param {PointerEvent} event */
    #release(event) {
        const press = this.#presses.get(event.pointerId);
        const place = this.#camera.placeAt(pixelOf(event));
        const isClick = press && !press.hasMoved && press.button !== MIDDLE && event.type === "pointerup";
        if (this.boxStart) {
            this.#orders.selection.box(this.boxStart, place, event.shiftKey);
        } else if (isClick && event.pointerType === "touch") {
            this.#orders.tap(place);
        } else if (isClick) {
            this.#orders.click(place, event.shiftKey);
        }
        this.boxStart = null;
        this.#presses.delete(event.pointerId);
    }
}
