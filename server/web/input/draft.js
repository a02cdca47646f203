/** One of the game's own commands, while its arguments are gathered: first by a form, and then by clicks. */

/** @typedef {import("../types.js").Argument} Argument */
/** @typedef {import("../field/scene.js").Figure} Figure */
/** @typedef {import("../types.js").Point} Point */

/** @param {Argument} argument */
function isPointed({ type }) {
    return type === "point" || type === "direction" || type === "entity";
}

/** @param {Point[]} places */
function middleOf(places) {
    /** @param {"x" | "y"} axis */
    const mean = (axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
    return { x: mean("x"), y: mean("y") };
}

export class Draft {
    /** @type {Map<string, any>} */ #values = new Map();
    /** Where a direction starts that no unit gives a start. @type {Point | null} */ #start = null;
    #scene;
    #doers;

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../types.js").OwnCommand} command
     * @param {Figure[]} doers
     */
    constructor(scene, command, doers) {
        this.#scene = scene;
        this.#doers = doers;
        this.command = command;
    }

    get #open() {
        return (this.command.args ?? []).filter(({ name }) => !this.#values.has(name));
    }

    get isComplete() {
        return this.#open.length === 0;
    }

    /** The arguments that the form has yet to give. */
    get asked() {
        return this.#open.filter((argument) => !isPointed(argument));
    }

    /** The one that the next click gives. */
    get aimed() {
        return this.asked.length === 0 ? this.#open.at(0) : undefined;
    }

    /** Where a direction is measured from. */
    get origin() {
        return this.#doers.length > 0 ? middleOf(this.#doers) : (this.#scene.ownFigure ?? this.#start);
    }

    /** Undefined leaves it out. @param {Argument} argument @param {unknown} value as the server takes it */
    give({ name }, value) {
        this.#values.set(name, value);
        this.#start = null;
    }

    /** @param {Argument} argument @param {Point} way */
    #giveDirection(argument, { x, y }) {
        const stretch = this.#scene.game.scale / Math.hypot(x, y);
        if (Number.isFinite(stretch)) {
            this.give(argument, [Math.round(x * stretch) + 0, Math.round(y * stretch) + 0]);
        }
    }

    /** @param {Argument} argument @param {Point} place @param {Figure} [figure] the one that is there */
    point(argument, place, figure) {
        const { origin } = this;
        if (argument.type === "point") {
            this.give(argument, this.#scene.pointAt(place));
        } else if (argument.type === "entity" && figure) {
            this.give(argument, figure.row.id);
        } else if (argument.type === "direction" && origin) {
            this.#giveDirection(argument, { x: place.x - origin.x, y: place.y - origin.y });
        } else if (argument.type === "direction") {
            this.#start = place;
        }
    }

    /**
     * A player who steers has no time for a click, so the first that would take one is given at once.
     * @param {Point} way @param {Point | null} cursor @param {Figure} [figure] the one under the cursor
     */
    pointAtOnce(way, cursor, figure) {
        const argument = this.#open.find(isPointed);
        if (argument?.type === "direction") {
            this.#giveDirection(argument, way);
        } else if (argument?.type === "entity" && argument.optional && cursor) {
            this.give(argument, figure?.row.id);
        } else if (argument && cursor) {
            this.point(argument, cursor, figure);
        }
    }

    /** @returns {import("../types.js").Command} */
    get message() {
        const living = this.#doers.filter(({ row }) => this.#scene.figures.has(row.id));
        return {
            do: this.command.name,
            units: living.length > 0 ? living.map(({ row }) => row.id) : undefined,
            args: Object.fromEntries([...this.#values].filter(([, value]) => value !== undefined)),
        };
    }
}
