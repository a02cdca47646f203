/** Which units are selected, and the control groups. Anything can be selected alone, to be looked at. */
import { distance } from "./pointer.js";

/** @typedef {import("../field/scene.js").Figure} Figure */
/** @typedef {import("../types.js").Point} Point */

const SLACK_PIXELS = 6;

export class Selection {
    /** @type {Map<string, number[]>} */ #groups = new Map();
    #scene;
    #camera;

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../field/camera.js").Camera} camera
     */
    constructor(scene, camera) {
        this.#scene = scene;
        this.#camera = camera;
    }

    /** Those that take this player's orders. */
    get own() {
        return this.#scene.seen.filter(({ row }) => row.team === this.#scene.ownTeam && !row.seat);
    }

    get figures() {
        return this.#scene.seen.filter(({ row }) => this.#scene.selected.has(row.id));
    }

    get commanded() {
        return this.own.filter(({ row }) => this.#scene.selected.has(row.id));
    }

    reset() {
        this.#groups.clear();
        this.set([]);
    }

    /** @param {Figure[]} figures */
    set(figures) {
        this.#scene.selected = new Set(figures.map(({ row }) => row.id));
    }

    /** The one whose middle is nearest, of those that reach there. @param {Point} place */
    figureAt(place) {
        const slack = SLACK_PIXELS / this.#camera.zoom;
        return this.#scene.seen
            .filter(
                ({ x, y, art }) =>
                    Math.abs(x - place.x) < art.width / 2 + slack &&
                    Math.abs(y - place.y) < art.height / 2 + slack,
            )
            .sort((a, b) => distance(a, place) - distance(b, place))
            .at(0);
    }

    /** @param {Point} place @param {boolean} toggles */
    pick(place, toggles) {
        const figure = this.figureAt(place);
        const others = this.commanded.filter((one) => one !== figure);
        if (!toggles) {
            this.set(figure ? [figure] : []);
        } else if (figure && this.own.includes(figure)) {
            this.set(this.#scene.selected.has(figure.row.id) ? others : [...others, figure]);
        }
    }

    /**
     * Buildings count only in a box that has nothing else.
     * @param {Point} from
     * @param {Point} to
     * @param {boolean} adds
     */
    box(from, to, adds) {
        /** @param {number} at @param {number} a @param {number} b @param {number} half */
        const isBetween = (at, a, b, half) => at + half > Math.min(a, b) && at - half < Math.max(a, b);
        const inside = this.own.filter(
            ({ x, y, art }) =>
                isBetween(x, from.x, to.x, art.width / 3) && isBetween(y, from.y, to.y, art.height / 3),
        );
        const mobile = inside.filter(({ type }) => type.speed);
        this.set([...(adds ? this.commanded : []), ...(mobile.length > 0 ? mobile : inside)]);
    }

    /** All on the screen of the type that is there. @param {Point} place */
    alike(place) {
        const figure = this.figureAt(place);
        if (figure && this.own.includes(figure)) {
            this.set(this.own.filter((one) => one.type === figure.type && this.#camera.shows(one, 0)));
        }
    }

    get army() {
        return this.own.filter(({ type }) => type.speed && type.weapon && !type.gathers?.length);
    }

    get idleWorkers() {
        return this.own.filter(
            ({ type, row }) => (type.gathers?.length || type.builds?.length) && row.order === "idle",
        );
    }

    /** Asking for those that are selected already brings them into view. @param {Figure[]} figures */
    summon(figures) {
        const isAgain =
            figures.length === this.figures.length &&
            figures.every(({ row }) => this.#scene.selected.has(row.id));
        this.set(figures);
        if (isAgain && figures.length > 0) {
            this.#camera.centreOn(figures);
        }
    }

    /** @param {string} group */
    store(group) {
        this.#groups.set(
            group,
            this.commanded.map(({ row }) => row.id),
        );
    }

    /** @param {string} group */
    recall(group) {
        this.summon(
            (this.#groups.get(group) ?? []).flatMap((handle) => this.#scene.figures.get(handle) ?? []),
        );
    }
}
