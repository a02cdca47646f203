/**
 * The client's tables as the page reads them: in tiles, with types and teams looked up, through one team's
 * eyes.
 */
import { Art } from "./art.js";
import { clamp } from "./camera.js";

/** @typedef {import("../types.js").Entity} Entity */
/** @typedef {import("../types.js").Row} Row */
/** @typedef {{name: string, bit: number, allies: number, opponents: number, colour: string}} Team */
/**
 * An entity as it is drawn.
 * @typedef {object} Figure
 * @property {Entity} row
 * @property {import("../types.js").UnitType} type
 * @property {Team} team
 * @property {Art} art
 * @property {number} x
 * @property {number} y
 * @property {number} heading where it faces now, in radians
 * @property {number} aim where it turns to
 * @property {number} hurtAt
 */

const TEAM_COLOURS = ["#f0564a", "#4a9df0", "#52c46b", "#f0c43c", "#b779f0", "#f08f3c", "#44d4cf", "#f07ab8"];
const RESOURCE_COLOURS = ["#f0b44c", "#6fd8f0", "#8ad46b", "#d98cf0"];
const TURNS_A_SECOND = 14;

/** @param {string} name @param {number} index */
function usualColour(name, index) {
    return name === "neutral" ? "#b8b29c" : (TEAM_COLOURS[index] ?? `hsl(${index * 137} 55% 70%)`);
}

/** Buildings and pickups lie lowest, and what flies is on top. @param {Figure} figure */
function heightOf({ type }) {
    return type.flying ? 2 : type.footprint || type.pickup ? 0 : 1;
}

export class Scene {
    /** @type {Map<number, Figure>} */ figures = new Map();
    /** Those that went in the last step. @type {Map<number, Figure>} */ departed = new Map();
    /** Those that the viewer sees, from the ground up. @type {Figure[]} */ seen = [];
    /** By handle. It may hold some that have gone. @type {Set<number>} */ selected = new Set();
    /** That of the last snapshot. @type {import("../types.js").Level | null} */ level = null;
    /** The unit that this seat steers. @type {Figure | undefined} */ ownFigure;
    /** Whether it has one, or waits for it to come back. */ isSteered = false;
    /** @type {(reason: string) => void} */ onRefusal = () => {};
    /** @type {Map<string, Art>} */ #arts = new Map();
    /** @type {Figure[]} */ #leaving = [];
    /** @type {{team: string, name?: string | null, bot?: string | null}[]} */ #players = [];

