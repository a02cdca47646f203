// Measures the page: script time for each frame with 2,000 units in sight, and seeks in a long replay.
import { launch, Site } from "./browser.js";

const UNITS = 2000;
const SECONDS = 10;

/**
 * Two armies that fight for a long time, since they are tough. Their unit is drawn turned, and has a health
 * bar.
 */
function battle(units) {
    const army = (team, x) => ({ unit: "soldier", team, at: [x, 28], count: units / 2, spacing: 0.9 });
    const soldier = { health: 1_000_000, speed: 3, radius: 0.35, sight: 12, weapon: "rifle" };
    return {
        name: "battle",
        teams: ["red", "blue"],
        fog: true,
        weapons: { rifle: { damage: 1, range: 8, reload: 1 } },
        units: { soldier },
        levels: [{ name: "field", size: [96, 56], spawn: [army("red", 24), army("blue", 72)] }],
    };
}

async function scriptSeconds(probe) {
    const { metrics } = await probe.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ScriptDuration").value;
}

/** All script that the page runs counts: decoding, listeners, drawing and the HUD. */
async function measureFrames(site) {
    await site.start(
        "serve",
        site.write("game.yaml", battle(UNITS)),
        "--bot",
        "red=rush",
        "--bot",
        "blue=rush",
    );
    const tab = await site.open();
    await tab.page.getByRole("link", { name: "Watch" }).click();
    await tab.shows("play");
    await tab.until(({ client }) => client.events.length > 0);
    const probe = await tab.page.context().newCDPSession(tab.page);
    await probe.send("Performance.enable", { timeDomain: "threadTicks" });
    const before = await scriptSeconds(probe);
    const frames = await tab.page.evaluate(async (seconds) => {
        let count = 0;
        for (const end = performance.now() + 1000 * seconds; performance.now() < end; count++)
            await new Promise(requestAnimationFrame);
        return count;
    }, SECONDS);
    const ms = (1000 * ((await scriptSeconds(probe)) - before)) / frames;
    const shown = await tab.read(
        ({ scene, play }) => scene.seen.filter((one) => play.camera.shows(one, 0)).length,
    );
    console.log(`${shown} units on the screen: ${ms.toFixed(2)} ms of script a frame, over ${frames} frames`);
    return ms < 8;
}

/** From setting the bar until the snapshot has been decoded. */
async function measureSeeks(site, units) {
    const game = site.write("game.yaml", battle(units));
    site.run(
        "run",
        game,
        "--bot",
        "red=rush",
        "--bot",
        "blue=rush",
        "--ticks",
        36000,
        "--record",
        "long.ttr",
    );
    await site.start("view", "long.ttr", "--tick", 1);
    const tab = await site.open();
    await tab.shows("play");
    const times = await tab.read(async ({ client, transport }) => {
        const all = [];
        for (let seek = 1; seek <= 40; seek++) {
            const [step, start] = [(seek * 22_247) % 36_000, performance.now()];
            transport.seek(step);
            await new Promise((resolve) => {
                const leave = client.on("snapshot", () => client.match.step === step && resolve(leave()));
            });
            all.push(performance.now() - start);
        }
        return all.sort((a, b) => a - b);
    });
    console.log(
        `seeks with ${units} units: median ${times[20].toFixed(0)} ms, slowest ${times[39].toFixed(0)} ms`,
    );
    return times[39] < 100;
}

const browser = await launch();
for (const measure of [
    measureFrames,
    (site) => measureSeeks(site, 200),
    (site) => measureSeeks(site, UNITS),
]) {
    const site = new Site(browser);
    if (!(await measure(site).finally(() => site.close()))) process.exitCode = 1;
}
await browser.close();
