import assert from "node:assert/strict";
import { browserTests } from "./browser.js";
import { duel, MARKUP } from "./games.js";

const test = browserTests();

/** Two tabs of one browser, of which the second comes by the first one's link. */
async function meet(site, game, ...options) {
    await site.start("serve", site.write("game.yaml", game), ...options);
    const red = await site.open();
    await red.begin("duel", "Invite a friend", { name: MARKUP });
    await red.shows("play", "waiting");
    const blue = await site.open({ url: await red.page.getByLabel("Invitation").inputValue(), beside: red });
    await blue.page.getByLabel("Your name").fill("Bo");
    await blue.press("Join");
    await Promise.all([red.shows("play"), blue.shows("play")]);
    return [red, blue];
}

async function attackMove(tab, team, x, y) {
    await tab.select(await tab.units({ team }));
    await tab.page.keyboard.press("a");
    await tab.page.mouse.click(...(await tab.pixelOf(x, y)));
}

const effectCount = ({ play: { effects } }) => effects.particles.pool.count + effects.glow.flashes.count;

test("two tabs play each other through two levels", async (site) => {
    const [red, blue] = await meet(site, duel({ stages: { outro: 1, scores: 600 } }));
    assert.deepEqual(await red.units({ team: "blue" }), []);
    await attackMove(blue, "blue", 15, 8);
    await attackMove(red, "red", 24, 8);
    await red.until(effectCount);
    for (const tab of [red, blue]) await tab.shows("play", "scores");
    const topmost = await red.page.evaluate(
        () => document.elementFromPoint(640, 360).closest(".screen").dataset.screen,
    );
    assert.equal(topmost, "scores");

    await red.read(({ play }) => (play.effects.particles.pool.take(600).size = 1));
    for (const tab of [red, blue]) await tab.press("Ready");
    await red.shows("play");
    await red.until(({ scene }) => scene.level.name === "second");
    assert.equal(await red.read(effectCount), 0, "effects end with their level");
    await attackMove(red, "red", 25, 8);
    for (const tab of [red, blue]) await tab.press("Ready");
    for (const [tab, verdict] of [
        [red, "Victory"],
        [blue, "Defeat"],
    ])
        assert.equal(await tab.screen("result").getByRole("heading").textContent(), verdict);

    await blue.page.getByRole("link", { name: "Home" }).click();
    await blue.page.getByRole("region", { name: "High scores" }).getByText(`1. ${MARKUP}`).waitFor();
    await blue.page.getByRole("region", { name: "Results" }).getByText(`${MARKUP} v Bo`).waitFor();
    assert.equal(await blue.page.locator("img[src=x]").count(), 0);
});

test("names and chat stay text, and a spectator is told why it waits", async (site) => {
    const [red, blue] = await meet(site, duel());
    await red.page.keyboard.press("Enter");
    await red.page.keyboard.type(`${MARKUP} stop`);
    await red.page.keyboard.press("Enter");
    await blue.page.getByRole("log").getByText(`${MARKUP} ${MARKUP} stop`).waitFor();
    await red.read(({ client }) => client.chat("long".repeat(200)));
    await red.page.getByRole("log").locator(".fault").waitFor();

    const spectator = await site.open();
    await spectator.page.getByText(`${MARKUP} v Bo`).waitFor();
    for (const { page } of [blue, spectator]) assert.equal(await page.locator("img[src=x]").count(), 0);
    await spectator.page.getByRole("link", { name: "Watch" }).click();
    await spectator.shows("delay");
    await spectator.page.getByText("spectators are 2:00 behind").waitFor();
    await spectator.page
        .locator(".countdown")
        .getByText(/^[01]:\d\d$/)
        .waitFor();

    const late = await site.open({ url: red.page.url().replace("play=", "join=") });
    await late.press("Join");
    await late.page.getByRole("alert").getByText("needs its invitation").waitFor();
});

test("a spectator sees the field once the delay has passed", async (site) => {
    await meet(site, duel(), "--limit", "spectator_delay_s=1");
    const spectator = await site.open();
    await spectator.page.getByRole("link", { name: "Watch" }).click();
    await spectator.shows("play");
    assert.equal((await spectator.units({})).length, 3);
});
