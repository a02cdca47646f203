/**
 * What to offer for some units, by what the game says of their types. The server alone decides what happens.
 */
import { title } from "../words.js";

/** @typedef {import("../field/scene.js").Figure} Figure */
/** @typedef {import("../field/scene.js").Scene} Scene */
/**
 * @typedef {object} Ability
 * @property {string} verb
 * @property {string} label
 * @property {string} [key]
 * @property {string} [unit] the type that it makes
 * @property {boolean} [isAimed] whether it waits for a click on the field
 */

const MAKING_KEYS = "QWERTYUIO";

/** @type {[Ability, (figure: Figure) => unknown][]} */
const ORDERS = [
    [{ verb: "attack_move", label: "Attack", key: "A", isAimed: true }, ({ type }) => type.weapon],
    [{ verb: "stop", label: "Stop", key: "S" }, ({ type }) => type.speed],
    [{ verb: "hold", label: "Hold", key: "H" }, ({ type }) => type.speed && type.weapon],
    [{ verb: "patrol", label: "Patrol", key: "P", isAimed: true }, ({ type }) => type.speed && type.weapon],
    [{ verb: "cancel", label: "Cancel", key: "X" }, ({ row }) => row.queued || row.work_left],
];

/** @param {Figure[]} figures @returns {Ability[]} */
export function abilitiesOf(figures) {
    const types = [...new Set(figures.filter(({ row }) => !row.work_left).map(({ type }) => type))];
    /** @param {"builds" | "trains"} list */
    const made = (list) => [...new Set(types.flatMap((type) => type[list] ?? []))];
    const making = [
        ...made("trains").map((unit) => ({ verb: "train", unit })),
        ...made("builds").map((unit) => ({ verb: "build", unit, isAimed: true })),
    ];
    return [
        ...making.map((ability, index) => ({
            ...ability,
            label: title(ability.unit),
            key: MAKING_KEYS[index],
        })),
        ...ORDERS.filter(([, suits]) => figures.some(suits)).map(([ability]) => ability),
    ];
}

/**
 * What a right-click means to one unit.
 * @param {Scene} scene
 * @param {Figure} figure
 * @param {Figure} [target]
 */
export function plainVerb(scene, { row, type, team }, target) {
    const heals = scene.weapons.get(type.weapon ?? "")?.heals;
    const isAlly = target && target.row !== row && (team.allies & target.team.bit) !== 0;
    if (target && (team.opponents & target.team.bit) !== 0 && type.weapon && !heals) {
        return "attack";
    } else if (target && type.gathers?.includes(target.type.yields ?? "")) {
        return "gather";
    } else if (isAlly && target.row.work_left > 0 && type.builds?.length) {
        return "assist";
    } else if (isAlly && row.load > 0 && target.type.accepts?.includes(row.cargo)) {
        return "return";
    } else if (isAlly && heals && target.row.health < target.type.health) {
        return "heal";
    } else if (!type.speed) {
        return type.trains?.length ? "rally" : null;
    }
    return isAlly && target.type.speed && !scene.selected.has(target.row.id) ? "follow" : "move";
}
