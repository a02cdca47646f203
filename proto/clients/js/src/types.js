// The shapes of docs/protocol.md. Lengths are in 1/scale tile, and times in ticks.

/** @typedef {{[key: string]: any}} Open Later releases, and games, may add keys. */
/** @typedef {[number, number]} Point */
/** @typedef {{[name: string]: number}} Amounts */
/** @typedef {{type: string} & Open} Message */

/** @typedef {{id: number} & Open} Row One object for its whole life. An event's `id` is 0. */

/**
 * @typedef {Row & {
 *     team: string, type: string, name: string | null, order: string, health: number,
 *     x: number, y: number, smooth_x: number, smooth_y: number,
 * }} Entity
 */

/**
 * @typedef {"whole" | "number" | "flag" | "tick" | "entity" | "team" | "unit_type" | "choice"} OwnType
 * Of what a game declares. A `number` is in 1/scale.
 */

/** @typedef {{name: string, kind: string, names?: (string | null)[], own?: OwnType}} Field */
/** @typedef {{name: string, transient?: boolean, fields: Field[]}} TableSchema */

/**
 * @typedef {{
 *     name: string, health: number, radius: number, sight: number, speed: number, weapon?: string,
 *     armour?: string, flying?: boolean, footprint?: Point, vital?: boolean, pickup?: boolean,
 *     score?: number, contact?: number, cost?: Amounts, time?: number, supply?: number, provides?: number,
 *     requires?: string[], trains?: string[], builds?: string[], gathers?: string[], accepts?: string[],
 *     yields?: string,
 * } & Open} UnitType
 */

/**
 * @typedef {{
 *     name: string, damage: number, range: number, reload: number, blast: number, heals?: boolean,
 *     min_range?: number, speed?: number, hits_ground?: boolean, hits_air?: boolean, against?: Amounts,
 *     friendly_fire?: boolean, bullet?: number, shots?: number, direction?: Point,
 * } & Open} Weapon
 */

/**
 * @typedef {{
 *     name: string, type: OwnType | "point" | "direction", choices?: string[], min?: number, max?: number,
 *     optional?: boolean,
 * } & Open} Argument
 */

/**
 * @typedef {{
 *     name: string, description?: string, key?: string, units?: string[], ready_at?: string,
 *     args?: Argument[],
 * } & Open} OwnCommand
 */
/** @typedef {{name: string, text?: string} & Open} OwnEvent */

/**
 * @typedef {{
 *     name: string, tick_rate: number, scale: number, fog: boolean,
 *     teams: ({name: string, allies: number, opponents: number} & Open)[],
 *     units: UnitType[], weapons: Weapon[], resources?: string[], supply_limit?: number,
 *     commands?: OwnCommand[], events?: OwnEvent[],
 * } & Open} Game
 */

/**
 * @typedef {{
 *     protocol: number, match: string, team: string | null, seat: number, lockstep: boolean,
 *     delay?: number, game: Game, tables: TableSchema[],
 * } & Open} Welcome
 */

/**
 * @typedef {{
 *     rule: string, depth: number, team?: string, text?: string, names?: string[], zones?: Point[][],
 * } & Open} Objective
 */

/**
 * @typedef {{
 *     name: string, level_run: number, width: number, height: number, walls: Uint8Array,
 *     window?: Point, objectives?: Objective[],
 * } & Open} Level
 */

/**
 * @typedef {{
 *     level: string, outcome: string, reason: string, winners: string[], scores: Amounts,
 *     ticks: number, unit_ticks: number, hash: string,
 * } & Open} Outcome
 */
/** @typedef {{message: string, file?: string, line?: number, traceback?: string[]}} ScriptError */
/** @typedef {Outcome & {levels: Outcome[], content_hash: string, error?: ScriptError}} Result */

/**
 * @typedef {{
 *     state: string,
 *     seats: ({
 *         team: string, seat: number, name: string | null, bot: string | null, connected: boolean,
 *     } & Open)[],
 * } & Open} Status
 */

/** @typedef {{team: string, seat: number, name?: string | null, to: string, text: string} & Open} Chat */

/**
 * @typedef {{
 *     do: string, units?: "all" | number[], to?: number[], target?: number, unit?: string,
 *     direction?: number[], queue?: boolean, args?: {[name: string]: number | boolean | string | number[]},
 * } & Open} Command
 */
/** @typedef {{ok: true, tick: number} | {ok: false, reason: string}} Answer */

/** @typedef {{team: string, seat: number, token: string}} Ticket */
/** @typedef {{id: string, invitation: string, seats: Ticket[]} & Open} Created */

/** @typedef {"connecting" | "open" | "reconnecting" | "closed"} ConnectionState */

/**
 * What a listener is given, by the type that it listens to.
 * @typedef {{
 *     welcome: Welcome, level: Level, status: Status, chat: Chat, result: Result,
 *     countdown: {seconds: number}, error: {reason: string, retry?: boolean},
 *     refused: {id: number, reason: string}, snapshot: {keyframe: boolean},
 *     appear: Entity, change: Entity, gone: Entity, event: Row,
 *     connection: {state: ConnectionState, reason: string | null},
 * }} Notices
 */

export {};
