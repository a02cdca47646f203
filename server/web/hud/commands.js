/** A player's panel: what is selected, what it is making, and what it can be told. */
import { button, make, refresh, tinted } from "../dom.js";
import { ownFacts } from "../fields.js";
import { isSame } from "../input/abilities.js";
import { title } from "../words.js";
import { figure } from "./bar.js";
import { Cooldowns } from "./cooldowns.js";
import { draftPanel } from "./draft.js";

/** @typedef {import("../field/scene.js").Scene} Scene */
/** @typedef {import("../field/scene.js").Figure} Figure */

/** By type and team. @param {Figure[]} figures */
function tally(figures) {
    /** @type {Map<object, {type: string, team: string, count: number}>} */
    const kinds = new Map();
    for (const { art, row } of figures) {
        kinds.set(art, { type: row.type, team: row.team, count: (kinds.get(art)?.count ?? 0) + 1 });
    }
    return [...kinds.values()];
}

/** @param {Scene} scene @param {Figure[]} figures */
function caption(scene, figures) {
    const jobs = scene.rows("jobs").filter(({ entity }) => scene.selected.has(entity));
    const making =
        jobs.length > 0
            ? ` · making ${title(jobs[0].unit)}${jobs.length > 1 ? ` +${jobs.length - 1}` : ""}`
            : "";
    if (figures.length !== 1) {
        return `${figures.length} selected${making}`;
    }
    const [{ row, type }] = figures;
    const health = type.yields ? `${row.health} ${type.yields} left` : `${row.health}/${type.health}`;
    return `${title(row.name ?? row.type)} · ${health}${making}`;
}

/**
 * Of the one that is selected, or else of the seat's own. Advice for bots is left out, and so is what a
 * button counts down.
 * @param {Scene} scene
 * @param {Figure[]} figures
 * @param {import("../input/abilities.js").Ability[]} offered
 */
function factsOf(scene, figures, offered) {
    const subject = figures.length > 1 ? undefined : (figures.at(0) ?? scene.ownFigure);
    /** @param {import("../types.js").Field} field */
    const isWanted = ({ name }) =>
        !name.startsWith("bot_") && !offered.some(({ own }) => own?.units?.length && own.ready_at === name);
    return subject ? ownFacts(scene, "entities", subject.row, isWanted) : [];
}

/** What a team still lacks for a type. It only greys the button. @param {Scene} scene @param {string} unit */
function lackOf(scene, unit) {
    const { cost = {}, requires = [] } = scene.type(unit);
    const stock = scene.ownTeamRow;
    const missing = requires.filter(
        (type) =>
            !scene.seen.some(({ row }) => row.type === type && row.team === scene.ownTeam && !row.work_left),
    );
    return [...missing, ...Object.keys(cost).filter((resource) => stock?.[resource] < cost[resource])];
}

/**
 * @param {Scene} scene
 * @param {import("../input/orders.js").Orders} orders
 * @returns {import("./hud.js").Panel}
 */
export function commandPanel(scene, orders) {
    const { selection } = orders;
    const [text, kinds, abilities] = [
        make("span", "caption"),
        make("div", "kinds"),
        make("div", "abilities"),
    ];
    const [selected, facts] = [make("div", "selected", kinds, text), make("div", "figures")];
    const details = make("div", "panel", selected, facts, abilities);
    const [draft, cooldowns] = [draftPanel(scene, orders), new Cooldowns()];
    const shortcuts = make("div", "actions");
    const ownTeam = scene.ownTeam ?? "";

    /** @param {{type: string, team: string, count: number}} kind */
    function kindButton({ type, team, count }) {
        const narrow = () => selection.set(selection.figures.filter(({ row }) => row.type === type));
        const element = button(scene.art(type, team).icon(), narrow, "kind");
        element.title = title(type);
        element.append(count > 1 ? String(count) : "");
        return element;
    }

    /** @param {import("../input/abilities.js").Ability & {lack: string[], isInHand: boolean}} ability */
    function abilityButton(ability) {
        const { unit, label, key, own, lack, isInHand } = ability;
        const costs = Object.entries((unit && scene.type(unit).cost) || {});
        const icon = unit && scene.art(unit, ownTeam).icon();
        const element = button(icon, (event) => orders.use(ability, event.shiftKey), "ability");
        element.classList.toggle("lacking", lack.length > 0);
        element.classList.toggle("primary", isInHand);
        element.append(
            make("span", "", label),
            make("kbd", "", key === "SPACE" ? "Space" : key),
            make(
                "small",
                own ? "hint" : "",
                own?.description,
                ...costs.map(([resource, amount]) => tinted(scene.resourceColour(resource), amount)),
            ),
        );
        if (own) {
            element.append(cooldowns.dial(own));
            // A browser makes no click of a second finger, and the first may be steering.
            element.onpointerup = (event) => event.isPrimary || orders.use(ability, false);
        }
        element.ariaLabel = label;
        element.title = [
            own?.description,
            costs.map(([resource, amount]) => `${amount} ${resource}`).join(", "),
            lack.length > 0 && `Needs ${lack.map(title).join(", ")}`,
        ]
            .filter(Boolean)
            .join("\n");
        return element;
    }

    function update() {
        const { figures, commanded } = selection;
        const offered = orders.abilities.map((ability) => ({
            ...ability,
            lack: ability.unit ? lackOf(scene, ability.unit) : [],
            isInHand: isSame(ability, orders.aiming),
        }));
        const told = factsOf(scene, figures, offered);
        selected.hidden = figures.length === 0;
        details.hidden = selected.hidden && offered.length + told.length === 0;
        refresh(facts, told, (all) => all.map(figure));
        refresh(text, caption(scene, figures), (line) => [line]);
        refresh(kinds, tally(figures), (all) => all.map(kindButton));
        refresh(abilities, offered, (all) => all.map(abilityButton));
        cooldowns.update(scene, commanded);
        draft.update();
        refresh(shortcuts, [selection.idleWorkers.length, selection.army.length], ([idle, army]) => [
            idle > 0 && button(`Idle ${idle}`, () => selection.summon(selection.idleWorkers)),
            army > 0 && button(`Army ${army}`, () => selection.summon(selection.army)),
        ]);
    }

    return { element: make("div", "commands", shortcuts, draft.element, details), update };
}
