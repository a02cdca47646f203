import assert from "node:assert/strict";
import { browserTests, PHONE } from "./browser.js";

const test = browserTests();
const WORKERS = { type: "worker", team: "red" };

async function startSkirmish(site, device) {
    await site.start("serve");
    const tab = await site.open({ device });
    await tab.begin("skirmish", "Play against a bot", { name: "Ada", level: "crossings" });
    await tab.shows("play", "intro");
    await tab.shows("play");
    return tab;
}

function untilOwn(tab, count, fields) {
    return tab.until(
        ({ scene }, wanted) =>
            scene.seen.filter(
                ({ row }) =>
                    row.team === "red" &&
                    Object.entries(wanted.fields).every(([key, value]) => row[key] === value),
            ).length === wanted.count,
        { count, fields },
    );
}

const selected = (tab) => tab.read(({ scene }) => [...scene.selected].sort());

test("skirmish against a bot, with the mouse, to its result", async (site) => {
    const tab = await startSkirmish(site);
    const { mouse } = tab.page;
    await tab.select(await tab.units(WORKERS));
    await mouse.click(...(await tab.units({ type: "ore_seam" }))[0].pixel, { button: "right" });
    await untilOwn(tab, 6, { order: "gather" });

    const [home] = await tab.units({ type: "headquarters" });
    await tab.press("Headquarters");
    await mouse.click(home.pixel[0] + 200, home.pixel[1]);
    await tab.page.getByRole("log").getByText("Not enough resources").waitFor();
    await tab.press("Bunkhouse");
    await mouse.click(home.pixel[0] + 150, home.pixel[1]);
    await mouse.click(...home.pixel);
    await tab.press("Worker");
    await mouse.click(home.pixel[0], home.pixel[1] + 150, { button: "right" });
    await tab.page.getByText("making Worker").waitFor();
    await tab.page.getByText("7/22").waitFor();
    await untilOwn(tab, 7, { type: "worker" });
    assert.notEqual((await tab.units({ type: "headquarters" }))[0].rally_y, 0);

    tab.page.on("dialog", (dialog) => dialog.accept());
    await tab.page.getByText("Menu").click();
    await tab.press("Surrender");
    await tab.shows("play", "outro");
    await tab.shows("play", "result");
    assert.equal(await tab.screen("result").getByRole("heading").textContent(), "Defeat");
    await tab.page.getByRole("link", { name: "Home" }).click();
    await tab.page.getByRole("region", { name: "Results" }).getByText("Ada v Rush bot").waitFor();
    assert.match(site.run("verify", "truetick-data/replays"), /1 passed/);
});

test("queued orders, control groups, the minimap, panning and zooming", async (site) => {
    const tab = await startSkirmish(site);
    const { mouse, keyboard } = tab.page;
    const [worker] = await tab.units(WORKERS);
    const [home] = await tab.units({ type: "headquarters" });
    await mouse.dblclick(...worker.pixel);
    assert.equal((await selected(tab)).length, 6);
    await mouse.click(...worker.pixel);
    await keyboard.press("Shift+Digit1");
    await keyboard.press("q");
    assert(await tab.read(({ play }) => play.orders.aiming.unit));
    await keyboard.press("Digit2");
    await tab.until(({ play }) => !play.orders.aiming);
    await keyboard.press("Digit1");
    await keyboard.press("Escape");
    assert.deepEqual(await selected(tab), []);
    await keyboard.press("Digit1");
    assert.deepEqual(await selected(tab), [worker.id]);

    const goals = [
        { x: home.x / 256 + 6, y: home.y / 256 - 3 },
        { x: home.x / 256 + 6, y: home.y / 256 + 3 },
    ];
    const pixels = await Promise.all(goals.map(({ x, y }) => tab.pixelOf(x, y)));
    await tab.read(({ client }, id) => {
        globalThis.trail = [];
        client.on("change", (row) => row.id === id && globalThis.trail.push([row.x / 256, row.y / 256]));
    }, worker.id);
    await keyboard.down("Shift");
    for (const pixel of pixels) await mouse.click(...pixel, { button: "right" });
    await keyboard.up("Shift");
    for (const goal of goals)
        await tab.until(
            (_, { x, y }) => globalThis.trail.some((at) => Math.hypot(at[0] - x, at[1] - y) < 1),
            goal,
        );

    const camera = () =>
        tab.read(
            ({
                play: {
                    camera: { x, y, zoom },
                },
            }) => ({ x, y, zoom }),
        );
    await tab.page.getByLabel("Minimap").click();
    const level = await tab.read(({ scene }) => [scene.level.width, scene.level.height]);
    const middle = await camera();
    assert(Math.hypot(middle.x - level[0] / 2, middle.y - level[1] / 2) < 1);
    await tab.drag([640, 300], [640 - 3 * middle.zoom, 300], "middle");
    assert.equal(Math.round((await camera()).x - middle.x), 3);
    await mouse.wheel(0, -500);
    await tab.until(({ play }, zoom) => play.camera.zoom === 2 * zoom, middle.zoom);
    await keyboard.press("Digit1");
    assert(Math.abs((await camera()).y - goals[1].y) < 8, "asking for a group again shows it");
});

test("a pause, a reload and a crash of the server all leave the player in the seat", async (site) => {
    const tab = await startSkirmish(site);
    await tab.select(await tab.units(WORKERS));
    await tab.page.mouse.click(...(await tab.units({ type: "ore_seam" }))[0].pixel, { button: "right" });
    await untilOwn(tab, 6, { order: "gather" });
    await tab.press("Mute");
    await tab.press("Pause");
    await tab.shows("play", "pause");
    const paused = await tab.read(({ client }) => ({ ...client.match }));

    await tab.page.reload();
    await tab.shows("play", "pause");
    await tab.page.getByRole("button", { name: "Unmute" }).waitFor();
    await tab.until(({ client }, step) => client.match.step > step + 40, paused.step);
    await site.stop("SIGKILL");
    await tab.shows("play", "reconnecting");
    await site.start("serve");
    await tab.shows("play", "pause");
    assert.deepEqual(await tab.read(({ client }) => [client.welcome.team, client.match.tick]), [
        "red",
        paused.tick,
    ]);
    await tab.press("Resume");
    await tab.shows("play");
    await tab.until(({ scene }) => scene.rows("teams").find(({ team }) => team === "red").ore > 200);
});

test("on a phone, taps select and order", async (site) => {
    const tab = await startSkirmish(site, PHONE);
    await tab.page.getByRole("button", { name: "Idle 6" }).tap();
    await tab.page.touchscreen.tap(...(await tab.units({ type: "ore_seam" }))[0].pixel);
    await untilOwn(tab, 6, { order: "gather" });
    assert.equal(await tab.page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
});
