/** Counts down on the buttons of the game's own commands, which stay as they are so that no click is lost. */
import { make, setText } from "../dom.js";
import { countdown } from "../fields.js";
import { readyAt } from "../input/abilities.js";

/** @typedef {import("../types.js").OwnCommand} OwnCommand */

export class Cooldowns {
    /**
     * No game tells how long a wait is in all, so `whole` is the most that was seen of it.
     * @type {Map<OwnCommand, {element: HTMLElement, whole: number}>}
     */
    #dials = new Map();

    /** What covers its button. @param {OwnCommand} command */
    dial(command) {
        const dial = this.#dials.get(command) ?? { element: make("span", "cooldown"), whole: 0 };
        this.#dials.set(command, dial);
        return dial.element;
    }

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../field/scene.js").Figure[]} selected
     */
    update(scene, selected) {
        for (const [command, dial] of this.#dials) {
            const tick = readyAt(scene, command, selected);
            const left = Math.max(0, tick - scene.tick);
            dial.whole = left && Math.max(dial.whole, left);
            dial.element.style.setProperty("--left", String(left && left / dial.whole));
            setText(dial.element, left > 0 ? countdown(scene, tick) : "");
        }
    }
}
