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
