/**
 * A unit type's picture in one team's colour: its sprite, or else a shape. It is drawn once for each size.
 */
import { surface } from "../dom.js";

const LARGEST_PIXELS = 1024;

/** @param {number} corners @param {(corner: number) => number} [reach] @returns {number[][]} */
function polygon(corners, reach = () => 1) {
    return Array.from({ length: corners }, (_, corner) => {
        const angle = (2 * Math.PI * corner) / corners;
        return [Math.cos(angle) * reach(corner), Math.sin(angle) * reach(corner)];
    });
}

/** Within a square from -1 to 1, facing east. @type {Record<string, number[][]>} */
const SHAPES = {
    circle: polygon(32),
    square: [
        [1, 1],
        [-1, 1],
        [-1, -1],
        [1, -1],
    ],
    triangle: [
        [1, 0],
        [-0.85, 0.85],
        [-0.5, 0],
        [-0.85, -0.85],
    ],
    diamond: polygon(4),
    hexagon: polygon(6),
    star: polygon(10, (corner) => (corner % 2 ? 0.45 : 1)),
    cross: [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
    ].flatMap(([x, y]) => [
        [x + y / 3, y - x / 3],
        [x - y / 3, y + x / 3],
        [(x - y) / 3, (y + x) / 3],
    ]),
};

export class Art {
    /** @type {HTMLImageElement | null} */ #sprite = null;
    /** @type {HTMLCanvasElement[]} */ #bySize = [];
    #shape;
    #showsTeam = true;

    /** @param {import("../types.js").UnitType} type @param {string} teamColour @param {number} scale */
    constructor(type, teamColour, scale) {
        const { look = {}, footprint, radius = 0, pickup, speed, weapon } = type;
        const [width, height] = footprint ?? [(2 * radius) / scale, (2 * radius) / scale];
        /** In tiles. */
        this.width = Math.max(look.size ? look.size / scale : width, 0.3);
        this.height = look.size || look.sprite ? this.width : Math.max(height, 0.3);
        this.span = Math.max(this.width, this.height);
        this.colour = look.colour ?? teamColour;
        this.teamColour = teamColour;
        this.turns = Boolean(type.look ? look.turns : speed);
        this.#shape =
            SHAPES[look.shape ?? (footprint ? "square" : pickup ? "diamond" : "circle")] ?? SHAPES.circle;
        this.hasBarrel = !look.shape && Boolean(weapon);
        /** It never rejects: a sprite that is broken leaves the shape. */
        this.ready = look.sprite
            ? this.#load(look.sprite, look.sprite_type).catch(() => {})
            : Promise.resolve();
    }

    /** @param {Uint8Array} bytes @param {string} [type] */
    async #load(bytes, type) {
        const text = type === "image/svg+xml" ? new TextDecoder().decode(bytes) : "";
        const content = text ? text.replace(/currentColor/gi, this.colour) : bytes.slice();
        const image = new Image();
        image.src = URL.createObjectURL(new Blob([content], { type }));
        await image.decode().finally(() => URL.revokeObjectURL(image.src));
        this.#showsTeam = Boolean(text);
        this.#sprite = image;
        this.#bySize = [];
    }

    /** A square picture, at least this sharp. @param {number} pixels */
    picture(pixels) {
        const grade = Math.ceil(2 * Math.log2(Math.min(Math.max(pixels, 4), LARGEST_PIXELS)));
        return (this.#bySize[grade] ??= this.#paint(Math.ceil(2 ** (grade / 2))));
    }

    /** Its thickness, where the picture is 2 wide. */
    get #outline() {
        return Math.min(0.22, 0.25 / this.width);
    }

    /** @param {number} pixels */
    #paint(pixels) {
        const context = surface(pixels, pixels);
        context.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
        if (!this.#sprite) {
            this.#paintShape(context);
            return context.canvas;
        }
        context.drawImage(this.#sprite, -1, -1, 2, 2);
        // On top, since a PNG may have no clear pixel.
        if (!this.#showsTeam) {
            context.strokeStyle = this.teamColour;
            context.lineWidth = this.#outline;
            context.arc(0, 0, 1 - this.#outline / 2, 0, 2 * Math.PI);
            context.stroke();
        }
        return context.canvas;
    }

    /**
     * A shape with a colour of its own has its team's as the outline.
     * @param {CanvasRenderingContext2D} context
     */
    #paintShape(context) {
        const [tallness, inset] = [this.height / this.width, this.#outline / 2];
        context.lineWidth = this.#outline;
        context.lineJoin = "round";
        // The picture is stretched as it is drawn, and its outline should be even then.
        context.scale(1, 1 / tallness);
        this.#shape.forEach(([x, y]) => context.lineTo(x * (1 - inset), y * (tallness - inset)));
        context.closePath();
        context.fillStyle = this.colour;
        context.fill();
        context.strokeStyle = this.colour === this.teamColour ? "#10151c" : this.teamColour;
        context.stroke();
        context.fillStyle = "#10151c";
        context.fillRect(0, -0.14, this.hasBarrel ? 1 : 0, 0.28);
    }

    /** An element for the HUD. */
    icon() {
        const context = surface(64, 64);
        this.ready.then(() => context.drawImage(this.picture(64), 0, 0, 64, 64));
        context.canvas.className = "icon";
        return context.canvas;
    }
}
