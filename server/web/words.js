/** The server's names and numbers, as people read them. */

/** "ore_seam" becomes "Ore seam". @param {string} name */
export function title(name) {
    return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {string} reason */
export function sentence(reason) {
    return reason && `${reason[0].toUpperCase()}${reason.slice(1)}.`;
}

/** @param {number} seconds */
export function clock(seconds) {
    const whole = Math.floor(seconds);
    return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {{name?: string | null, bot?: string | null}} seat */
export function playerName(seat) {
    return seat.name || (seat.bot ? `${title(seat.bot)} bot` : "Anonymous");
}

/** Short enough to stand under a unit. @param {string} name */
export function brief(name) {
    return name.replace(/^(.{9})..+$/su, "$1…");
}

/** @param {{outcome: string, winners: string[]}} result @param {string | null} [ownTeam] */
export function verdict({ outcome, winners }, ownTeam) {
    if (outcome === "win" && !ownTeam) {
        return `${winners.map(title).join(" and ")} won`;
    }
    if (outcome === "win" || outcome === "loss") {
        return ownTeam && winners.includes(ownTeam) ? "Victory" : "Defeat";
    }
    return title(outcome);
}

/** @type {Record<string, string>} */
const REASONS = {
    eliminate: "One side was wiped out.",
    surrender: "A team surrendered.",
    forfeit: "A team left and did not come back.",
    bot_crash: "A bot crashed.",
    bot_timeout: "A bot ran out of time.",
    bot_bad_output: "A bot wrote something that is no message.",
    time_limit: "Time ran out.",
    tick_limit: "The match reached the server's limit on length.",
    deserted: "The players left.",
    by_admin: "The server's admin ended the match.",
    server_stopped: "The server had to stop.",
    waves_cleared: "Every wave was cleared.",
    script: "The game's own rules decided it.",
    script_error: "The game's script has an error.",
    script_fuel: "The game's script did too much in one tick.",
    script_memory: "The game's script took too much memory.",
    script_stall: "The game's script took too long.",
};

const GOALS = ["destroy", "protect", "survive", "reach", "hold", "score"];

/**
 * How the viewer fared, in the game's words, with the level's objective that a rule of this kind has settled.
 * @param {import("./field/scene.js").Scene} scene @param {string} kind
 */
function settledObjective(scene, kind) {
    const objectives = scene.level?.objectives ?? [];
    const states = new Map(
        scene
            .rows("objectives")
            .filter(({ team, state }) => team === scene.viewer?.name && ["met", "failed"].includes(state))
            .map(({ objective, state }) => [objective, state]),
    );
    let outer = 0;
    for (const [index, { rule, depth }] of objectives.entries()) {
        outer = depth ? outer : index;
        const { text } = objectives[outer];
        if (rule === kind && text && states.has(index) && states.has(outer)) {
            return `${states.get(outer) === "met" ? "Achieved" : "Failed"}: ${text}`;
        }
    }
    return null;
}

/**
 * @param {{reason: string | null}} result
 * @param {import("./field/scene.js").Scene | null} [scene] as the level ended
 */
export function explanation({ reason }, scene) {
    const rule = reason ?? "";
    if (!GOALS.includes(rule)) {
        return REASONS[rule] ?? sentence(title(rule));
    }
    const told = scene && settledObjective(scene, rule);
    return told ?? `The objective "${task({ rule, depth: 0 })}" decided it.`;
}

/** @param {import("./types.js").Objective} objective */
export function task({ text, rule, names = [], team }) {
    const whom = names.map(title).join(", ");
    /** @type {Record<string, string>} */
    const tasks = {
        eliminate: "Defeat all opponents",
        reach: whom ? `Bring ${whom} to the marked area` : "Reach the marked area",
        hold: "Hold the marked area",
        waves_cleared: "Clear every wave",
        all: "All of:",
        any: "One of:",
        not: "Prevent:",
    };
    return text ?? (team ? `${title(team)}: ` : "") + (tasks[rule] ?? `${title(rule)} ${whom}`.trim());
}
