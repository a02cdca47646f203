/** The screens for what the host says, as against the game: waiting, a broken line, and the result. */
import { button, make, refresh, setText, table } from "../dom.js";
import { keptSeat } from "../memory.js";
import { clock, explanation, sentence, title, verdict } from "../words.js";
import { card, homeLink, roster, scriptError, teamLabel } from "./card.js";
import { startButton } from "./start.js";

/** @typedef {import("../session.js").Session} Session */
/** @typedef {import("../types.js").Result} Result */

const MOST_COLUMNS = 3;

export function connecting() {
    return { element: card("Connecting…", homeLink()) };
}

/** @param {Session} session */
export function reconnecting(session) {
    const cause = make("p", "");
    return {
        element: card("Reconnecting…", cause, homeLink()),
        update: () => setText(cause, sentence(session.closingReason)),
    };
}

/** @param {string} reason */
export function closed(reason) {
    const again = button("Try again", () => location.reload(), "primary");
    const cause = make("p", "", sentence(reason));
    return { element: card("Disconnected", cause, make("div", "actions", again, homeLink())) };
}

/** @param {Session} session */
export function delay(session) {
    const { delay: steps = 0, game } = /** @type {import("../types.js").Welcome} */ (session.client.welcome);
    const left = make("div", "countdown");
    const reason =
        `This game has fog, so spectators are ${clock(steps / game.tick_rate)} behind. ` +
        "That way nobody can tell a player what the other side is doing.";
    return {
        element: card("You can watch in", left, make("p", "", reason), homeLink()),
        update: () => setText(left, session.countdown === null ? "…" : clock(session.countdown)),
    };
}

/** @param {string} id @param {string} invitation */
function invitationBox(id, invitation) {
    const value = new URL(`#join=${id}&invitation=${invitation}`, location.href).href;
    const link = make("input", {
        value,
        readOnly: true,
        ariaLabel: "Invitation",
        onfocus: () => link.select(),
    });
    // Only a secure page has a clipboard.
    const copy =
        isSecureContext &&
        button(
            "Copy",
            async (event) => {
                await navigator.clipboard.writeText(value);
                /** @type {HTMLElement} */ (event.target).textContent = "Copied";
            },
            "primary",
        );
    return make("div", "", make("p", "", "Send this link to a friend:"), make("div", "actions", link, copy));
}

/** @type {Record<string, string[]>} */
const STANDSTILLS = {
    waiting: ["Waiting for players"],
    returning: ["The server has restarted", "The match goes on once everybody is back."],
    held: ["On hold", "The server cannot write to its disk. Nothing is lost."],
};

/** @param {Session} session @param {string} state */
export function standstill({ client, scene, match }, state) {
    const [heading, detail] = STANDSTILLS[state] ?? [title(state)];
    const seats = make("div", "");
    const invitation = state === "waiting" && match.invitation && invitationBox(match.id, match.invitation);
    return {
        element: card(heading, detail && make("p", "", detail), seats, invitation, homeLink()),
        update: () =>
            refresh(seats, client.status?.seats ?? [], (all) => [
                scene &&
                    roster(
                        scene,
                        all.map((seat) => (seat.connected || seat.name ? seat : { ...seat, name: "…" })),
                        (seat) => (seat.connected ? "✓ here" : "awaited"),
                    ),
            ]),
    };
}

/** A column for each team. @param {Session["scene"]} scene @param {Result} outcome */
function scoresByRun(scene, outcome) {
    const teams = Object.keys(outcome.scores);
    const rows = [
        ...outcome.levels.map((run) => ({
            run,
            name: `${title(run.level)}: ${verdict(run, scene?.ownTeam)}`,
        })),
        { run: outcome, name: "Score" },
    ];
    return [
        ["", ...teams.map((team) => teamLabel(scene, team))],
        ...rows.map(({ run, name }) => [name, ...teams.map((team) => run.scores[team].toLocaleString())]),
    ];
}

/** A row for each team, the best first. @param {Session["scene"]} scene @param {Result} outcome */
function totals(scene, outcome) {
    return Object.entries(outcome.scores)
        .sort(([, a], [, b]) => b - a)
        .map(([team, score]) => [teamLabel(scene, team), score.toLocaleString()]);
}

/** The end of a replay whose script failed. @param {Result} outcome */
export function failure(outcome) {
    const cause = make("p", "", explanation(outcome));
    const element = card(verdict(outcome), cause, outcome.error && scriptError(outcome.error));
    element.classList.add("stage");
    return { element };
}

/** @param {Session} session @param {Result} outcome */
export function result({ scene, match }, outcome) {
    const teams = Object.keys(outcome.scores);
    const isByRun = outcome.levels.length > 1 && teams.length <= MOST_COLUMNS;
    const scores = table([], (isByRun ? scoresByRun : totals)(scene, outcome));
    const plan = keptSeat(match.id)?.plan;
    const fault = make("p", { className: "fault", role: "alert" });
    const again = plan && startButton("Play again", () => plan, fault, "primary");
    const className = again ? "button" : "button primary";
    const replay = outcome.hash && make("a", { className, href: `#replay=${match.id}` }, "Watch the replay");
    return {
        element: card(
            verdict(outcome, scene?.ownTeam),
            make("p", "", explanation(outcome, scene)),
            outcome.error && scriptError(outcome.error),
            teams.length > 0 && scores,
            match.isFork
                ? make("p", "", "The fork is recorded. Its server has stopped.")
                : make("div", "actions", again, replay, homeLink()),
            again && fault,
        ),
    };
}
