/** The values of fields, the game's own among them, as people read them. */
import { clock, title } from "./words.js";

/** @typedef {import("./field/scene.js").Scene} Scene */
/** @typedef {import("./types.js").Field} Field */

/** What is left until a tick. @param {Scene} scene @param {number} tick */
export function countdown(scene, tick) {
    const seconds = Math.max(0, tick - scene.tick) / scene.game.tick_rate;
    return seconds < 10 ? `${(Math.ceil(10 * seconds) / 10).toFixed(1)} s` : clock(Math.ceil(seconds));
}

/** Exactly, for the inspector. @param {Scene} scene @param {Field} field @param {any} value */
export function describe(scene, { kind, own }, value) {
    const other = kind === "handle" && scene.figures.get(value)?.row;
    if (kind === "team_set") {
        return [...scene.teams.values()]
            .filter(({ bit }) => value & bit)
            .map(({ name }) => name)
            .join(", ");
    } else if (other) {
        return `${other.team}/${other.type}/${other.birth}`;
    } else if (own === "tick" && value > scene.tick) {
        return `${value}, in ${countdown(scene, value)}`;
    } else if (own === "flag") {
        return value ? "yes" : "no";
    }
    return kind === "position" ? (value / scene.game.scale).toFixed(2) : String(value ?? "–");
}

/** Empty where there is nothing to tell. @param {Scene} scene @param {Field} field @param {any} value */
function tell(scene, field, value) {
    if (field.own === "entity") {
        const row = scene.figures.get(value)?.row;
        return row ? title(row.name ?? `${row.team} ${row.type}`) : "";
    } else if (field.own === "tick") {
        return value > scene.tick ? countdown(scene, value) : "";
    } else if (field.own === "flag") {
        return describe(scene, field, value);
    } else if (field.kind === "name") {
        return title(value ?? "");
    }
    const number = field.own === "number" ? value / scene.game.scale : value;
    return number.toLocaleString(undefined, { maximumFractionDigits: 2 });
}

/** A countdown to "opens_at" reads "Opens in". @param {Field} field */
function labelOf({ name, own }) {
    return title(own === "tick" ? name.replace(/_at$/, "_in") : name);
}

/**
 * The game's own fields of a row, as labels and texts. What is hidden from the viewer reads 0, so only its
 * own side's zeros are told.
 * @param {Scene} scene
 * @param {string} table
 * @param {import("./types.js").Row} row
 * @param {(field: Field) => boolean} [isWanted]
 */
export function ownFacts(scene, table, row, isWanted = () => true) {
    const isOpen = table === "match" || scene.isOnViewersSide({ team: scene.team(row.team) });
    return scene
        .fields(table)
        .filter((field) => field.own && (isOpen || row[field.name]) && isWanted(field))
        .map((field) => [labelOf(field), tell(scene, field, row[field.name])])
        .filter(([, text]) => text);
}
