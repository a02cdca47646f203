/** The home screen's lists. */
import { ask } from "../api.js";
import { button, choice, make, refresh, table } from "../dom.js";
import { keptSeat } from "../memory.js";
import { playerName, title, verdict } from "../words.js";

/** @typedef {import("../api.js").MatchInfo} MatchInfo */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{element: HTMLElement, load: () => Promise<void>}} List */

const PAGE = 8;
const LARGEST_PAGE = 200;

/**
 * @template Item
 * @param {string} heading
 * @param {(limit: number) => Promise<Item[]>} fetchItems
 * @param {(item: Item) => Child[]} cellsOf
 * @param {Child} [control]
 * @returns {List}
 */
function list(heading, fetchItems, cellsOf, control) {
    const body = make("div", "");
    let limit = PAGE;
    const more = button(
        "More",
        () => {
            limit = Math.min(3 * limit, LARGEST_PAGE);
            load();
        },
        "quiet",
    );

    async function load() {
        refresh(body, await fetchItems(limit), (items) => [
            items.length > 0 ? table([], items.map(cellsOf)) : make("p", "hint", "None yet."),
            items.length === limit && limit < LARGEST_PAGE && more,
        ]);
    }

    const header = make("header", "", make("h2", "", heading), control);
    return { element: make("section", { ariaLabel: heading }, header, body), load };
}

/** @param {string} label @param {string} href */
function link(label, href) {
    return make("a", { href }, label);
}

/** @param {MatchInfo} match @param {string} remark */
function summary({ game, seats, stage }, remark) {
    /** @param {import("../api.js").SeatInfo} seat */
    const nameOf = (seat) => (stage === "waiting" && !seat.name && !seat.bot ? "…" : playerName(seat));
    const sides = [...new Set(seats.map(({ team }) => team))].map((team) =>
        seats
            .filter((seat) => seat.team === team)
            .map(nameOf)
            .join(", "),
    );
    return make("div", "", sides.join(" v "), make("div", "hint", `${title(game)} · ${remark}`));
}

/** @param {MatchInfo} match */
function wayIn({ id, open, free_seats: freeSeats }) {
    if (keptSeat(id)) {
        return link("Rejoin", `#play=${id}`);
    }
    return open && freeSeats ? link("Join", `#join=${id}`) : link("Watch", `#watch=${id}`);
}

export function runningMatches() {
    /** @param {number} limit */
    async function fetchOpen(limit) {
        /** @type {MatchInfo[]} */
        const open = (await ask("matches")).matches.filter((/** @type {MatchInfo} */ match) => !match.result);
        return [...open.filter(({ id }) => keptSeat(id)), ...open.filter(({ id }) => !keptSeat(id))]
            .slice(0, limit)
            .map((match) => ({ ...match, tick: 0 }));
    }

    return list("Running matches", fetchOpen, (match) => [summary(match, match.stage), wayIn(match)]);
}

export function results() {
    /** @type {(limit: number) => Promise<Required<MatchInfo>[]>} */
    const fetchEnded = async (limit) => (await ask(`results?limit=${limit}`)).results;
    return list("Results", fetchEnded, (match) => [
        summary(match, verdict(match.result)),
        match.has_replay && link("Replay", `#replay=${match.id}`),
    ]);
}

/** @param {import("../api.js").GameInfo[]} games */
export function highScores(games) {
    const board = choice(
        "Board",
        games.flatMap(({ name: game, levels }) =>
            ["", ...levels].map(
                (level) =>
                    /** @type {[string, string]} */
                    ([
                        String(new URLSearchParams({ game, level })),
                        title(game) + (level && `: ${title(level)}`),
                    ]),
            ),
        ),
    );
    /**
     * @type {(limit: number) => Promise<{rank: number, score: number, players: object[], match: string}[]>}
     */
    const fetchBoard = async (limit) => (await ask(`scores?${board.value}&limit=${limit}`)).scores;
    const scores = list(
        "High scores",
        fetchBoard,
        ({ rank, players, score, match }) => [
            `${rank}. ${players.map(playerName).join(", ")}`,
            link(score.toLocaleString(), `#replay=${match}`),
        ],
        board,
    );
    board.onchange = scores.load;
    return scores;
}
