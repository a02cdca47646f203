/** Turns clicks and keys into a selection, and into commands to it. */
import { isForOthers } from "../dom.js";
import { abilitiesOf, doersOf, isSame, plainVerb, takesOrders } from "./abilities.js";
import { Draft } from "./draft.js";
import { Selection } from "./selection.js";

/** @typedef {import("./abilities.js").Ability} Ability */
/** @typedef {import("../field/scene.js").Figure} Figure */
/** @typedef {import("../types.js").Point} Point */

export class Orders {
    /** An ability that waits for its click, or its arguments. @type {Ability | null} */ aiming = null;
    /**
     * Where the last order went, to be shown.
     * @type {{place: Point, isHostile: boolean, at: number} | null}
     */
    last = null;
    /** @type {Draft | null} */ #draft = null;
    #scene;
    #steering;

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../field/camera.js").Camera} camera
     * @param {import("./steering.js").Steering | null} steering
     * @param {AbortSignal} signal
     */
    constructor(scene, camera, steering, signal) {
        this.#steering = steering;
        this.#scene = scene;
        this.selection = new Selection(scene, camera);
        addEventListener("keydown", (event) => isForOthers(event) || this.#takeKey(event), { signal });
    }

    get hasUnits() {
        return this.selection.own.some((figure) => takesOrders(this.#scene, figure));
    }

    /** A player who steers and has nothing else to command needs no click to select. */
    get doesClickFire() {
        return this.#scene.isSteered && !this.aiming && !this.hasUnits;
    }

    get abilities() {
        return abilitiesOf(this.#scene, this.selection.commanded);
    }

    /** The arguments of the ability in hand, if that is one of the game's own. */
    get draft() {
        return this.aiming?.own ? this.#draft : null;
    }

    begin() {
        this.aiming = null;
        this.selection.reset();
    }

    /** An ability leaves the hand with the last selected unit that has it, or with its last argument. */
    update() {
        if (this.aiming && !this.abilities.some((ability) => isSame(ability, this.aiming))) {
            this.aiming = null;
        } else if (this.draft?.isComplete) {
            this.#scene.command(this.draft.message);
            this.aiming = null;
        }
    }

    /**
     * Steering goes by a key's place and not by its letter, so all keys of a seat that steers do.
     * @param {KeyboardEvent} event
     */
    #keyOf({ code, key }) {
        return (this.#scene.isSteered || code === "Space" ? code.replace(/^Key/, "") : key).toUpperCase();
    }

    /**
     * Shift stores a group too, since many browsers keep Ctrl and a digit for their tabs.
     * @param {KeyboardEvent} event
     */
    #takeKey(event) {
        const group = /^Digit(\d)$/.exec(event.code)?.[1];
        const hasCommandKey = event.ctrlKey || event.metaKey;
        const ability = this.abilities.find(({ key }) => key === this.#keyOf(event));
        if (group) {
            event.preventDefault();
            this.selection[hasCommandKey || event.shiftKey ? "store" : "recall"](group);
        } else if (event.key === "Escape") {
            this.selection.set(this.aiming ? this.selection.figures : []);
            this.aiming = null;
        } else if (ability && !hasCommandKey && !(event.repeat && (ability.isAimed || ability.own))) {
            event.preventDefault();
            this.use(ability, event.shiftKey, this.#steering?.cursor);
        }
    }

    /**
     * @param {Ability} ability
     * @param {boolean} isQueued
     * @param {Point | null} cursor unless it is on the button
     */
    use(ability, isQueued, cursor = null) {
        const waits = ability.isAimed || ability.own;
        this.aiming = waits && !isSame(ability, this.aiming) ? ability : null;
        if (!waits) {
            this.#send(this.selection.commanded, { do: ability.verb, unit: ability.unit, queue: isQueued });
        } else if (this.aiming?.own) {
            this.#beginDraft(this.aiming.own, cursor);
        }
    }

    /** @param {import("../types.js").OwnCommand} command @param {Point | null} cursor */
    #beginDraft(command, cursor) {
        const { ownFigure } = this.#scene;
        const doers = doersOf(this.#scene, command, this.selection.commanded);
        this.#draft = new Draft(this.#scene, command, doers);
        if (this.#steering && ownFigure && doers.every((doer) => doer === ownFigure)) {
            const figure = cursor ? this.selection.figureAt(cursor) : undefined;
            this.#draft.pointAtOnce(this.#steering.aim(cursor), cursor, figure);
        }
        this.update();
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
        const to = this.#scene.pointAt(place);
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
        const { draft } = this;
        if (draft?.aimed) {
            draft.point(draft.aimed, place, this.selection.figureAt(place));
            this.last = { place, isHostile: false, at: performance.now() };
            this.update();
        } else if (this.aiming && !draft) {
            this.#aim(this.aiming, place, hasShift);
        } else if (!draft && !this.doesClickFire) {
            this.selection.pick(place, hasShift);
        }
    }

    /**
     * Each unit does what suits it there. Where the left button fires, this one selects.
     * @param {Point} place
     * @param {boolean} isQueued
     */
    rightClick(place, isQueued) {
        if (this.doesClickFire) {
            this.selection.pick(place, false);
            return;
        }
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
