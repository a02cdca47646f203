/** Builds elements. A string only ever becomes a text node, so nobody's name can become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties or just its classes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
    fill(element, ...children);
    return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
    const present = children.filter((child) => child || child === 0);
    element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/** @type {WeakMap<Element, string>} */
const shownFacts = new WeakMap();

/**
 * Builds an element's content again only when its facts have changed, so that a click in it is not lost.
 * @template Facts
 * @param {Element} element
 * @param {Facts} facts
 * @param {(facts: Facts) => Child[]} build
 */
export function refresh(element, facts, build) {
    const key = JSON.stringify(facts);
    if (shownFacts.get(element) !== key) {
        shownFacts.set(element, key);
        fill(element, ...build(facts));
    }
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
    refresh(element, text, () => [text]);
}

/**
 * What the mouse presses is left without the focus, or Space and Enter would press it again in play.
 * @param {MouseEvent} event
 */
export function declineFocus(event) {
    event.preventDefault();
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick */
export function button(label, onclick, className = "") {
    return make("button", { className, onclick, onmousedown: declineFocus }, label);
}

/** @param {string} label @param {[string, string][]} options values and their texts */
export function choice(label, options) {
    const items = options.map(([value, text]) => make("option", { value }, text));
    return make("select", { ariaLabel: label }, ...items);
}

/** @param {string[]} headings @param {Child[][]} rows */
export function table(headings, rows) {
    return make(
        "table",
        "",
        headings.length > 0 && make("tr", "", ...headings.map((heading) => make("th", "", heading))),
        ...rows.map((cells) => make("tr", "", ...cells.map((cell) => make("td", "", cell)))),
    );
}

/** @param {string} colour @param {...Child} children */
export function tinted(colour, ...children) {
    const element = make("span", "tinted", ...children);
    element.style.setProperty("--tint", colour);
    return element;
}

/** @param {number} width @param {number} height */
export function surface(width, height) {
    const canvas = make("canvas", { width, height });
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Gives a canvas one pixel for each of the screen's, and leaves it drawing in CSS pixels.
 * @param {CanvasRenderingContext2D} context
 */
export function fitToScreen(context) {
    const { canvas } = context;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
}

/** Whether a key is for a form or the browser, and not for the game. @param {KeyboardEvent} event */
export function isForOthers(event) {
    return event.altKey || (event.target instanceof Element && event.target.matches("input, select"));
}

export function hasOnlyTouch() {
    return matchMedia("(pointer: coarse)").matches;
}
