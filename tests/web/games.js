// Small games that the page has never heard of.

export const MARKUP = "<img src=x onerror=a>";

/** Two soldiers against one, who start out of each other's sight. */
export function duel(keys) {
    const level = (name) => ({
        name,
        size: [30, 16],
        spawn: [
            { unit: "soldier", team: "red", at: [5, 8], count: 2 },
            { unit: "soldier", team: "blue", at: [25, 8] },
        ],
        victory: ["eliminate"],
    });
    return {
        name: "duel",
        description: MARKUP,
        teams: ["red", "blue"],
        fog: true,
        weapons: { rifle: { damage: 10, range: 4, reload: 0.3 } },
        units: { soldier: { health: 40, speed: 9, radius: 0.5, sight: 6, weapon: "rifle", score: 10 } },
        levels: [level("first"), level("second")],
        ...keys,
    };
}

const DOT_PNG =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
export const SPRITE = Buffer.from(DOT_PNG, "base64");

/** Sixteen teams with no weapon, on a large map, with names that mean something to JavaScript. */
export function oddities() {
    const teams = ["__proto__", "constructor", ...Array.from({ length: 14 }, (_, index) => `team_${index}`)];
    return {
        name: "constructor",
        teams,
        alliances: [teams.slice(0, 2)],
        fog: true,
        resources: { ["__proto__"]: 7, toString: 9 },
        units: {
            ["__proto__"]: {
                health: 9,
                speed: 9,
                radius: 0.5,
                sight: 7,
                cost: { ["__proto__"]: 2 },
                time: 1,
                look: { sprite: "dot.png" },
            },
            valueOf: { health: 9, footprint: [1, 9], sight: 7, trains: ["__proto__"] },
        },
        levels: [
            {
                name: "hasOwnProperty",
                size: [1024, 1024],
                zones: { hill: { from: [104, 96], to: [110, 102] }, gate: { at: [700, 700] } },
                spawn: teams.flatMap((team, index) => [
                    { unit: "__proto__", team, at: [100 + 50 * index, 100] },
                    { unit: "valueOf", team, at: [96.5 + 50 * index, 100.5] },
                ]),
                victory: [
                    { reach: "gate", team: "team_0" },
                    { hold: "hill", for: 1 },
                ],
            },
        ],
    };
}
