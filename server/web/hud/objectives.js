/** The level's objectives, and how the viewer's team stands with each. */
import { make, refresh } from "../dom.js";
import { clock, task } from "../words.js";

const TIMED = ["survive", "hold", "time_limit"];

/** @param {import("../types.js").Objective} objective @param {import("../types.js").Row} [row] */
function progressOf({ rule }, row) {
    if (!row) {
        return "";
    }
    return TIMED.includes(rule)
        ? clock(row.goal - row.progress)
        : row.goal > 1
          ? `${row.progress}/${row.goal}`
          : "";
}

/**
 * A rule with its own text speaks for those inside it, and shows the first one's count.
 * @param {import("../field/scene.js").Scene} scene
 */
function linesOf(scene) {
    const objectives = scene.level?.objectives ?? [];
    const all = scene.rows("objectives");
    const team = scene.viewer?.name ?? all[0]?.team;
    const rows = new Map(all.filter((row) => row.team === team).map((row) => [row.objective, row]));
    let hiddenBelow = Infinity;
    return objectives.flatMap((objective, index) => {
        const { depth = 0, text } = objective;
        const row = rows.get(index);
        if (depth > hiddenBelow || !row) {
            return [];
        }
        hiddenBelow = text ? depth : Infinity;
        const inner =
            (objectives[index + 1]?.depth ?? 0) > depth &&
            progressOf(objectives[index + 1], rows.get(index + 1));
        return [
            {
                depth,
                state: row.state,
                text: task(objective),
                progress: progressOf(objective, row) || (text && inner),
            },
        ];
    });
}

/** @param {import("../field/scene.js").Scene} scene @returns {import("./hud.js").Panel} */
export function objectivesPanel(scene) {
    const element = make("ul", { className: "objectives", ariaLabel: "Objectives" });
    const update = () =>
        refresh(element, linesOf(scene), (lines) =>
            lines.map(({ depth, state, text, progress }) =>
                make("li", state, "\u2003".repeat(depth), text, " ", make("b", "", progress)),
            ),
        );
    return { element, update };
}
