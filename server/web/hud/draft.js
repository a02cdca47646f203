/** Asks for the arguments of one of the game's own commands. */
import { button, choice, fill, make } from "../dom.js";
import { clamp } from "../field/camera.js";
import { title } from "../words.js";

/** @typedef {import("../field/scene.js").Scene} Scene */
/** @typedef {import("../input/draft.js").Draft} Draft */
/** @typedef {import("../types.js").Argument} Argument */
/** An input, and what it holds as the server takes it. @typedef {[HTMLElement, () => unknown]} Control */

const MOST_BUTTONS = 8;

/** @type {Record<string, string>} */
const PROMPTS = { point: "pick a place", entity: "pick a unit", direction: "pick the way" };

/** Labels and values, or none for a number. @param {Argument} argument @returns {[string, unknown][]} */
function optionsOf({ type, choices = [], optional }) {
    const values = type === "flag" ? [true, false] : choices;
    /** @type {[string, unknown][]} */
    const options = values.map((value) => [
        typeof value === "string" ? title(value) : value ? "Yes" : "No",
        value,
    ]);
    return optional && options.length > 0 ? [["None", undefined], ...options] : options;
}

/** @param {Argument} argument @returns {Control} */
function listControl(argument) {
    const options = optionsOf(argument);
    const list = choice(
        title(argument.name),
        options.map(([label]) => [label, label]),
    );
    return [list, () => options[list.selectedIndex][1]];
}

/** @param {Scene} scene @param {Argument} argument @returns {Control} */
function numberControl({ game }, { type, min = 0, max = 0, optional }) {
    const scale = type === "number" ? game.scale : 1;
    /** A bound of 0.1 has been rounded to 1/scale, and should read as it was written. @param {number} n */
    const show = (n) => String(Number((n / scale).toFixed(2)));
    const input = make("input", {
        type: "number",
        min: show(min),
        max: show(max),
        step: scale > 1 ? "any" : "1",
        required: !optional,
        placeholder: `${show(min)} to ${show(max)}`,
    });
    return [
        input,
        () => (input.value ? clamp(Math.round(input.valueAsNumber * scale), min, max) : undefined),
    ];
}

/** People count in seconds from now. @param {Scene} scene @param {Argument} argument @returns {Control} */
function tickControl(scene, { min = 0, max = 0, optional }) {
    const input = make("input", {
        type: "number",
        min: "0",
        step: "any",
        required: !optional,
        placeholder: "seconds",
    });
    const tick = () => scene.tick + Math.round(input.valueAsNumber * scene.game.tick_rate);
    return [input, () => (input.value ? clamp(tick(), min, max) : undefined)];
}

/** @param {Scene} scene @param {Argument} argument */
function controlFor(scene, argument) {
    if (optionsOf(argument).length > 0) {
        return listControl(argument);
    }
    return (argument.type === "tick" ? tickControl : numberControl)(scene, argument);
}

/** @param {Scene} scene @param {Draft} draft @param {() => void} goOn */
function form(scene, draft, goOn) {
    const { asked } = draft;
    const controls = asked.map((argument) => controlFor(scene, argument));
    /** @param {SubmitEvent} event */
    function onsubmit(event) {
        event.preventDefault();
        asked.forEach((argument, index) => draft.give(argument, controls[index][1]()));
        goOn();
    }
    return make(
        "form",
        { onsubmit },
        ...asked.map(({ name }, index) =>
            make("label", "", make("span", "", title(name)), controls[index][0]),
        ),
        make("button", "primary", "OK"),
    );
}

/** @param {Scene} scene @param {Draft} draft @param {() => void} goOn */
function question(scene, draft, goOn) {
    const { asked, aimed } = draft;
    /** @param {Argument} argument @param {[string, unknown]} option */
    const answer = (argument, [label, value]) =>
        button(label, () => {
            draft.give(argument, value);
            goOn();
        });
    if (aimed) {
        const prompt = aimed.type === "direction" && !draft.origin ? "pick its start" : PROMPTS[aimed.type];
        const skip = aimed.optional && answer(aimed, ["Skip", undefined]);
        return make("div", "actions", `${title(aimed.name)}: ${prompt}`, skip);
    }
    const options = asked.length === 1 ? optionsOf(asked[0]) : [];
    return options.length > 0 && options.length <= MOST_BUTTONS
        ? make("div", "actions", title(asked[0].name), ...options.map((option) => answer(asked[0], option)))
        : form(scene, draft, goOn);
}

/**
 * @param {Scene} scene
 * @param {import("../input/orders.js").Orders} orders
 * @returns {import("./hud.js").Panel}
 */
export function draftPanel(scene, orders) {
    const element = make("div", { className: "panel draft", role: "group", ariaLabel: "Arguments" });
    /** What it was last built for. @type {unknown[]} */
    let shown = [];

    function goOn() {
        orders.update();
        update();
    }

    function update() {
        const { draft } = orders;
        const state = [draft, draft?.aimed, !draft?.origin];
        element.hidden = !draft;
        if (draft && state.some((part, index) => part !== shown[index])) {
            const cancel = button("Cancel", () => (orders.aiming = null), "quiet");
            const heading = make("header", "", make("b", "", title(draft.command.name)), cancel);
            fill(element, heading, question(scene, draft, goOn));
            element.querySelector("label")?.control?.focus();
        }
        shown = state;
    }

    // The field's keys take no notice of what is pressed in a form.
    element.addEventListener("keydown", ({ key }) => key === "Escape" && (orders.aiming = null));
    return { element, update };
}
