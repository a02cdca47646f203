/** The layer of units. */

/** @typedef {import("./scene.js").Figure} Figure */
/** @typedef {import("../screens/play.js").Frame} Frame */

const SMALLEST_PIXELS = 4;
const FLINCH_MS = 90;

/** @param {Frame} frame @param {Figure} figure */
function drawFigure({ context, camera }, { art, x, y, heading }) {
    const width = Math.max(art.width * camera.zoom, SMALLEST_PIXELS) * devicePixelRatio;
    const height = Math.max(art.height * camera.zoom, SMALLEST_PIXELS) * devicePixelRatio;
    const left = camera.screenX(x) * devicePixelRatio;
    const top = camera.screenY(y) * devicePixelRatio;
    const cos = art.turns ? Math.cos(heading) : 1;
    const sin = art.turns ? Math.sin(heading) : 0;
    context.setTransform(cos, sin, -sin, cos, left, top);
    context.drawImage(art.picture(Math.max(width, height)), -width / 2, -height / 2, width, height);
}

/**
 * Shadows of what flies, and rings round what is selected.
 * @param {Frame} frame
 * @param {import("./scene.js").Scene} scene
 */
function drawMarksOnGround({ context, camera }, scene) {
    const [shadows, rings] = [new Path2D(), new Path2D()];
    for (const figure of scene.seen) {
        const { type, art } = figure;
        const isSelected = scene.selected.has(figure.row.id);
        if ((!type.flying && !isSelected) || !camera.shows(figure, art.span)) {
            continue;
        }
        const [x, y, radius] = [
            camera.screenX(figure.x),
            camera.screenY(figure.y),
            (art.width * camera.zoom) / 2,
        ];
        if (type.flying) {
            shadows.moveTo(x + 0.3 * camera.zoom, y + 0.55 * camera.zoom);
            shadows.arc(x + 0.3 * camera.zoom, y + 0.55 * camera.zoom, 0.55 * radius, 0, 2 * Math.PI);
        }
        if (isSelected && type.footprint) {
            const half = (art.height * camera.zoom) / 2;
            rings.rect(x - radius - 2, y - half - 2, 2 * radius + 4, 2 * half + 4);
        } else if (isSelected) {
            rings.moveTo(x + radius + 1, y);
            rings.arc(x, y, radius + 1, 0, 2 * Math.PI);
        }
    }
    context.fillStyle = "rgb(0 0 0 / 0.22)";
    context.fill(shadows);
    context.strokeStyle = "#8dffc4";
    context.lineWidth = 1.5;
    context.stroke(rings);
}

/** @param {Figure} figure @param {number} tick @param {number} now */
function opacityOf({ row, hurtAt }, tick, now) {
    const isBlinking = row.shielded_until > tick && now % 240 < 120;
    return row.work_left > 0 || isBlinking || now - hurtAt < FLINCH_MS ? 0.55 : 1;
}

/** @param {Frame} frame @param {import("./scene.js").Scene} scene @param {Iterable<Figure>} remembered */
export function drawUnits(frame, scene, remembered) {
    const { context, camera, now } = frame;
    const { tick } = scene;
    drawMarksOnGround(frame, scene);
    let opacity = (context.globalAlpha = 0.45);
    for (const figure of remembered) {
        drawFigure(frame, figure);
    }
    for (const figure of scene.seen) {
        if (camera.shows(figure, figure.art.span)) {
            if (opacity !== opacityOf(figure, tick, now)) {
                opacity = context.globalAlpha = opacityOf(figure, tick, now);
            }
            drawFigure(frame, figure);
        }
    }
}
