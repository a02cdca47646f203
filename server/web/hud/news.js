/** The game's own events that have a text, each shown for a moment. */
import { make } from "../dom.js";
import { teamLabel } from "../screens/card.js";

const KEPT_LINES = 3;

/**
 * @param {import("../field/scene.js").Scene} scene
 * @param {string} text
 * @param {import("../types.js").Row} event
 */
function lineOf(scene, text, { team, amount }) {
    const parts = text
        .split(/(\{team\}|\{amount\})/)
        .map((part) =>
            part === "{team}" ? teamLabel(scene, team) : part === "{amount}" ? amount.toLocaleString() : part,
        );
    return make("p", { onanimationend: ({ target }) => /** @type {Element} */ (target).remove() }, ...parts);
}

/** @param {import("../screens/play.js").PlayScreen} play @returns {import("./hud.js").Panel} */
export function newsPanel({ scene, effects }) {
    const element = make("div", { className: "news", role: "status", ariaLabel: "News" });

    /** @param {import("../types.js").Row} event */
    function announce(event) {
        const text = scene.ownEvents.get(event.kind)?.text;
        if (text && scene.sees(event)) {
            element.append(lineOf(scene, text, event));
            [...element.children].slice(0, -KEPT_LINES).forEach((line) => line.remove());
            effects.sounds.play("news");
        }
    }

    effects.onClear = () => element.replaceChildren();
    // The step that is shown may have come before this panel was made.
    scene.client.events.forEach(announce);
    scene.client.on("snapshot", () => document.hidden || scene.client.events.forEach(announce));
    return { element, update: () => {} };
}
