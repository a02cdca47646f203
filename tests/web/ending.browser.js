// What the end of a match tells, and where it leads.
import assert from "node:assert/strict";
import { browserTests } from "./browser.js";

const test = browserTests();

/** A creep comes after a moment, and stands in the gate. */
function siege(name, victory) {
    const spawn = [
        { unit: "man", team: "player", at: [2, 2] },
        { unit: "man", team: "horde", at: [12, 12], after: 0.5 },
    ];
    const zones = { gate: { from: [10, 10], to: [14, 14] }, moon: { from: [0, 10], to: [2, 12] } };
    return {
        name,
        teams: ["player", { name: "horde", seats: 0 }],
        units: { man: { health: 10, speed: 1 } },
        levels: [{ name: "field", size: [16, 16], zones, spawn, victory }],
    };
}

const tells = (tab, text) => tab.screen("result").getByText(text, { exact: true }).waitFor();

test("the result names the rule that decided, and leads to another match", async (site) => {
    const keepOut = { not: { reach: "gate", team: "horde" } };
    const games = {
        worded: [
            { reach: "moon", text: "Fly to the moon" },
            { ...keepOut, text: "Keep the gate" },
        ],
        bare: [keepOut],
    };
    const files = Object.entries(games).map((game) => site.write(`${game[0]}.yaml`, siege(...game)));
    await site.start("serve", ...files);
    const tab = await site.open();
    await tab.begin("worded", "Play");
    await tells(tab, "Failed: Keep the gate");

    const first = await tab.read(({ match }) => match.id);
    await tab.press("Play again");
    await tab.until(({ match, client }, id) => match.id !== id && client.result, first);
    assert.equal(await tab.read(({ scene }) => scene.ownTeam), "player");
    await tells(tab, "Failed: Keep the gate");

    await tab.page.getByRole("link", { name: "Home" }).last().click();
    await tab.begin("bare", "Play");
    await tells(tab, 'The objective "Reach the marked area" decided it.');
});
