/** What the screens that lie over the field share. */
import { make, table, tinted } from "../dom.js";
import { playerName, title } from "../words.js";

/** @typedef {import("../dom.js").Child} Child */

/** @param {Child} heading @param {...Child} children */
export function card(heading, ...children) {
    return make("div", "veil", make("section", "card", make("h1", "", heading), ...children));
}

/** For whoever wrote the game. @param {import("../types.js").ScriptError} error */
export function scriptError({ message, file, line, traceback = [] }) {
    const place = file ? `${file}:${line}: ` : "";
    return make(
        "pre",
        "traceback",
        make("b", "fault", place + message),
        ...traceback.map((call) => `\n  ${call}`),
    );
}

export function homeLink() {
    return make("a", { className: "button", href: "#" }, "Home");
}

/**
 * @template {{team: string, name?: string | null, bot?: string | null}} Seat
 * @param {import("../field/scene.js").Scene} scene
 * @param {Seat[]} seats
 * @param {(seat: Seat) => Child} remark
 */
export function roster(scene, seats, remark) {
    return table(
        [],
        seats.map((seat) => [teamLabel(scene, seat.team), playerName(seat), remark(seat)]),
    );
}

/** @param {import("../field/scene.js").Scene | null} scene @param {string} team */
export function teamLabel(scene, team) {
    return tinted(scene?.team(team).colour ?? "grey", title(team));
}
