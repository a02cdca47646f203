/** The bar at the top: what a team has, the time, and the menu. */
import { button, choice, declineFocus, hasOnlyTouch, make, refresh, setText, tinted } from "../dom.js";
import { teamLabel } from "../screens/card.js";
import { clock, title } from "../words.js";

/** @typedef {import("../field/scene.js").Scene} Scene */

/**
 * @param {Scene} scene
 * @param {import("../types.js").Row} team
 * @returns {string[][]} labels, values and colours
 */
function holdingsOf(scene, team) {
    const { game, ownSeat, ownFigure } = scene;
    return [
        team.standing === "playing" ? [] : [title(team.standing), "", scene.team(team.team).colour],
        ...(game.resources ?? []).map((name) => [
            title(name),
            String(team[name]),
            scene.resourceColour(name),
        ]),
        game.supply_limit ? ["Supply", `${team.supply}/${team.supply_cap}`] : [],
        ownFigure ? ["Health", String(ownFigure.row.health)] : [],
        ownSeat?.lives ? ["Lives", String(ownSeat.lives)] : [],
        team.score || !game.resources?.length ? ["Score", (team.score ?? 0).toLocaleString()] : [],
    ].filter((holding) => holding.length > 0);
}

/** A spectator of everything sees each team's score. @param {Scene} scene */
function figuresOf(scene) {
    const seated = new Set(scene.rows("seats").map(({ team }) => team));
    const viewed = scene.rows("teams").find(({ team }) => team === scene.viewer?.name);
    return viewed
        ? holdingsOf(scene, viewed)
        : scene
              .rows("teams")
              .filter(({ team }) => seated.has(team))
              .map(({ team, score }) => [title(team), score.toLocaleString(), scene.team(team).colour]);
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
    const keys =
        scene.isSteered || !scene.ownTeam || hasOnlyTouch()
            ? []
            : [
                  "Drag: select. Right-click: order.",
                  "Shift: add or queue.",
                  "Shift or Ctrl and a digit: make a group.",
                  "Arrows, middle button, wheel: look.",
              ];
    /** @type {HTMLDetailsElement} */
    const element = make(
        "details",
        "menu",
        make("summary", { className: "button", onmousedown: declineFocus }, "Menu"),
        make(
            "div",
            "panel",
            scene.ownTeam && make("p", "", "You are ", teamLabel(scene, scene.ownTeam)),
            ...keys.map((line) => make("p", "hint", line)),
            scene.ownTeam && surrender,
            make("a", { className: "button", href: "#" }, "Leave"),
        ),
    );
    return element;
}

/** @param {import("../screens/play.js").PlayScreen} play @returns {import("./hud.js").Panel} */
export function topBar({ scene, effects: { sounds } }) {
    const [figures, time] = [make("div", "figures"), make("time", "")];
    const pause = button("Pause", () => scene.command({ do: "pause" }));
    const mute = button("", () => sounds.toggleMute());
    const element = make(
        "div",
        "bar",
        figures,
        make("div", "actions", time, scene.ownTeam ? pause : viewChoice(scene), mute, menu(scene)),
    );

    function update() {
        refresh(figures, figuresOf(scene), (all) =>
            all.map(([label, value, colour]) =>
                make("span", "figure", colour ? tinted(colour, label) : label, make("b", "", value)),
            ),
        );
        setText(time, clock((scene.client.match?.tick ?? 0) / scene.game.tick_rate));
        setText(mute, sounds.isMuted ? "Unmute" : "Mute");
        pause.disabled = scene.client.match?.stage !== "play" || !scene.ownSeat?.pauses_left;
    }

    return { element, update };
}
