import assert from "node:assert/strict";
import { browserTests } from "./browser.js";

const test = browserTests();
const device = { viewport: { width: 640, height: 400 } };
const TICKS_A_TILE = 5;

/** Runs in the page. Lets some steps pass, and returns the hero's row. */
async function pass({ client, scene }, steps) {
    const step = client.match.step + steps;
    client.send({ type: "next", step: step - 1 });
    await new Promise((resolve) => {
        const leave = client.on("snapshot", () => client.match.step === step && resolve(leave()));
    });
    return { ...scene.ownFigure.row };
}

// In lockstep, with the test saying when to step, a busy machine cannot change how it goes.
test("a flag is captured with keys, after a dash and its cooldown", async (site) => {
    await site.start("serve", "--lockstep");
    const { id, invitation, seats } = await site.administer("matches", { game: "flags" });
    const tab = await site.open({ url: `${site.pageUrl}#join=${id}&invitation=${invitation}`, device });
    const { page } = tab;
    await tab.press("Join");
    await tab.shows("play", "waiting");
    await tab.read(({ client, match }, token) => {
        client.next = () => {};
        const idler = new client.constructor(`ws://${location.host}/v1/matches/${match.id}/stream`, {
            token,
        });
        idler.send({ type: "next", step: 2 ** 31 - 1 });
    }, seats[1].token);
    await tab.screen("intro").getByText("E: Dash.").waitFor();
    const start = await tab.read(pass, 90);
    await tab.shows("play");

    async function run(key, tiles) {
        await page.keyboard.down(key);
        const hero = await tab.read(pass, tiles * TICKS_A_TILE);
        await page.keyboard.up(key);
        return hero;
    }
    async function dash(steps) {
        await page.keyboard.press("e");
        return tab.read(pass, steps);
    }
    const dial = page.getByRole("button", { name: "Dash" }).locator(".cooldown");
    const told = (role, text) => page.getByRole(role).getByText(text).waitFor();

    await page.mouse.move(...(await tab.pixelOf(9, 2.5)));
    const dashed = await dash(10);
    assert(Math.abs((dashed.x - start.x) / 256 - 3.5) < 0.1, "it has dashed towards the mouse");
    await dial.getByText("2.7 s").waitFor();
    assert.equal((await dash(30)).x, dashed.x);
    await told("log", "It is not ready yet");
    await dial.getByText("1.7 s").waitFor();

    await page.mouse.down();
    await tab.read(pass, 2);
    await page.mouse.up();
    assert.equal(await tab.read(({ scene }) => scene.rows("projectiles").length), 1);

    // Round the hedges to blue's flag, and back.
    const way = [
        ["s", 2],
        ["d", 5],
        ["s", 4],
        ["d", 22],
        ["s", 3],
        ["d", 6],
    ];
    for (const [key, tiles] of way) await run(key, tiles);
    await told("status", "Red has the flag!");
    await page.locator(".commands").getByText("CarriesBlue flag").waitFor();
    await dial.waitFor({ state: "hidden" });
    await dash(1);
    await told("log", "You cannot dash with the flag");
    const back = [
        ["ArrowLeft", 6],
        ["ArrowUp", 3],
        ["ArrowLeft", 22],
        ["ArrowDown", 3],
        ["ArrowLeft", 6],
    ];
    for (const [key, tiles] of back) await run(key, tiles);
    await told("status", "Red scores, and has 1");
    await page.getByLabel("Objectives").getByText("1/3").waitFor();
});

test("the home screen fills both sides with bots", async (site) => {
    await site.start("serve", "flags");
    const tab = await site.open({ device });
    await tab.page.getByLabel("Sides").selectOption("3");
    await tab.begin("flags", "Play against a bot");
    await tab.shows("play", "intro");
    assert.deepEqual(
        await tab.read(({ client }) => client.status.seats.map(({ team, bot }) => `${team} ${bot}`)),
        ["red null", "red rush", "red rush", "blue rush", "blue rush", "blue rush"],
    );
});
