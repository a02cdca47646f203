/** A spectator's panel: every field of the unit that was clicked. */
import { make, refresh, table } from "../dom.js";
import { teamLabel } from "../screens/card.js";
import { title } from "../words.js";

/** @typedef {import("../field/scene.js").Scene} Scene */

/** @param {Scene} scene @param {string} kind @param {any} value */
function describe(scene, kind, value) {
    const other = kind === "handle" && scene.figures.get(value)?.row;
    if (kind === "team_set") {
        return [...scene.teams.values()]
            .filter(({ bit }) => value & bit)
            .map(({ name }) => name)
            .join(", ");
    }
    if (other) {
        return `${other.team}/${other.type}/${other.birth}`;
    }
    return kind === "position" ? (value / scene.game.scale).toFixed(2) : String(value ?? "–");
}

/**
 * @param {Scene} scene
 * @param {import("../input/selection.js").Selection} selection
 * @returns {import("./hud.js").Panel}
 */
export function inspectorPanel(scene, selection) {
    const element = make("div", { className: "panel inspector", ariaLabel: "Fields" });
    const fields = scene.client.welcome?.tables.find(({ name }) => name === "entities")?.fields ?? [];

    function update() {
        const row = selection.figures.at(0)?.row;
        element.hidden = !row;
        if (row) {
            refresh(
                element,
                fields.map(({ name, kind }) => [name, describe(scene, kind, row[name])]),
                (lines) => [
                    make("h2", "", teamLabel(scene, row.team), ` ${title(row.type)}`),
                    table([], lines),
                ],
            );
        }
    }

    return { element, update };
}
