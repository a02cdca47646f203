/** The keys that are held down, by their place on the keyboard. */
import { isForOthers } from "../dom.js";

export const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
export const WASD = ["KeyA", "KeyD", "KeyW", "KeyS"];

export class HeldKeys {
    /** @type {Set<string>} */ #held = new Set();

    /**
     * @param {string[]} codes those to take from the browser
     * @param {AbortSignal} signal
     * @param {() => void} [onChange]
     */
    constructor(codes, signal, onChange = () => {}) {
        addEventListener(
            "keydown",
            (event) => {
                if (codes.includes(event.code) && !isForOthers(event) && !event.ctrlKey && !event.metaKey) {
                    event.preventDefault();
                    this.#held.add(event.code);
                    onChange();
                }
            },
            { signal },
        );
        addEventListener("keyup", ({ code }) => this.#held.delete(code) && onChange(), { signal });
        addEventListener(
            "blur",
            () => {
                this.#held.clear();
                onChange();
            },
            { signal },
        );
    }

    /** @param {string} code */
    has(code) {
        return this.#held.has(code);
    }

    /** @param {...string[]} pads each of them left, right, up and down */
    direction(...pads) {
        const [left, right, up, down] = [0, 1, 2, 3].map((way) =>
            Number(pads.some((pad) => this.has(pad[way]))),
        );
        return { x: right - left, y: down - up };
    }
}
