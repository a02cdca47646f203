/** The server's HTTP routes, which docs/openapi.yaml describes. */

/** @typedef {{name: string, seats: number, max_seats: number}} TeamInfo */
/** @typedef {{name: string, description?: string, teams: TeamInfo[], levels: string[]}} GameInfo */
/** @typedef {{team: string, name: string | null, bot: string | null}} SeatInfo */
/**
 * @typedef {object} MatchInfo
 * @property {string} id
 * @property {string} game
 * @property {string} stage
 * @property {SeatInfo[]} seats
 * @property {boolean} [open]
 * @property {number} [free_seats]
 * @property {boolean} [has_replay]
 * @property {import("./types.js").Result} [result]
 */

/**
 * Posts if there is a body. A refusal becomes an Error in the server's words.
 * @param {string} path @param {object} [body]
 */
export async function ask(path, body) {
    const response = await fetch(`v1/${path}`, body && { method: "POST", body: JSON.stringify(body) });
    const answer = await response.json();
    if (!response.ok) {
        throw new Error(answer.error);
    }
    return answer;
}

/** @param {string} path */
export function socketUrl(path) {
    return new URL(`v1/${path}`, location.href).href.replace("http", "ws");
}

/** @param {unknown} error */
export function causeOf(error) {
    const isRefusal = error instanceof Error && error.name === "Error";
    return isRefusal ? `The server says: ${error.message}.` : "The server does not answer.";
}
