/** A screen for each of the game's stages that can lie on top of play. */
import { button, hasOnlyTouch, make, refresh, setText, table } from "../dom.js";
import { abilitiesOf } from "../input/abilities.js";
import { clock, explanation, task, title, verdict } from "../words.js";
import { card, roster, teamLabel } from "./card.js";

/** @typedef {import("../field/scene.js").Scene} Scene */

/** @param {Scene} scene */
function secondsLeft(scene) {
    return Math.ceil((scene.rows("stages").at(-1)?.steps_left ?? 0) / scene.game.tick_rate);
}

/** @param {Scene} scene */
function controlsOf(scene) {
    const keys = abilitiesOf(scene, []).map(
        ({ key, label }) => key && ` ${title(key.toLowerCase())}: ${label}.`,
    );
    const [mouse, touch] = scene.isSteered
        ? ["Arrows or WASD steer. Space fires.", "Drag to steer and fire."]
        : [
              "Drag to select. Right-click to give orders.",
              "Tap a unit to select it, then tap where it should go.",
          ];
    return scene.ownTeam && make("p", "hint", ...(hasOnlyTouch() ? [touch] : [mouse, ...keys]));
}

/**
 * A stage that ends when all are ready.
 * @param {Scene} scene
 * @param {string} heading
 * @param {...Node} children
 */
function gathering(scene, heading, ...children) {
    const [seats, left] = [make("div", ""), make("p", "hint")];
    const ready = button("Ready", () => scene.command({ do: "ready" }), "primary");
    const element = card(heading, ...children, seats, scene.ownTeam && ready, left);
    element.classList.add("stage");
    const update = () => {
        const all = scene
            .rows("seats")
            .map((row) => ({ ...scene.player(row), team: row.team, ready: row.ready }));
        refresh(seats, all, () => [roster(scene, all, (seat) => (seat.ready ? "✓ ready" : "not ready"))]);
        ready.disabled = Boolean(scene.ownSeat?.ready);
        setText(left, `It goes on in ${clock(secondsLeft(scene))} at the latest.`);
    };
    return { element, update };
}

/** @param {Scene} scene */
function lobby(scene) {
    return gathering(
        scene,
        title(scene.game.name),
        make("div", "", make("p", "", scene.game.description), controlsOf(scene)),
    );
}

/** @param {Scene} scene */
function scores(scene) {
    const teams = scene
        .rows("teams")
        .filter(({ team }) => scene.rows("seats").some((seat) => seat.team === team));
    return gathering(
        scene,
        `${title(scene.level?.name ?? "")}: scores`,
        table(
            [],
            teams.map((row) => [
                teamLabel(scene, row.team),
                row.standing !== "playing" && title(row.standing),
                make("b", "", row.score.toLocaleString()),
            ]),
        ),
    );
}

/** @param {...import("../dom.js").Child} children */
function banner(...children) {
    return make("div", "banner", make("section", "", ...children));
}

/** @param {Scene} scene */
function intro(scene) {
    const left = make("div", "countdown");
    const first =
        scene.level?.objectives?.[
            scene.rows("objectives").find(({ team }) => !scene.ownTeam || team === scene.ownTeam)?.objective
        ];
    const aim = first && !task(first).endsWith(":") && make("p", "", task(first));
    return {
        element: banner(make("h1", "", title(scene.level?.name ?? "")), aim, left, controlsOf(scene)),
        update: () => setText(left, String(secondsLeft(scene))),
    };
}

/** @param {Scene} scene */
function outro(scene) {
    const winners = scene
        .rows("teams")
        .filter(({ standing }) => standing === "won")
        .map(({ team }) => team);
    const ending = { outcome: scene.client.match?.outcome, reason: scene.client.match?.reason, winners };
    return {
        element: banner(
            make("h1", "", verdict(ending, scene.ownTeam)),
            make("p", "", explanation(ending, scene)),
        ),
    };
}

/** The field stays in reach, since a game may take orders in a pause. @param {Scene} scene */
function pause(scene) {
    const bits = scene.rows("stages").at(-1)?.paused_by;
    const team = [...scene.teams.values()].find(({ bit }) => bit === bits)?.name ?? "";
    const left = make("p", "");
    const resume =
        team === scene.ownTeam && button("Resume", () => scene.command({ do: "resume" }), "primary");
    return {
        element: banner(make("h1", "", "Paused"), left, resume),
        update: () => setText(left, `By ${title(team)}, for ${clock(secondsLeft(scene))} more at most.`),
    };
}

/** @type {Record<string, (scene: Scene) => import("./stack.js").Screen>} */
export const stageScreens = { lobby, intro, pause, outro, scores };
