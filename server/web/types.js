/** The client library's types, under short names. */

/** @typedef {import("../../proto/clients/js/src/index.js").Client} Client */
/** @typedef {import("../../proto/clients/js/src/index.js").Row} Row */
/** @typedef {import("../../proto/clients/js/src/index.js").Entity} Entity */
/** @typedef {import("../../proto/clients/js/src/index.js").Welcome} Welcome */
/** @typedef {import("../../proto/clients/js/src/index.js").UnitType} UnitType */
/** @typedef {import("../../proto/clients/js/src/index.js").Level} Level */
/** @typedef {import("../../proto/clients/js/src/index.js").Objective} Objective */
/** @typedef {import("../../proto/clients/js/src/index.js").Result} Result */
/** @typedef {import("../../proto/clients/js/src/index.js").Field} Field */
/** @typedef {import("../../proto/clients/js/src/index.js").Command} Command */
/** @typedef {import("../../proto/clients/js/src/index.js").OwnCommand} OwnCommand */
/** @typedef {import("../../proto/clients/js/src/index.js").Argument} Argument */
/** @typedef {import("../../proto/clients/js/src/index.js").ScriptError} ScriptError */

/** @typedef {{x: number, y: number}} Point */

export {};
