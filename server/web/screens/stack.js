/** Screens lie on top of each other, each in an element of its own, and fade in and out. */

/** @typedef {{element: HTMLElement, update?: (now: number) => void, close?: () => void}} Screen */
/**
 * By name, from the bottom up. Whatever follows a space in a name tells apart two screens of one kind.
 * @typedef {Record<string, () => Screen>} Makers
 */

const FADE_MS = 180;

export class ScreenStack {
    /** @type {{name: string, screen: Screen}[]} */ #entries = [];
    #parent;

    /** @param {HTMLElement} parent */
    constructor(parent) {
        this.#parent = parent;
    }

    /** Pops and pushes as little as it takes to have these. @param {Makers} makers */
    show(makers) {
        const names = Object.keys(makers);
        while (this.#entries.some(({ name }, depth) => name !== names[depth])) {
            this.#pop();
        }
        for (const name of names.slice(this.#entries.length)) {
            this.#push(name, makers[name]());
        }
    }

    /** @param {number} now */
    update(now) {
        for (const { screen } of this.#entries) {
            screen.update?.(now);
        }
    }

    /** @param {string} name @param {Screen} screen */
    #push(name, screen) {
        this.#entries.push({ name, screen });
        screen.element.classList.add("screen");
        screen.element.dataset.screen = name.split(" ")[0];
        this.#parent.append(screen.element);
        screen.element.animate({ opacity: [0, 1] }, FADE_MS);
    }

    #pop() {
        const [{ screen }] = this.#entries.splice(-1);
        screen.close?.();
        screen.element.inert = true;
        delete screen.element.dataset.screen;
        screen.element.animate({ opacity: [1, 0] }, FADE_MS).onfinish = () => screen.element.remove();
    }
}