    /** @param {import("../types.js").Client} client @param {import("../types.js").Welcome} welcome */
    constructor(client, { game, team, seat }) {
        this.client = client;
        this.game = game;
        this.types = new Map(game.units.map((type) => [type.name, type]));
        this.weapons = new Map((game.weapons ?? []).map((weapon) => [weapon.name, weapon]));
        /** @type {Map<string, Team>} */
        this.teams = new Map(
            game.teams.map(({ name, allies = 0, opponents = 0, colour }, index) => [
                name,
                { name, bit: 1 << index, allies, opponents, colour: colour ?? usualColour(name, index) },
            ]),
        );
        this.ownTeam = team ?? null;
        this.seat = seat;
        /** Null sees everything. @type {Team | null} */
        this.viewer = team ? this.team(team) : null;
        this.ownEvents = new Map((game.events ?? []).map((event) => [event.name, event]));
        /** Whether this seat may ever have a unit to steer. */
        this.maySteer = Boolean(team) && this.fields("entities").some(({ name }) => name === "seat");
        client.on("appear", (row) => this.#add(row));
        client.on("gone", (row) => this.#remove(row));
        client.on("snapshot", () => this.#takeStep());
        for (const type of ["status", "replay"]) {
            client.on(type, ({ seats }) => {
                this.#players = seats;
            });
        }
    }

    /** @param {string} name */
    team(name) {
        return /** @type {Team} */ (this.teams.get(name));
    }

    /** @param {string} name */
    type(name) {
        return /** @type {import("../types.js").UnitType} */ (this.types.get(name));
    }

    /** @param {string} type @param {string} team */
    art(type, team) {
        const key = `${type}\n${team}`;
        const art = this.#arts.get(key) ?? new Art(this.type(type), this.team(team).colour, this.game.scale);
        this.#arts.set(key, art);
        return art;
    }

    /** @param {string} [weapon] */
    shotColour(weapon = "") {
        return this.weapons.get(weapon)?.colour ?? "#ffd27a";
    }

    /** That of its source. @param {string} resource */
    resourceColour(resource) {
        const index = this.game.resources?.indexOf(resource) ?? 0;
        return (
            this.game.units.find(({ yields }) => yields === resource)?.look?.colour ??
            RESOURCE_COLOURS[index % RESOURCE_COLOURS.length]
        );
    }

    /** @param {string} table */
    rows(table) {
        return [...this.client.tables[table].values()];
    }

    /** @param {string} table */
    fields(table) {
        return this.client.welcome?.tables.find(({ name }) => name === table)?.fields ?? [];
    }

    get tick() {
        return this.client.match?.tick ?? 0;
    }

    /** The nearest point of the level, as the server takes it. @param {import("../types.js").Point} place */
    pointAt({ x, y }) {
        const { width = 0, height = 0 } = this.level ?? {};
        return [clamp(x, 0, width), clamp(y, 0, height)].map((tiles) => Math.round(tiles * this.game.scale));
    }

    /** Who sits there. @param {Row | {team: string, seat: number}} place */
    player({ team, seat }) {
        return this.#players.filter((player) => player.team === team)[seat] ?? {};
    }

    get ownSeat() {
        return this.rows("seats").find(({ team, seat }) => team === this.ownTeam && seat === this.seat);
    }

    get ownTeamRow() {
        return this.rows("teams").find(({ team }) => team === this.ownTeam);
    }

    /** A player's rows are all in sight, and say nothing of it. @param {Row} row */
    sees(row) {
        return !this.viewer || row.seen_by === undefined || (row.seen_by & this.viewer.bit) !== 0;
    }

    /** @param {{team: Team}} figure */
    isOnViewersSide({ team }) {
        return !this.viewer || (this.viewer.allies & team.bit) !== 0;
    }

    /** @param {string | null} team */
    lookAs(team) {
        this.viewer = team ? this.team(team) : null;
        this.#sortOut();
    }

    /** @param {{do: string} & Record<string, unknown>} command */
    async command(command) {
        const answer = await this.client.command(command);
        if (!answer.ok) {
            this.onRefusal(answer.reason);
        }
    }

    /** Until a unit moves or fires, it faces the middle of the field or of its window. @param {Entity} row */
    #headingInwards({ x, y }) {
        const { level, match } = this.client;
        const [width, height] =
            level?.window ?? [level?.width, level?.height].map((tiles = 0) => tiles * this.game.scale);
        return Math.atan2((match?.window_y ?? 0) + height / 2 - y, (match?.window_x ?? 0) + width / 2 - x);
    }

    /** @param {Entity} row */
    #add(row) {
        const [x, y] = [row.x / this.game.scale, row.y / this.game.scale];
        const heading = this.#headingInwards(row);
        const [type, team, art] = [this.type(row.type), this.team(row.team), this.art(row.type, row.team)];
        this.figures.set(row.id, { row, type, team, art, x, y, heading, aim: heading, hurtAt: -Infinity });
    }

    /** @param {Entity} row */
    #remove(row) {
        this.#leaving.push(/** @type {Figure} */ (this.figures.get(row.id)));
        this.figures.delete(row.id);
    }

    #takeStep() {
        this.level = this.client.level;
        this.departed = new Map(this.#leaving.splice(0).map((figure) => [figure.row.id, figure]));
        this.#sortOut();
        if (this.maySteer) {
            this.ownFigure = this.seen.find(
                ({ row }) => row.team === this.ownTeam && row.seat === this.seat + 1,
            );
            this.isSteered = Boolean(this.ownFigure || this.ownSeat?.respawns_at);
        }
    }

    #sortOut() {
        /** @type {Figure[][]} */
        const heights = [[], [], []];
        for (const figure of this.figures.values()) {
            if (this.sees(figure.row)) {
                heights[heightOf(figure)].push(figure);
            }
        }
        this.seen = heights[0].concat(heights[1], heights[2]);
    }

    /** @param {import("../screens/play.js").Frame} frame */
    update({ now, seconds }) {
        const { scale } = this.game;
        const turn = Math.min(1, seconds * TURNS_A_SECOND);
        this.client.interpolate(now);
        for (const figure of this.seen) {
            const x = figure.row.smooth_x / scale;
            const y = figure.row.smooth_y / scale;
            // A nudge from a neighbour is no reason to turn round.
            const stride = (0.3 * seconds * (figure.type.speed ?? 0)) / scale;
            if ((x - figure.x) ** 2 + (y - figure.y) ** 2 > stride ** 2) {
                figure.aim = Math.atan2(y - figure.y, x - figure.x);
            }
            const off = figure.aim - figure.heading;
            figure.heading += (off - 2 * Math.PI * Math.round(off / (2 * Math.PI))) * turn;
            figure.x = x;
            figure.y = y;
        }
    }
}
