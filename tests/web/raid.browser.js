import assert from "node:assert/strict";
import { browserTests } from "./browser.js";

const test = browserTests();
// Drawing without a graphics card takes most of the time.
const SMALL = { viewport: { width: 320, height: 400 } };
const STEPS_A_MOVE = 4;
const KEYS = [
    ["ArrowLeft", 0, -1],
    ["ArrowRight", 0, 1],
    ["KeyW", 1, -1],
    ["KeyS", 1, 1],
];

/** Runs in the page. Lets some steps pass, and returns what is then in the window, in tiles. */
async function look({ client, scene }, steps) {
    const step = client.match.step + steps;
    client.send({ type: "next", step: step - 1 });
    await new Promise((resolve) => {
        const leave = client.on("snapshot", () => client.match.step === step && resolve(leave()));
    });
    const place = (row, id) => ({ id, x: row.x / 256, y: (row.y - client.match.window_y) / 256 });
    const raiders = scene.seen.filter(({ row }) => row.team === "raiders");
    return {
        stage: client.match.stage,
        ship: scene.ownFigure && place(scene.ownFigure.row),
        targets: raiders.map(({ row }) => place(row)),
        dangers: [
            ...raiders.filter(({ type }) => type.contact).map(({ row }) => place(row, row.id)),
            ...scene
                .rows("projectiles")
                .filter(({ team }) => team === "raiders")
                .map((row) => place(row, -row.id)),
        ],
    };
}

/** Keeps low and under the nearest raider, and out of the way of what comes. */
function bestWay({ ship, targets, dangers }, before) {
    const cost = (way) => {
        const at = (moves) => [
            ship.x + 1.3 * way[0] * Math.min(moves, 1),
            ship.y + 1.3 * way[1] * Math.min(moves, 1),
        ];
        const [x, y] = at(1);
        const aim = Math.min(6, ...targets.filter((one) => one.y < y - 3).map((one) => Math.abs(one.x - x)));
        let risk = 0;
        for (const danger of dangers) {
            const was = before.dangers.find(({ id }) => id === danger.id) ?? danger;
            for (const moves of [0.5, 1, 1.5, 2, 3]) {
                const gap = Math.hypot(
                    danger.x + moves * (danger.x - was.x) - at(moves)[0],
                    danger.y + moves * (danger.y - was.y) - at(moves)[1],
                );
                risk += Math.max(0, 1.7 - gap) / moves;
            }
        }
        return 20 * risk + aim + 0.3 * Math.abs(y - 26) + 0.05 * Math.abs(x - 12);
    };
    return [0, -1, 1].flatMap((x) => [0, -1, 1].map((y) => [x, y])).sort((a, b) => cost(a) - cost(b))[0];
}

// In lockstep, with the test saying when to step, a busy machine cannot change how it goes.
test("a level of raid is passed with the keyboard", async (site) => {
    await site.start("serve", "--lockstep");
    const { id, invitation } = await site.administer("matches", { game: "raid", seed: 1 });
    const tab = await site.open({
        url: `${site.pageUrl}#join=${id}&invitation=${invitation}`,
        device: SMALL,
    });
    const { keyboard } = tab.page;
    await tab.press("Join");
    await tab.shows("play", "lobby");
    await tab.press("Ready");
    await tab.shows("play", "intro");
    await tab.read(({ client }) => (client.next = () => {}));
    await keyboard.down("Space");

    let [seen, way] = [await tab.read(look, 2), [0, 0]];
    while (seen.stage === "intro") seen = await tab.read(look, 1);
    while (seen.stage === "play") {
        const [before, held] = [seen, way];
        seen = await tab.read(look, STEPS_A_MOVE);
        way = seen.ship ? bestWay(seen, before) : [0, 0];
        for (const [key, axis, sign] of KEYS)
            if ((way[axis] === sign) !== (held[axis] === sign))
                await keyboard[way[axis] === sign ? "down" : "up"](key);
    }
    await tab.shows("play", "outro");
    assert.equal(await tab.screen("outro").getByRole("heading").textContent(), "Victory");
    await tab.read(({ client }) => delete client.next && client.next());
    await tab.shows("play", "scores");
    await tab.press("Ready");
    await tab.shows("play", "intro");
    assert.equal(await tab.read(({ scene }) => scene.level.level_run), 2);
});
