/**
 * What to offer for some units, by what the game says of their types. The server alone decides what happens.
 */
import { title } from "../words.js";

/** @typedef {import("../field/scene.js").Figure} Figure */
/** @typedef {import("../field/scene.js").Scene} Scene */
/** @typedef {import("../types.js").OwnCommand} OwnCommand */
/**
 * @typedef {object} Ability
 * @property {string} verb
 * @property {string} label
 * @property {string} [key]
 * @property {string} [unit] the type that it makes
 * @property {boolean} [isAimed] whether it waits for a click on the field
 * @property {OwnCommand} [own] as the game declares it
 */

const SPARE_KEYS = "QWERTYUIOFGJKLZCVBNM";
const STEERING_KEYS = ["W", "A", "S", "D", "SPACE"];

/** @type {[Ability, (figure: Figure) => unknown][]} */
const ORDERS = [
    [{ verb: "attack_move", label: "Attack", key: "A", isAimed: true }, ({ type }) => type.weapon],
    [{ verb: "stop", label: "Stop", key: "S" }, ({ type }) => type.speed],
    [{ verb: "hold", label: "Hold", key: "H" }, ({ type }) => type.speed && type.weapon],
    [{ verb: "patrol", label: "Patrol", key: "P", isAimed: true }, ({ type }) => type.speed && type.weapon],
    [{ verb: "cancel", label: "Cancel", key: "X" }, ({ row }) => row.queued || row.work_left],
];

/**
 * Who carries out one of the game's own commands: those selected that can, or else the seat's own unit.
 * @param {Scene} scene @param {OwnCommand} command @param {Figure[]} selected
 */
export function doersOf({ ownFigure }, { units = [] }, selected) {
    /** @param {Figure} figure */
    const can = ({ row }) => units.includes(row.type) && !row.work_left;
    return (selected.some(can) || !ownFigure ? selected : [ownFigure]).filter(can);
}

/**
 * The first tick on which one of them can.
 * @param {Scene} scene @param {OwnCommand} command @param {Figure[]} selected
 */
export function readyAt(scene, command, selected) {
    const { units, ready_at: field } = command;
    const rows = units?.length ? doersOf(scene, command, selected).map(({ row }) => row) : [scene.ownTeamRow];
    return field && rows.length > 0
        ? rows.reduce((first, row) => Math.min(first, row?.[field] ?? 0), Infinity)
        : 0;
}

/** @param {Scene} scene @param {Figure[]} selected @returns {Ability[]} */
function ownAbilities(scene, selected) {
    return (scene.ownTeam ? (scene.game.commands ?? []) : [])
        .filter((own) => !own.units?.length || doersOf(scene, own, selected).length > 0)
        .map((own) => ({ verb: own.name, label: title(own.name), key: own.key?.toUpperCase(), own }))
        .sort((a, b) => Number(!a.key) - Number(!b.key));
}

/** @param {Figure[]} figures @returns {Ability[]} */
function makingAbilities(figures) {
    const types = [...new Set(figures.filter(({ row }) => !row.work_left).map(({ type }) => type))];
    /** @param {"builds" | "trains"} list */
    const made = (list) => [...new Set(types.flatMap((type) => type[list] ?? []))];
    return [
        ...made("trains").map((unit) => ({ verb: "train", unit, label: title(unit) })),
        ...made("builds").map((unit) => ({ verb: "build", unit, label: title(unit), isAimed: true })),
    ];
}

/**
 * The first to ask for a key has it. The others who ask, and those that make a unit, get a spare one.
 * @param {Ability[]} abilities @param {string[]} reserved
 */
function shareOutKeys(abilities, reserved) {
    const taken = new Set(reserved);
    const keyless = abilities.filter(({ key, unit }) => (key ? taken.has(key) || !taken.add(key) : unit));
    const spare = [...SPARE_KEYS].filter((key) => !taken.has(key));
    keyless.forEach((ability, index) => (ability.key = spare[index]));
}

/**
 * For the selected units, the seat's own unit and the seat.
 * @param {Scene} scene
 * @param {Figure[]} selected
 */
export function abilitiesOf(scene, selected) {
    const orders = ORDERS.filter(([, suits]) => selected.some(suits)).map(([ability]) => ({ ...ability }));
    const [own, making] = [ownAbilities(scene, selected), makingAbilities(selected)];
    shareOutKeys([...orders, ...own, ...making], scene.isSteered ? STEERING_KEYS : []);
    return [...making, ...orders, ...own];
}

/** @param {Ability} ability @param {Ability | null} other */
export function isSame(ability, other) {
    return ability.verb === other?.verb && ability.unit === other.unit;
}

/** Whether anything can be asked of it. @param {Scene} scene @param {Figure} figure */
export function takesOrders({ game }, { type }) {
    const hasOwn = game.commands?.some(({ units }) => units?.includes(type.name));
    return Boolean(type.speed || type.weapon || type.trains?.length || hasOwn);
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
