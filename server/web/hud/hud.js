/** The top layer: what follows the pointer, on the canvas; and the panels, as elements over it. */
import { make } from "../dom.js";
import { ReplayControls } from "../replay/controls.js";
import { topBar } from "./bar.js";
import { chatPanel } from "./chat.js";
import { commandPanel } from "./commands.js";
import { drawCursor } from "./cursor.js";
import { inspectorPanel } from "./inspector.js";
import { minimapPanel } from "./minimap.js";
import { newsPanel } from "./news.js";
import { objectivesPanel } from "./objectives.js";

/** @typedef {{element: HTMLElement, update: () => void}} Panel */

const PANEL_PERIOD_MS = 80;

/** @param {import("../screens/play.js").Frame} frame */
function maskOutsideWindow({ context, camera }) {
    const { window, zoom } = camera;
    if (window) {
        const mask = new Path2D();
        mask.rect(0, 0, camera.width, camera.height);
        mask.rect(
            camera.screenX(window.x),
            camera.screenY(window.y),
            window.width * zoom,
            window.height * zoom,
        );
        context.fillStyle = "#0b0f14";
        context.fill(mask, "evenodd");
    }
}

export class Hud {
    #dueAt = 0;
    #play;
    #head;
    #foot;
    /** @type {Panel[]} */ #panels;

    /**
     * @param {import("../screens/play.js").PlayScreen} play
     * @param {import("../replay/transport.js").Transport | null} transport
     * @param {AbortSignal} signal
     */
    constructor(play, transport, signal) {
        const { scene, orders } = play;
        const [bar, objectives, chat] = [topBar(play), objectivesPanel(scene), chatPanel(scene, signal)];
        const [minimap, news] = [minimapPanel(play), newsPanel(play)];
        const details = scene.ownTeam ? commandPanel(scene, orders) : inspectorPanel(scene, orders.selection);
        const controls = transport ? [new ReplayControls(scene, transport, signal)] : [];
        this.#play = play;
        this.#panels = [bar, objectives, news, chat, minimap, details, ...controls];
        this.#head = bar.element;
        this.#foot = make("div", "foot", ...controls.map(({ element }) => element));
        this.element = make(
            "div",
            "hud",
            bar.element,
            make("div", "top", objectives.element, news.element),
            make("div", "bottom", chat.element, make("div", "panels", minimap.element, details.element)),
            this.#foot,
        );
    }

    get barHeights() {
        return { head: this.#head.offsetHeight, foot: this.#foot.offsetHeight };
    }

    /** For the screens that lie between the bars. */
    #publishBarHeights() {
        for (const [bar, height] of Object.entries(this.barHeights)) {
            document.body.style.setProperty(`--${bar}`, `${height}px`);
        }
    }

    /** @param {import("../screens/play.js").Frame} frame */
    draw(frame) {
        maskOutsideWindow(frame);
        drawCursor(frame, this.#play);
        if (frame.now >= this.#dueAt) {
            this.#dueAt = frame.now + PANEL_PERIOD_MS;
            this.#publishBarHeights();
            this.#panels.forEach((panel) => panel.update());
        }
    }
}
