/** The whole field, small. A drag on it moves the camera, and a right-click gives an order. */
import { fitToScreen, surface } from "../dom.js";

/** @param {import("../screens/play.js").PlayScreen} play @returns {import("./hud.js").Panel} */
export function minimapPanel({ scene, camera, terrain, fog, orders }) {
    const context = surface(0, 0);
    const { canvas } = context;

    /** Pixels to a tile, and the margins that centre the level. */
    function layout() {
        const { width = 1, height = 1 } = scene.level ?? {};
        const zoom = canvas.clientWidth / Math.max(width, height);
        return {
            width,
            height,
            zoom,
            left: (canvas.clientWidth - width * zoom) / 2,
            top: (canvas.clientHeight - height * zoom) / 2,
        };
    }

    /** @param {PointerEvent} event */
    function point(event) {
        const { zoom, left, top } = layout();
        const place = { x: (event.offsetX - left) / zoom, y: (event.offsetY - top) / zoom };
        const isPress = event.type === "pointerdown";
        if (isPress && event.button === 2) {
            orders.rightClick(place, event.shiftKey);
        } else if (isPress && orders.aiming) {
            orders.click(place, event.shiftKey);
        } else if (isPress ? event.button === 0 : canvas.hasPointerCapture(event.pointerId)) {
            canvas.setPointerCapture(event.pointerId);
            camera.centreOn([place]);
        }
    }

    /** @param {Iterable<import("../field/scene.js").Figure>} figures @param {number} least */
    function drawDots(figures, least) {
        let colour = "";
        for (const { x, y, art, type, team } of figures) {
            const [width, height] = [Math.max(art.width, least), Math.max(art.height, least)];
            const own = type.yields ? scene.resourceColour(type.yields) : team.colour;
            if (colour !== own) {
                context.fillStyle = colour = own;
            }
            context.fillRect(x - width / 2, y - height / 2, width, height);
        }
    }

    function update() {
        canvas.hidden = camera.window !== null;
        if (canvas.hidden) {
            return;
        }
        const { width, height, zoom, left, top } = layout();
        const corner = camera.placeAt({ x: 0, y: 0 });
        fitToScreen(context);
        context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
        context.transform(zoom, 0, 0, zoom, left, top);
        context.drawImage(terrain.overview, 0, 0, width, height);
        fog.cover(context);
        terrain.outlineZones(context, zoom);
        drawDots(fog.memories.values(), 2 / zoom);
        drawDots(scene.seen, 2 / zoom);
        context.strokeStyle = "#ffffff";
        context.lineWidth = 1 / zoom;
        context.strokeRect(corner.x, corner.y, camera.width / camera.zoom, camera.height / camera.zoom);
    }

    canvas.className = "minimap";
    canvas.ariaLabel = "Minimap";
    canvas.onpointerdown = canvas.onpointermove = point;
    canvas.oncontextmenu = (event) => event.preventDefault();
    return { element: canvas, update };
}
