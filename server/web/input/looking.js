/** Moves the camera with the arrow keys, and with the mouse at the screen's edge. */
import { ARROWS, HeldKeys } from "./keys.js";

const PIXELS_A_SECOND = 900;
const EDGE_PIXELS = 10;

/** @param {number} at @param {number} length */
function edgeOf(at, length) {
    return Number(at > length - EDGE_PIXELS) - Number(at < EDGE_PIXELS);
}

/**
 * @param {import("../field/camera.js").Camera} camera
 * @param {import("./pointer.js").Pointer} pointer
 * @param {AbortSignal} signal
 * @param {boolean} hasArrows whether nothing else needs them
 * @returns {(seconds: number) => void} to call each frame
 */
export function steerCamera(camera, pointer, signal, hasArrows) {
    const keys = new HeldKeys(hasArrows ? ARROWS : [], signal);
    return (seconds) => {
        const { x, y } = keys.direction(ARROWS);
        const { hover } = pointer;
        const right = x + (hover ? edgeOf(hover.x, innerWidth) : 0);
        const down = y + (hover ? edgeOf(hover.y, innerHeight) : 0);
        camera.pan(right * PIXELS_A_SECOND * seconds, down * PIXELS_A_SECOND * seconds);
    };
}
