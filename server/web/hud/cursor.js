/** The selection box, the building or the direction in hand, and the mark of the last order. */

/** @typedef {import("../screens/play.js").Frame} Frame */

const MARK_MS = 400;
const [FRIENDLY, HOSTILE] = ["#8dffc4", "#ff6b5e"];

/** @param {Frame} frame @param {import("../screens/play.js").PlayScreen} play */
export function drawCursor({ context, camera, now }, { scene, orders, pointer }) {
    const { aiming, draft, last } = orders;
    const place = pointer.hover && camera.placeAt(pointer.hover);
    context.canvas.classList.toggle("aiming", aiming !== null);
    camera.enter(context);
    context.lineWidth = 1.5 / camera.zoom;
    context.strokeStyle = FRIENDLY;
    context.fillStyle = `${FRIENDLY}22`;
    if (place && pointer.boxStart) {
        context.beginPath();
        context.rect(place.x, place.y, pointer.boxStart.x - place.x, pointer.boxStart.y - place.y);
        context.fill();
        context.stroke();
    } else if (place && draft?.aimed?.type === "direction" && draft.origin) {
        context.stroke(new Path2D(`M${draft.origin.x} ${draft.origin.y}L${place.x} ${place.y}`));
    } else if (place && aiming?.unit && scene.ownTeam) {
        const { x, y } = orders.plotOf(aiming.unit, place);
        const [width, height] = scene.type(aiming.unit).footprint ?? [1, 1];
        const art = scene.art(aiming.unit, scene.ownTeam);
        context.strokeRect(x - width / 2, y - height / 2, width, height);
        context.globalAlpha = 0.6;
        context.drawImage(
            art.picture(art.span * camera.zoom),
            x - art.width / 2,
            y - art.height / 2,
            art.width,
            art.height,
        );
    }
    if (last && now - last.at < MARK_MS) {
        context.globalAlpha = Math.min(1, 1 - (now - last.at) / MARK_MS);
        context.strokeStyle = last.isHostile ? HOSTILE : FRIENDLY;
        context.beginPath();
        context.arc(last.place.x, last.place.y, (4 + 12 * context.globalAlpha) / camera.zoom, 0, 2 * Math.PI);
        context.stroke();
    }
}
