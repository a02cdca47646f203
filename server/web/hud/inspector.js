/** A spectator's panel: every field of the unit that was clicked, the game's own first. */
import { make, refresh, table } from "../dom.js";
import { describe } from "../fields.js";
import { teamLabel } from "../screens/card.js";
import { title } from "../words.js";

/** @typedef {import("../field/scene.js").Scene} Scene */

/**
 * @param {Scene} scene
 * @param {import("../input/selection.js").Selection} selection
 * @returns {import("./hud.js").Panel}
 */
export function inspectorPanel(scene, selection) {
    const element = make("div", { className: "panel inspector", ariaLabel: "Fields" });
    const fields = [...scene.fields("entities")].sort((a, b) => Number(!a.own) - Number(!b.own));

    function update() {
        const row = selection.figures.at(0)?.row;
        element.hidden = !row;
        if (row) {
            refresh(
                element,
                fields.map((field) => [field.name, describe(scene, field, row[field.name])]),
                (lines) => [
                    make("h2", "", teamLabel(scene, row.team), ` ${title(row.type)}`),
                    table([], lines),
                ],
            );
        }
    }

    return { element, update };
}
