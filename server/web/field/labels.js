/** The layer of labels: bars for health and work, names, loads and rally points. */
import { brief, playerName } from "../words.js";

/** @typedef {import("./scene.js").Figure} Figure */
/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("../screens/play.js").Frame} Frame */

const BAR_COLOURS = {
    back: "rgb(0 0 0 / 0.7)",
    well: "#6fe08a",
    hurt: "#f0c43c",
    dying: "#f0564a",
    work: "#7cc7ff",
};
const SMALLEST_LABELLED_PIXELS = 7;

/** Bars are gathered by colour, since changing it costs more than a rectangle. */
class Bars {
    /** Four numbers for each. @type {Record<string, number[]>} */
    #rectangles = Object.fromEntries(Object.keys(BAR_COLOURS).map((kind) => [kind, []]));

    /**
     * @param {Frame} frame
     * @param {Figure} figure
     * @param {number} line
     * @param {number} share
     * @param {string} kind
     */
    add({ camera }, { x, y, art }, line, share, kind) {
        const width = Math.round(0.9 * art.width * camera.zoom);
        const height = width > 40 ? 4 : 2;
        const left = Math.round(camera.screenX(x) - width / 2);
        const top = Math.round(camera.screenY(y - art.height / 2)) - (line + 1) * (height + 2) - 1;
        this.#rectangles.back.push(left - 1, top - 1, width + 2, height + 2);
        this.#rectangles[kind].push(left, top, Math.ceil(width * share), height);
    }

    /** @param {CanvasRenderingContext2D} context */
    draw(context) {
        for (const [kind, colour] of Object.entries(BAR_COLOURS)) {
            const all = this.#rectangles[kind];
            context.fillStyle = colour;
            for (let at = 0; at < all.length; at += 4) {
                context.fillRect(all[at], all[at + 1], all[at + 2], all[at + 3]);
            }
        }
    }
}

/** @param {Frame} frame @param {Scene} scene @param {Figure} figure @param {Bars} bars */
function addBars(frame, scene, figure, bars) {
    const { row, type } = figure;
    const share = Math.min(1, row.health / type.health);
    if ((share < 1 && !type.yields) || scene.selected.has(row.id)) {
        bars.add(
            frame,
            figure,
            0,
            share,
            share > 0.6 || row.work_left > 0 ? "well" : share > 0.3 ? "hurt" : "dying",
        );
    }
    if (row.work_left > 0) {
        bars.add(frame, figure, 1, 1 - row.work_left / (type.time ?? 1), "work");
    }
}

/** @param {Frame} frame @param {Scene} scene @param {Bars} bars */
function addJobs(frame, scene, bars) {
    const busy = new Set();
    for (const { entity, unit, ticks_left: ticksLeft } of scene.rows("jobs")) {
        const producer = scene.figures.get(entity);
        if (producer && !busy.has(entity) && scene.isOnViewersSide(producer)) {
            bars.add(frame, producer, 1, 1 - ticksLeft / (scene.type(unit).time ?? 1), "work");
        }
        busy.add(entity);
    }
}

/** @param {Frame} frame @param {Scene} scene @param {Figure} figure */
function drawName({ context, camera }, scene, { row, x, y, art }) {
    const name = row.seat
        ? brief(playerName(scene.player({ team: row.team, seat: row.seat - 1 })))
        : row.name;
    context.fillStyle = row.team === scene.ownTeam && row.seat === scene.seat + 1 ? "#8dffc4" : "#ffffff";
    context.strokeText(name ?? "", camera.screenX(x), camera.screenY(y + art.height / 2) + 12);
    context.fillText(name ?? "", camera.screenX(x), camera.screenY(y + art.height / 2) + 12);
}

/** @param {Frame} frame @param {Scene} scene @param {Figure} figure */
function drawLoad({ context, camera }, scene, { row, x, y, art }) {
    const size = Math.max(3, 0.22 * camera.zoom);
    context.fillStyle = scene.resourceColour(row.cargo);
    context.fillRect(camera.screenX(x + art.width / 4), camera.screenY(y + art.height / 4), size, size);
}

/** @param {Frame} frame @param {Scene} scene @param {Figure} figure */
function drawRally({ context, camera }, { game }, { row, x, y }) {
    const [toX, toY] = [camera.screenX(row.rally_x / game.scale), camera.screenY(row.rally_y / game.scale)];
    context.save();
    context.strokeStyle = context.fillStyle = "#8dffc4";
    context.lineWidth = 1;
    context.fill(new Path2D(`M${toX - 1} ${toY}v-18l13 5l-11 5v8z`));
    context.setLineDash([4, 5]);
    context.stroke(new Path2D(`M${camera.screenX(x)} ${camera.screenY(y)}L${toX} ${toY}`));
    context.restore();
}

/** @param {Frame} frame @param {Scene} scene */
export function drawLabels(frame, scene) {
    const { context, camera } = frame;
    const bars = new Bars();
    Object.assign(context, {
        font: "11px system-ui, sans-serif",
        textAlign: "center",
        lineWidth: 3,
        strokeStyle: "#000a",
    });
    for (const figure of scene.seen) {
        const { row, art } = figure;
        if ((row.rally_x || row.rally_y) && scene.selected.has(row.id)) {
            drawRally(frame, scene, figure);
        }
        if (art.width * camera.zoom < SMALLEST_LABELLED_PIXELS || !camera.shows(figure, art.span)) {
            continue;
        }
        addBars(frame, scene, figure, bars);
        if (row.name || row.seat) {
            drawName(frame, scene, figure);
        }
        if (row.load) {
            drawLoad(frame, scene, figure);
        }
    }
    addJobs(frame, scene, bars);
    bars.draw(context);
}
