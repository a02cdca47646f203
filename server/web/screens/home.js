/** The first screen: games to start, and what the server has going. */
import { ask, causeOf } from "../api.js";
import { choice, fill, make } from "../dom.js";
import { title } from "../words.js";
import { nameField } from "./join.js";
import { highScores, results, runningMatches } from "./lists.js";
import { startButton } from "./start.js";

/** @typedef {import("../api.js").GameInfo} GameInfo */

const POLL_MS = 3000;

/** How many to invite, where all play in one team. @param {import("../api.js").TeamInfo} [team] */
function friendsChoice(team) {
    const counts = Array.from({ length: (team?.max_seats ?? 1) - 1 }, (_, index) => index + 1);
    const element = choice(
        "Friends",
        counts.map((count) => [String(count), count > 1 ? `Invite ${count} friends` : "Invite 1 friend"]),
    );
    element.selectedIndex = Math.max(0, (team?.seats ?? 0) - 2);
    return element;
}

/**
 * How many to seat in each team, where they are even and have room for more.
 * @param {import("../api.js").TeamInfo[]} teams
 */
function sideChoice(teams) {
    const areEven = teams.length > 1 && teams.every(({ seats }) => seats === teams[0].seats);
    const most = areEven ? Math.min(...teams.map((team) => team.max_seats)) : 1;
    const counts = Array.from({ length: most }, (_, index) => String(index + 1));
    const element = choice(
        "Sides",
        counts.map((count) => [count, `${count} a side`]),
    );
    element.value = String(teams[0]?.seats);
    return element;
}

/** @param {GameInfo} game @param {string[]} bots @param {boolean} isClosed */
function gameCard(game, bots, isClosed) {
    const level = choice("Level", [["", "All levels"], ...pairs(game.levels)]);
    const bot = choice(
        "Bot",
        bots.map((name) => [name, `${title(name)} bot`]),
    );
    const fault = make("p", { className: "fault", role: "alert" });
    const seated = game.teams.filter(({ seats }) => seats > 0);
    const [own, ...others] = seated;
    const sides = sideChoice(seated);
    const places = () => seated.flatMap(({ name }) => Array(Number(sides.value) || 1).fill({ team: name }));
    const asBots = () => places().map((place) => ({ ...place, bot: bot.value }));
    /** @param {string} label @param {() => object} keys */
    function starter(label, keys, className = "", isShared = false) {
        const request = () => ({ game: game.name, level: level.value || null, ...keys() });
        return startButton(label, () => ({ request: request(), isShared }), fault, className);
    }

    const friends = friendsChoice(others.length === 0 ? own : undefined);
    const together = () => ({
        seats: friends.value
            ? Array(1 + Number(friends.value)).fill({ team: own.name })
            : sides.length > 1
              ? places()
              : [],
    });
    const hasRoomForTwo = others.length > 0 || own?.max_seats > 1;
    const alone = () => ({ seats: [{ team: own.name }, ...asBots().slice(1)] });
    return make(
        "article",
        { className: "game", ariaLabel: game.name },
        make("h2", "", title(game.name)),
        make("p", "", game.description),
        isClosed
            ? make("p", "hint", "Matches on this server are made by its operator.")
            : make(
                  "div",
                  "",
                  make(
                      "div",
                      "actions",
                      level,
                      others.length > 0 && bot,
                      friends.length > 1 && friends,
                      sides.length > 1 && sides,
                  ),
                  make(
                      "div",
                      "actions",
                      own && starter(others.length > 0 ? "Play against a bot" : "Play", alone, "primary"),
                      hasRoomForTwo && starter("Invite a friend", together, "", true),
                      starter(own ? "Watch bots" : "Watch", () => ({ seats: asBots() })),
                  ),
              ),
        fault,
    );
}

/** @param {string[]} names @returns {[string, string][]} */
function pairs(names) {
    return names.map((name) => [name, title(name)]);
}

export function homeScreen() {
    const [games, lists] = [make("div", "games"), make("div", "lists")];
    const fault = make("p", { className: "fault", role: "alert" });
    /** @type {import("./lists.js").List[]} */
    let shown = [];

    async function load() {
        /** @type {{games: GameInfo[], bots: string[], closed: boolean}} */
        const offer = await ask("games");
        fill(games, ...offer.games.map((game) => gameCard(game, offer.bots, offer.closed)));
        shown = [runningMatches(), results(), highScores(offer.games)];
        fill(lists, ...shown.map(({ element }) => element));
    }

    async function poll() {
        try {
            if (shown.length === 0) {
                await load();
            }
            await Promise.all(shown.map((list) => list.load()));
            fault.textContent = "";
        } catch (error) {
            fault.textContent = causeOf(error);
        }
    }

    const timer = setInterval(() => document.hidden || poll(), POLL_MS);
    poll();
    const brand = make("h1", "", make("img", { src: "page/server/web/icon.svg", alt: "" }), "Truetick");
    return {
        element: make(
            "div",
            "home",
            make("main", "", make("header", "", brand, nameField()), fault, games, lists),
        ),
        close: () => clearInterval(timer),
    };
}
