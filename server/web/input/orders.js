/** Turns clicks and keys into a selection, and into commands to it. */
import { isForOthers } from "../dom.js";
import { clamp } from "../field/camera.js";
import { abilitiesOf, plainVerb } from "./abilities.js";
import { Selection } from "./selection.js";

/** @typedef {import("./abilities.js").Ability} Ability */
/** @typedef {import("../field/scene.js").Figure} Figure */
/** @typedef {import("../types.js").Point} Point */

export class Orders {
    /** An ability that waits for its click. @type {Ability | null} */ aiming = null;
    /**
     * Where the last order went, to be shown.
     * @type {{place: Point, isHostile: boolean, at: number} | null}
     */
    last = null;
    #scene;

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../field/camera.js").Camera} camera
     * @param {AbortSignal} signal
     */
    constructor(scene, camera, signal) {
        this.#scene = scene;
        this.selection = new Selection(scene, camera);
        addEventListener("keydown", (event) => isForOthers(event) || this.#takeKey(event), { signal });
    }

    get hasUnits() {
        return this.selection.own.length > 0;
    }

    begin() {
        this.aiming = null;
        this.selection.reset();
    }

    /** An ability leaves the hand with the last selected unit that has it. */
    update() {
        const { aiming } = this;
        if (aiming && !abilitiesOf(this.selection.commanded).some(({ label }) => label === aiming.label)) {
            this.aiming = null;
        }
    }

    /**
     * Shift stores a group too, since many browsers keep Ctrl and a digit for their tabs.
     * @param {KeyboardEvent} event
     */
    #takeKey(event) {
        const group = /^Digit(\d)$/.exec(event.code)?.[1];
        const hasCommandKey = event.ctrlKey || event.metaKey;
        const ability = abilitiesOf(this.selection.commanded).find(
            ({ key }) => key === event.key.toUpperCase(),
        );
        if (group) {
            event.preventDefault();
            this.selection[hasCommandKey || event.shiftKey ? "store" : "recall"](group);
        } else if (event.key === "Escape") {
            this.selection.set(this.aiming ? this.selection.figures : []);
            this.aiming = null;
        } else if (
            ability &&
            !hasCommandKey &&
            !this.#scene.isSteered &&
            !(event.repeat && ability.isAimed)
        ) {
            this.use(ability, event.shiftKey);
        }
    }

    /** @param {Ability} ability @param {boolean} isQueued */
    use(ability, isQueued) {
        this.aiming = ability.isAimed && this.aiming?.label !== ability.label ? ability : null;
        if (!ability.isAimed) {
            this.#send(this.selection.commanded, { do: ability.verb, unit: ability.unit, queue: isQueued });
        }
    }

    /** @param {Figure[]} figures @param {{do: string} & Record<string, unknown>} command */
    #send(figures, command) {
        if (figures.length > 0) {
            this.#scene.command({ ...command, units: figures.map(({ row }) => row.id) });
        }
    }

    /**
     * A verb takes from this what it needs.
     * @param {Figure[]} figures @param {{verb: string, unit?: string}} ability
     * @param {Point} place @param {Figure | undefined} target @param {boolean} queue
     */
    #sendTo(figures, { verb, unit }, place, target, queue) {
        const { level, game } = this.#scene;
        const to = [clamp(place.x, 0, level?.width ?? 0), clamp(place.y, 0, level?.height ?? 0)].map(
            (tiles) => Math.round(tiles * game.scale),
        );
        this.#send(figures, { do: verb, unit, to, target: target?.row.id, queue });
        this.last = { place, isHostile: verb.startsWith("attack"), at: performance.now() };
    }

    /** The middle of the plot nearest to a place. @param {string} unit @param {Point} place */
    plotOf(unit, { x, y }) {
        const [width, height] = this.#scene.type(unit).footprint ?? [1, 1];
        return { x: Math.round(x - width / 2) + width / 2, y: Math.round(y - height / 2) + height / 2 };
    }

    /**
     * With shift it stays in hand for the next click.
     * @param {Ability} ability
     * @param {Point} place
     * @param {boolean} isQueued
     */
    #aim(ability, place, isQueued) {
        const { commanded } = this.selection;
        const target = this.selection.figureAt(place);
        const isAttack =
            ability.verb === "attack_move" &&
            target &&
            !target.type.yields &&
            !target.type.pickup &&
            !this.#scene.isOnViewersSide(target);
        this.aiming = isQueued ? ability : null;
        this.#sendTo(
            commanded,
            isAttack ? { verb: "attack" } : ability,
            ability.unit ? this.plotOf(ability.unit, place) : place,
            target,
            isQueued,
        );
    }

    /** @param {Point} place @param {boolean} hasShift */
    click(place, hasShift) {
        if (this.aiming) {
            this.#aim(this.aiming, place, hasShift);
        } else {
            this.selection.pick(place, hasShift);
        }
    }

    /** Each unit does what suits it there. @param {Point} place @param {boolean} isQueued */
    rightClick(place, isQueued) {
        const target = this.selection.figureAt(place);
        const figures = this.aiming ? [] : this.selection.commanded;
        const verbs = figures.map((figure) => plainVerb(this.#scene, figure, target));
        this.aiming = null;
        for (const verb of new Set(verbs)) {
            if (verb) {
                this.#sendTo(
                    figures.filter((_, index) => verbs[index] === verb),
                    { verb },
                    place,
                    target,
                    isQueued,
                );
            }
        }
    }

    /**
     * A finger has no right button: it selects the player's own, and anywhere else it orders.
     * @param {Point} place
     */
    tap(place) {
        const { commanded } = this.selection;
        const target = this.selection.figureAt(place);
        const isForHelp = commanded.some((figure) => plainVerb(this.#scene, figure, target) === "assist");
        if (
            this.aiming ||
            commanded.length === 0 ||
            (target?.row.team === this.#scene.ownTeam && !isForHelp)
        ) {
            this.click(place, false);
        } else {
            this.rightClick(place, false);
        }
    }
}
