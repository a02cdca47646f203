/**
 * Ground, walls and the objectives' zones. Ground and walls are painted once, in patches as they come into
 * view.
 */
import { surface } from "../dom.js";

/** @typedef {import("../types.js").Level} Level */
/** @typedef {import("../screens/play.js").Frame} Frame */

const PATCH_PIXELS = 512;
const KEPT_PATCHES = 96;
const OVERVIEW_PIXELS = 512;
const USUAL_LOOK = { ground: "#26332e", walls: "#5b6672", pattern: "specks" };

/**
 * From 0 to 1, and always the same for the same three.
 * @param {number} x
 * @param {number} y
 * @param {number} n
 */
function noise(x, y, n) {
    const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(n + 1, 0x9e3779b1);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

export class Terrain {
    /** The whole level, small. */ overview = surface(1, 1).canvas;
    /** The least recently used first. @type {Map<string, HTMLCanvasElement>} */ #patches = new Map();
    #level = /** @type {Level} */ ({});
    #look = USUAL_LOOK;
    #scene;

    /** @param {import("./scene.js").Scene} scene */
    constructor(scene) {
        this.#scene = scene;
    }

    /** @param {Level} level */
    begin(level) {
        this.#level = level;
        this.#look = { ...USUAL_LOOK, ...level.look };
        this.#patches.clear();
        this.overview = this.#paintOverview();
    }

    /** @param {number} x @param {number} y */
    #hasWall(x, y) {
        const { width, height, walls } = this.#level;
        return (
            x < 0 ||
            y < 0 ||
            x >= width ||
            y >= height ||
            ((walls[y * ((width + 7) >> 3) + (x >> 3)] >> (x & 7)) & 1) === 1
        );
    }

    #paintOverview() {
        const { width, height } = this.#level;
        const stride = Math.ceil(Math.max(width, height) / OVERVIEW_PIXELS);
        const context = surface(Math.ceil(width / stride), Math.ceil(height / stride));
        context.fillStyle = this.#look.ground;
        context.fillRect(0, 0, width, height);
        context.fillStyle = this.#look.walls;
        for (let y = 0; y < height; y += stride) {
            for (let x = 0, start = 0; x < width + stride; x += stride) {
                if (x >= width || !this.#hasWall(x, y)) {
                    context.fillRect(start / stride, y / stride, (x - start) / stride, 1);
                    start = x + stride;
                }
            }
        }
        return context.canvas;
    }

    /** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y */
    #paintGround(context, x, y) {
        const { pattern } = this.#look;
        if (pattern === "specks") {
            context.fillStyle = `rgb(0 0 0 / ${0.05 * noise(x >> 1, y >> 1, 9) + 0.03 * noise(x, y, 8)})`;
            context.fillRect(x, y, 1, 1);
        }
        for (let speck = 0; speck < 2 && pattern !== "plain"; speck++) {
            const strength = noise(x, y, speck);
            const [opacity, size] = pattern === "stars" ? [strength ** 9, 0.07] : [0.08 * strength, 0.12];
            context.fillStyle = `rgb(255 255 255 / ${opacity})`;
            context.fillRect(
                x + 0.85 * noise(x, y, speck + 2),
                y + 0.85 * noise(x, y, speck + 4),
                size,
                size,
            );
        }
        context.fillStyle = "rgb(0 0 0 / 0.28)";
        context.fillRect(x, y, 1, y > 0 && this.#hasWall(x, y - 1) ? 0.25 : 0);
        context.fillRect(x, y, x > 0 && this.#hasWall(x - 1, y) ? 0.16 : 0, 1);
    }

    /**
     * Lit from the top left.
     * @param {CanvasRenderingContext2D} context
     * @param {number} x
     * @param {number} y
     */
    #paintWall(context, x, y) {
        context.fillStyle = this.#look.walls;
        context.fillRect(x, y, 1, 1);
        context.fillStyle = `rgb(0 0 0 / ${0.1 * noise(x, y, 0)})`;
        context.fillRect(x, y, 1, 1);
        context.fillStyle = "rgb(255 255 255 / 0.17)";
        context.fillRect(x, y, 1, this.#hasWall(x, y - 1) ? 0 : 0.13);
        context.fillRect(x, y, this.#hasWall(x - 1, y) ? 0 : 0.1, 1);
        context.fillStyle = "rgb(0 0 0 / 0.33)";
        context.fillRect(x, y + 0.7, 1, this.#hasWall(x, y + 1) ? 0 : 0.3);
        context.fillRect(x + 0.88, y, this.#hasWall(x + 1, y) ? 0 : 0.12, 1);
    }

    /** @param {number} left @param {number} top @param {number} side in tiles */
    #paintPatch(left, top, side) {
        const context = surface(PATCH_PIXELS, PATCH_PIXELS);
        const [right, bottom] = [
            Math.min(left + side, this.#level.width),
            Math.min(top + side, this.#level.height),
        ];
        context.scale(PATCH_PIXELS / side, PATCH_PIXELS / side);
        context.translate(-left, -top);
        context.fillStyle = this.#look.ground;
        context.fillRect(left, top, right - left, bottom - top);
        for (let y = top; y < bottom; y++) {
            for (let x = left; x < right; x++) {
                (this.#hasWall(x, y) ? this.#paintWall : this.#paintGround).call(this, context, x, y);
            }
        }
        return context.canvas;
    }

    /** One new patch a frame at most, so that no frame is long. @param {Frame} frame */
    #drawPatches({ context, camera }) {
        const side = 2 ** Math.round(Math.log2(PATCH_PIXELS / (camera.zoom * Math.min(devicePixelRatio, 2))));
        const from = camera.placeAt({ x: 0, y: 0 });
        const to = camera.placeAt({ x: camera.width, y: camera.height });
        /** Whole pixels leave no seam. @param {number} length */
        const snap = (length) => Math.round(length * devicePixelRatio) / devicePixelRatio;
        /** @param {number} place */
        const first = (place) => Math.max(0, Math.floor(place / side) * side);
        let mayPaint = true;
        for (let top = first(from.y); side <= 64 && top < Math.min(to.y, this.#level.height); top += side) {
            for (let left = first(from.x); left < Math.min(to.x, this.#level.width); left += side) {
                const key = `${left} ${top} ${side}`;
                const patch = this.#patches.get(key) ?? (mayPaint && this.#paintPatch(left, top, side));
                mayPaint = this.#patches.delete(key) && mayPaint;
                if (patch) {
                    this.#patches.set(key, patch);
                    const [x, y] = [snap(camera.screenX(left)), snap(camera.screenY(top))];
                    context.drawImage(
                        patch,
                        x,
                        y,
                        snap(camera.screenX(left + side)) - x,
                        snap(camera.screenY(top + side)) - y,
                    );
                }
            }
        }
        [...this.#patches.keys()].slice(0, -KEPT_PATCHES).forEach((key) => this.#patches.delete(key));
    }

    /** In tiles. @param {CanvasRenderingContext2D} context @param {number} zoom */
    outlineZones(context, zoom) {
        const { scale } = this.#scene.game;
        context.fillStyle = "rgb(255 224 130 / 0.12)";
        context.strokeStyle = "rgb(255 224 130 / 0.8)";
        context.lineWidth = 2 / zoom;
        for (const outline of (this.#level.objectives ?? []).flatMap(({ zones }) => zones ?? [])) {
            const radius = outline.length === 1 ? Math.max(1, 2 / zoom) : 0;
            context.beginPath();
            outline.forEach(([x, y]) => context.arc(x / scale, y / scale, radius, 0, 2 * Math.PI));
            context.closePath();
            context.fill();
            context.stroke();
        }
    }

    /** In tiles too. @param {Frame} frame */
    drawZones({ context, camera }) {
        context.setLineDash([8 / camera.zoom, 6 / camera.zoom]);
        this.outlineZones(context, camera.zoom);
    }

    /** @param {Frame} frame */
    draw(frame) {
        const { context, camera } = frame;
        const { width, height } = this.#level;
        context.fillStyle = "#0b0f14";
        context.fillRect(0, 0, camera.width, camera.height);
        context.imageSmoothingEnabled = false;
        context.drawImage(
            this.overview,
            camera.screenX(0),
            camera.screenY(0),
            width * camera.zoom,
            height * camera.zoom,
        );
        context.imageSmoothingEnabled = true;
        this.#drawPatches(frame);
    }
}
