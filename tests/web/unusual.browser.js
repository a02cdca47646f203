import assert from "node:assert/strict";
import { browserTests } from "./browser.js";
import { duel, oddities, SPRITE } from "./games.js";

const test = browserTests();
const device = { viewport: { width: 480, height: 480 } };

function blockStorage() {
    const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
}

test("an odd game is played to its end, in a browser that keeps nothing", async (site) => {
    site.write("dot.png", SPRITE);
    await site.start("serve", site.write("game.yaml", oddities()));
    const tab = await site.open({ device, prepare: blockStorage });
    await tab.begin("constructor", "Play against a bot", { name: "A\tda" });
    await tab.shows("play");
    assert.equal(await tab.read(({ client }) => client.status.seats[0].name), "A da");
    await tab.page.mouse.click(...(await tab.units({ type: "__proto__", team: "__proto__" }))[0].pixel);
    await tab.page.mouse.click(...(await tab.pixelOf(105, 100)), { button: "right" });
    await tab.shows("play", "result");
    assert.equal(await tab.screen("result").getByRole("heading").textContent(), "Victory");
    assert.equal(await tab.screen("result").getByRole("row").count(), 16);
});

test("a team of four is invited, and matches are aborted before they begin", async (site) => {
    await site.start(
        "serve",
        site.write(
            "game.yaml",
            duel({
                teams: [
                    { name: "red", max_seats: 4 },
                    { name: "blue", seats: 0 },
                ],
            }),
        ),
    );
    const tab = await site.open({ device });
    await tab.page.getByLabel("Friends").selectOption("3");
    await tab.page.getByRole("button", { name: "Invite a friend" }).dblclick();
    await tab.screen("waiting").getByRole("row").nth(3).waitFor();
    const { matches } = await (await fetch(`${site.pageUrl}v1/matches`)).json();
    assert.equal(matches.length, 1, "a double click makes one match");

    await site.administer(`matches/${matches[0].id}/abort`);
    await tab.screen("closed").getByText("called off").waitFor();

    // The admin's own match has a result, which has no level and comes without a welcome.
    const { id } = await site.administer("matches", { game: "duel" });
    await site.administer(`matches/${id}/abort`);
    await tab.page.goto(`${site.pageUrl}#watch=${id}`);
    await tab.shows("result");
    await tab.page.getByText("admin ended the match").waitFor();
});
