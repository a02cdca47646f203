import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { browserTests } from "./browser.js";
import { duel } from "./games.js";

const FIXTURES = new URL("../fixtures/replay-1/", import.meta.url);

const test = browserTests();

/** The page shows what `replay dump` prints for that tick. */
async function assertShowsDump(site, tab, file) {
    await tab.until(({ client, transport }) => client.match.step === transport.step);
    const { tick, level_run: run } = await tab.read(({ client }) => ({ ...client.match }));
    const { entities } = JSON.parse(site.run("replay", "dump", file, "--tick", tick, "--level-run", run));
    const brief = (rows, scale) =>
        rows.map((row) => [row.type, row.team, row.x * scale, row.y * scale, row.health]).sort();
    assert.deepEqual(brief(await tab.units({}), 1), brief(entities, 256));
    return tick;
}

test("`view` opens at a tick, seeks, steps, and shows a team's view and a unit's fields", async (site) => {
    const bots = ["--bot", "red=rush", "--bot", "blue=turtle"];
    site.run("run", "skirmish", "--level", "dunes", "--ticks", 3000, ...bots, "--record", "game.ttr");
    await site.start("view", "game.ttr", "--tick", 2500);
    const tab = await site.open();
    await tab.shows("play");
    assert.equal(await assertShowsDump(site, tab, "game.ttr"), 2500);

    const bar = tab.page.getByRole("slider");
    const { width } = await bar.boundingBox();
    for (const [share, least, most] of [
        [0.2, 400, 700],
        [0.9, 2600, 2800],
        [0.5, 1400, 1550],
    ]) {
        await bar.click({ position: { x: share * width, y: 20 } });
        const tick = await assertShowsDump(site, tab, "game.ttr");
        assert(least < tick && tick < most, `${share} of the bar gave tick ${tick}`);
    }
    const tick = await assertShowsDump(site, tab, "game.ttr");
    for (const [label, goal] of [
        ["Step back", tick - 1],
        ["Step forward", tick],
    ]) {
        await tab.press(label);
        assert.equal(await assertShowsDump(site, tab, "game.ttr"), goal);
    }

    const [home] = await tab.units({ type: "headquarters", team: "blue" });
    await tab.page.mouse.click(...home.pixel);
    await tab.page
        .getByLabel("Fields")
        .getByRole("row", { name: `health ${home.health}` })
        .waitFor();
    await tab.page.getByLabel("View").selectOption("red");
    assert.deepEqual(await tab.units({ type: "headquarters", team: "blue" }), []);
    assert.equal((await tab.units({ type: "headquarters", team: "red" })).length, 1);
    await tab.page.getByLabel("View").selectOption("");

    await tab.page.getByLabel("Speed").selectOption("64");
    await tab.press("Play");
    await tab.until(({ transport }) => !transport.isPlaying);
    assert.equal(await assertShowsDump(site, tab, "game.ttr"), 3000);
});

test("the replays of older simulations play, and can be seen as a team saw them", async (site) => {
    for (const version of [1, 4]) {
        const file = fileURLToPath(new URL(`simulation-${version}.ttr`, FIXTURES));
        await site.start("view", file, "--tick", 20);
        const tab = await site.open();
        await tab.shows("play");
        assert.equal(await assertShowsDump(site, tab, file), 20);
        await tab.page.getByLabel("View").selectOption("red");
        await tab.page.locator(".figure").first().waitFor();
        await tab.page.getByLabel("View").selectOption("");
        await tab.page.getByLabel("Speed").selectOption("64");
        await tab.press("Play");
        await tab.until(({ transport }) => !transport.isPlaying);
        await tab.page.close();
        assert.equal(await site.stop(), 0);
    }
});

test("a replay from the server's list plays, and seeks back across levels", async (site) => {
    await site.start(
        "serve",
        site.write("game.yaml", duel()),
        "--lockstep",
        "--bot",
        "red=rush",
        "--bot",
        "blue=rush",
    );
    const tab = await site.open();
    await tab.page.getByRole("link", { name: "Replay" }).click();
    await tab.shows("play");
    await tab.page.getByLabel("Speed").selectOption("8");
    await tab.until(({ scene }) => scene.level.name === "second");
    await tab.until(({ transport }) => !transport.isPlaying);
    await tab.page.getByRole("slider").fill("10");
    const [{ replay }] = JSON.parse(site.run("results", "--json")).matches;
    assert.equal(await assertShowsDump(site, tab, replay), 10);
    assert.equal(await tab.read(({ scene }) => scene.level.name), "first");
});

test("a replay's controls stay in reach under its stages, which follow each seek", async (site) => {
    const game = site.write("game.yaml", duel({ stages: { intro: 1, outro: 0, scores: 1 } }));
    // With a `ready` that never comes, the scores last their time.
    const commands = site.write("commands.jsonl", { tick: 1, level_run: 3, team: "red", do: "ready" });
    site.run("run", game, "--commands", commands, "--bot", "blue=rush", "--record", "game.ttr", "--json");
    await site.start("view", "game.ttr", "--tick", 1);
    const tab = await site.open({ device: { viewport: { width: 480, height: 480 } } });
    await tab.shows("play");
    const { runs, last_step: lastStep } = await tab.read(({ transport }) => transport.summary);
    for (const [step, screen, heading] of [
        [1, "intro", "First"],
        [runs[1].first_step + 1, "intro", "Second"],
        [lastStep, "ending", "Red won"],
        [runs[1].first_step - 5, "scores", "First: scores"],
    ]) {
        await tab.page.getByRole("slider").fill(String(step));
        await tab.screen(screen).getByRole("heading", { name: heading }).waitFor();
    }
    await tab.press("Step forward");
    await tab.until(({ client }, step) => client.match.step === step, runs[1].first_step - 4);
});
