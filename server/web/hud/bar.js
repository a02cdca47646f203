/** The bar at the top: what the teams and the level have, the time, and the menu. */
import { button, choice, declineFocus, fill, hasOnlyTouch, make, refresh, setText, tinted } from "../dom.js";
import { countdown, ownFacts } from "../fields.js";
import { teamLabel } from "../screens/card.js";
import { clock, title } from "../words.js";

/** @typedef {import("../field/scene.js").Scene} Scene */

const MOST_OTHERS = 3;
const STEERING_KEYS = ["Arrows or WASD: steer.", "Space: fire."];
const ORDERING_KEYS = [
    "Drag: select. Right-click: order.",
    "Shift: add or queue.",
    "Shift or Ctrl and a digit: make a group.",
    "Arrows, middle button, wheel: look.",
];

/**
 * @param {Scene} scene
 * @param {import("../types.js").Row} team
 * @param {boolean} isAmongOthers
 * @returns {string[][]} labels, values and colours
 */
function holdingsOf(scene, team, isAmongOthers) {
    const { game, ownSeat, ownFigure } = scene;
    const score = (team.score ?? 0).toLocaleString();
    const points = isAmongOthers ? [title(team.team), score, scene.team(team.team).colour] : ["Score", score];
    return [
        team.standing === "playing" ? [] : [title(team.standing), "", scene.team(team.team).colour],
        ...(game.resources ?? []).map((name) => [
            title(name),
            String(team[name]),
            scene.resourceColour(name),
        ]),
        game.supply_limit ? ["Supply", `${team.supply}/${team.supply_cap}`] : [],
        ownFigure ? ["Health", String(ownFigure.row.health)] : [],
        ownSeat?.respawns_at ? ["Back in", countdown(scene, ownSeat.respawns_at)] : [],
        ownSeat?.lives ? ["Lives", String(ownSeat.lives)] : [],
        team.score || !game.resources?.length ? points : [],
        ...ownFacts(scene, "teams", team),
    ].filter((holding) => holding.length > 0);
}

/**
 * The teams of players that the bar tells of beside the viewer's: all for one who sees everything, and else a
 * few at most.
 * @param {Scene} scene
 */
function othersOf(scene) {
    const seated = new Set(scene.rows("seats").map(({ team }) => team));
    const others = scene.rows("teams").filter(({ team }) => seated.has(team) && team !== scene.viewer?.name);
    // A spectator's rows hold what the team that it looks as cannot see.
    return !scene.viewer || (scene.ownTeam && others.length <= MOST_OTHERS) ? others : [];
}

/** @param {Scene} scene @param {import("../types.js").Row} team @returns {string[][]} */
function standingOf(scene, team) {
    const hasScore = !scene.viewer || !scene.game.fog;
    const facts = ownFacts(scene, "teams", team);
    const heading = [
        title(team.team),
        hasScore ? (team.score ?? 0).toLocaleString() : "",
        scene.team(team.team).colour,
    ];
    return !scene.viewer || facts.length > 0 || (hasScore && team.score) ? [heading, ...facts] : [];
}

/** In groups: the viewer's team, each other team, and the level. @param {Scene} scene */
function figuresOf(scene) {
    const { match } = scene.client;
    const viewed = scene.rows("teams").find(({ team }) => team === scene.viewer?.name);
    const others = othersOf(scene).map((team) => standingOf(scene, team));
    return [
        viewed ? holdingsOf(scene, viewed, others.flat().length > 0) : [],
        ...others,
        match ? ownFacts(scene, "match", match) : [],
    ].filter((group) => group.length > 0);
}

/** @param {string[]} fact a label, a value and perhaps a colour */
export function figure([label, value, colour]) {
    return make("span", "figure", colour ? tinted(colour, label) : label, make("b", "", value));
}

/** @param {Scene} scene */
function viewChoice(scene) {
    const teams = scene.rows("teams").filter(({ standing }) => standing !== "absent");
    const view = choice("View", [
        ["", "See all"],
        ...teams.map(({ team }) => /** @type {[string, string]} */ ([team, `See as ${title(team)}`])),
    ]);
    view.onchange = () => {
        scene.lookAs(view.value);
        view.blur();
    };
    return view;
}

/** @param {Scene} scene */
function menu(scene) {
    const surrender = button("Surrender", () => {
        element.open = false;
        return confirm("Give up this level?") && scene.command({ do: "surrender" });
    });
    const keys = make("div", { className: "hint", hidden: !scene.ownTeam || hasOnlyTouch() });
    const ontoggle = () =>
        fill(keys, ...(scene.isSteered ? STEERING_KEYS : ORDERING_KEYS).map((line) => make("p", "", line)));
    /** @type {HTMLDetailsElement} */
    const element = make(
        "details",
        { className: "menu", ontoggle },
        make("summary", { className: "button", onmousedown: declineFocus }, "Menu"),
        make(
            "div",
            "panel",
            scene.ownTeam && make("p", "", "You are ", teamLabel(scene, scene.ownTeam)),
            keys,
            scene.ownTeam && surrender,
            make("a", { className: "button", href: "#" }, "Leave"),
        ),
    );
    return element;
}

/** @param {import("../screens/play.js").PlayScreen} play @returns {import("./hud.js").Panel} */
export function topBar({ scene, effects: { sounds } }) {
    const [figures, time] = [make("div", "groups"), make("time", "")];
    const pause = button("Pause", () => scene.command({ do: "pause" }));
    const mute = button("", () => sounds.toggleMute());
    const element = make(
        "div",
        "bar",
        figures,
        make("div", "actions", time, scene.ownTeam ? pause : viewChoice(scene), mute, menu(scene)),
    );

    function update() {
        refresh(figures, figuresOf(scene), (groups) =>
            groups.map((group) => make("div", "figures", ...group.map(figure))),
        );
        setText(time, clock(scene.tick / scene.game.tick_rate));
        setText(mute, sounds.isMuted ? "Unmute" : "Mute");
        pause.disabled = scene.client.match?.stage !== "play" || !scene.ownSeat?.pauses_left;
    }

    return { element, update };
}
