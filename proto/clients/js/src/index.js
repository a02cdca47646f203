export { Client } from "./client.js";
export { createMatch, streamUrl } from "./http.js";

/** @typedef {import("./types.js").Answer} Answer */
/** @typedef {import("./types.js").Argument} Argument */
/** @typedef {import("./types.js").Chat} Chat */
/** @typedef {import("./types.js").Command} Command */
/** @typedef {import("./types.js").ConnectionState} ConnectionState */
/** @typedef {import("./types.js").Created} Created */
/** @typedef {import("./types.js").Entity} Entity */
/** @typedef {import("./types.js").Field} Field */
/** @typedef {import("./types.js").Game} Game */
/** @typedef {import("./types.js").Level} Level */
/** @typedef {import("./types.js").Message} Message */
/** @typedef {import("./types.js").Objective} Objective */
/** @typedef {import("./types.js").OwnCommand} OwnCommand */
/** @typedef {import("./types.js").OwnEvent} OwnEvent */
/** @typedef {import("./types.js").Result} Result */
/** @typedef {import("./types.js").Row} Row */
/** @typedef {import("./types.js").ScriptError} ScriptError */
/** @typedef {import("./types.js").Status} Status */
/** @typedef {import("./types.js").UnitType} UnitType */
/** @typedef {import("./types.js").Weapon} Weapon */
/** @typedef {import("./types.js").Welcome} Welcome */
