// A game's own commands, fields, events and errors, in tests/workshop.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { browserTests } from "./browser.js";

const test = browserTests();
const WORKSHOP = fileURLToPath(new URL("../workshop", import.meta.url));
const device = { viewport: { width: 800, height: 640 } };

/** Red is played on the page, and blue by nobody. */
async function enter(site) {
    await site.start("serve", WORKSHOP);
    const { id, invitation, seats } = await site.administer("matches", { game: "workshop" });
    const tab = await site.open({ url: `${site.pageUrl}#join=${id}&invitation=${invitation}`, device });
    await tab.press("Join");
    await tab.shows("play", "waiting");
    await tab.read(({ client, match }, token) => {
        new client.constructor(`ws://${location.host}/v1/matches/${match.id}/stream`, { token });
    }, seats[1].token);
    await tab.shows("play");
    return { id, tab, page: tab.page };
}

const ability = (page, name) => page.locator(".abilities").getByRole("button", { name, exact: true });
const keysOf = (page) =>
    page
        .locator(".ability")
        .evaluateAll((all) =>
            all.map((one) => `${one.ariaLabel} ${one.querySelector("kbd").textContent}`.trim()),
        );
const fact = (page, where, text) => page.locator(`${where} .figure`, { hasText: text }).waitFor();

/** The units stand in the top half of the screen, which no panel covers. */
async function onField(tab, action, x, y) {
    const pixel = await tab.pixelOf(x, y);
    assert(pixel[1] < device.viewport.height / 2, `${x}, ${y} is at ${pixel}`);
    await tab.page.mouse[action](...pixel);
}

async function assertAt(tab, fields, x, y) {
    const [unit] = await tab.units(fields);
    assert(Math.hypot(unit.x / 256 - x, unit.y / 256 - y) < 0.1, `it is at ${unit.x / 256}, ${unit.y / 256}`);
}

test("every type of argument is given by pointer and form, and an error is shown to all", async (site) => {
    const { id, tab, page } = await enter(site);
    const click = (x, y) => onField(tab, "click", x, y);
    const draft = page.getByRole("group", { name: "Arguments" });
    await ability(page, "Wish").waitFor();
    assert.deepEqual(await keysOf(page), ["Gust W", "Paint Space", "Wish T", "Finish", "Fumble", "Hop"]);

    // With no unit to start from, a direction takes two clicks.
    await page.keyboard.press("w");
    await click(2, 2);
    await click(2, 0.5);
    await fact(page, ".bar", /^South-(1|0\.9\d)$/);
    await page.keyboard.press("Space");
    await tab.press("Ochre", draft);
    await fact(page, ".bar", "ColourOchre");

    await click(6, 1);
    await fact(page, ".commands", "Mana2.5");
    assert.equal(await page.getByText("Secret").count(), 0);
    const keys = await keysOf(page);
    assert.deepEqual(keys.slice(0, 9), [
        ...["Attack A", "Stop S", "Hold H", "Patrol P"],
        ...["Blink Q", "Gust W", "Paint Space", "Tame T", "Wish E"],
    ]);
    assert.equal(await ability(page, "Blink").locator("small").textContent(), "<b>Jump</b> there");

    await page.keyboard.press("t");
    await click(6, 1);
    await page.getByRole("log").getByText("Nobody is <b>their own</b> pet").waitFor();
    await page.keyboard.press("t");
    await click(14, 1);
    await fact(page, ".commands", "PetBob");
    await page.keyboard.press("t");
    await tab.press("Skip", draft);
    await page.getByText("PetBob").waitFor({ state: "detached" });

    await page.keyboard.press("q");
    await click(8, 1);
    await ability(page, "Blink")
        .getByText(/^9:\d\d$/)
        .waitFor();
    await assertAt(tab, { name: "ada" }, 8, 1);

    await page.keyboard.press("e");
    await draft.getByLabel("Count").press("Escape");
    await draft.waitFor({ state: "hidden" });
    await ability(page, "Wish").click();
    await draft.getByLabel("Again").fill("600");
    await draft.getByLabel("Gift").selectOption("Frog");
    await draft.getByLabel("Patron").selectOption("Blue");
    await draft.getByLabel("Power").fill("-1.25");
    await draft.getByLabel("Count").fill("6");
    await tab.press("OK", draft);
    await draft.getByLabel("Count").fill("3");
    await page.keyboard.press("Enter");
    await draft.getByText("At: pick a place").waitFor();
    await click(5, 1);
    await page.getByRole("status").getByText("<i>Blue</i> got 3").waitFor();
    for (const text of ["GiftFrog", "PatronBlue", "Loudyes", /^Wish in(10:00|9:\d\d)$/])
        await fact(page, ".bar", text);
    await fact(page, ".commands", "Mana-1.25");

    const spectator = await site.open({ url: `${site.pageUrl}#watch=${id}`, device });
    await fact(spectator.page, ".bar", "ColourOchre");
    await spectator.page.mouse.click(...(await spectator.pixelOf(8, 1)));
    for (const name of ["secret 7", "mana -1.25", /^blink_at \d+, in \d:\d\d$/])
        await spectator.page.getByLabel("Fields").getByRole("row", { name }).waitFor();

    const trace =
        /^rules\.lua:38: an entity has no "helth".*\n {2}rules\.lua:38: in .*misspell.*\n {2}rules\.lua:42/;
    await ability(page, "Fumble").click();
    for (const one of [tab, spectator]) {
        await one.shows("play", "result");
        assert.match(await one.screen("result").locator("pre").textContent(), trace);
    }
    await spectator.page.close();
    await page.getByRole("link", { name: "Watch the replay" }).click();
    await page.getByRole("slider").press("End");
    await tab.shows("play", "failure");
    assert.match(await tab.screen("failure").locator("pre").textContent(), trace);
});

test("a seat that is given a unit steers from then on, and aims its commands at once", async (site) => {
    const { tab, page } = await enter(site);
    const hover = (x, y) => onField(tab, "move", x, y);
    await page.mouse.click(...(await tab.pixelOf(6, 1)));
    await page.keyboard.press("a");
    await page.mouse.click(...(await tab.pixelOf(4, 1)));
    await tab.until(({ scene }) => scene.seen.find(({ row }) => row.name === "ada").x < 4.2);
    await page.keyboard.press("Escape");

    await ability(page, "Hop").click();
    await ability(page, "Gust").locator("kbd", { hasText: /^E$/ }).waitFor(); // W now steers
    assert.deepEqual((await keysOf(page)).slice(0, 5), ["Blink Q", "Gust E", "Paint R", "Tame T", "Wish Y"]);
    await hover(14, 1);
    await page.keyboard.press("t");
    await fact(page, ".commands", "PetBob");
    await page.keyboard.press("e");
    await fact(page, ".bar", /^East1$/);
    await hover(10, 2);
    await page.keyboard.press("q");
    await tab.until(({ scene }) => scene.ownFigure.row.blink_at);
    await assertAt(tab, { type: "frog" }, 10, 2);

    await page.keyboard.down("w");
    await tab.until(({ scene }) => scene.ownFigure.y < 1.5);
    await page.keyboard.up("w");
    await ability(page, "Gust").click();
    await fact(page, ".bar", /^South-1$/);

    await ability(page, "Finish").click();
    await tab.screen("result").getByText("The game's own rules decided it.").waitFor();
});
