// A real Chromium on a real server. Tests act with mouse and keys, and read the page's state to check.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { Listener, makeFolder, program } from "./program.js";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = {
    viewport: { width: 390, height: 780 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 2,
};

// Only a hang should ever reach this.
const TIMEOUT_MS = 120_000;

export function launch() {
    return chromium.launch({
        executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
        args: ["--disable-gpu", "--disable-quic"],
    });
}

/** Returns a function that declares a test with a site of its own. */
export function browserTests() {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());
    return (name, body) =>
        test(name, async (context) => {
            const site = new Site(browser);
            context.after(() => site.close());
            await body(site);
        });
}

/** A folder with the program running in it, and the browser's tabs on that. */
export class Site extends Listener {
    folder = makeFolder();
    faults = [];
    #contexts = [];

    constructor(browser) {
        super();
        this.browser = browser;
    }

    write(name, content) {
        writeFileSync(
            join(this.folder, name),
            content.constructor === Object ? JSON.stringify(content) : content,
        );
        return name;
    }

    run(...words) {
        return execFileSync(program(), words.map(String), {
            cwd: this.folder,
            encoding: "utf8",
            maxBuffer: 1 << 28,
        });
    }

    start(...words) {
        return this.listen(words, this.folder);
    }

    /** Posts to the API as its admin. */
    async administer(path, body = {}) {
        const token = readFileSync(join(this.folder, "truetick-data/admin-token"), "utf8").trim();
        const response = await fetch(`${this.pageUrl}v1/${path}`, {
            method: "POST",
            headers: { Authorization: `Bearer ${token}` },
            body: JSON.stringify(body),
        });
        assert(response.ok, `${path} gave ${response.status}`);
        return response.json();
    }

    /** With `beside`, it is a second tab of the same browser. `prepare` runs in it before the page does. */
    async open({ url = this.pageUrl, device = DESKTOP, beside, prepare } = {}) {
        const context = beside?.page.context() ?? (await this.browser.newContext(device));
        this.#contexts.push(context);
        const page = await context.newPage();
        page.setDefaultTimeout(TIMEOUT_MS);
        page.on("pageerror", (error) => this.faults.push(error.stack));
        page.on("console", (line) => /Content.Security/.test(line.text()) && this.faults.push(line.text()));
        page.on("request", (request) => {
            if (new URL(request.url()).origin !== new URL(this.pageUrl).origin)
                this.faults.push(request.url());
        });
        if (prepare) await page.addInitScript(prepare);
        await page.goto(url);
        return new Tab(page);
    }

    async close() {
        await Promise.all(this.#contexts.map((context) => context.close()));
        const status = await this.stop();
        rmSync(this.folder, { recursive: true });
        assert.deepEqual(this.faults, []);
        assert.equal(status, 0);
    }
}

class Tab {
    constructor(page) {
        this.page = page;
    }

    /** Runs a function in the page, on its session. */
    async read(question, argument) {
        const main = await this.page.evaluateHandle(() => import("/page/server/web/main.js"));
        return (await main.getProperty("session")).evaluate(question, argument);
    }

    async until(question, argument) {
        const deadline = Date.now() + TIMEOUT_MS;
        while (!(await this.read(question, argument))) {
            assert(Date.now() < deadline, `gave up waiting for ${question}`);
            await this.page.waitForTimeout(30);
        }
    }

    /** Waits until the stack is just this, from the bottom up. */
    async shows(...names) {
        await this.page.waitForFunction(
            (wanted) =>
                String([...document.querySelectorAll("[data-screen]")].map((one) => one.dataset.screen)) ===
                wanted,
            String(names),
        );
    }

    screen(name) {
        return this.page.locator(`[data-screen="${name}"]`);
    }

    press(name, within = this.page.locator("[data-screen]")) {
        return within.getByRole("button", { name, exact: true }).click();
    }

    /** From the home screen. */
    async begin(game, label, { name, level } = {}) {
        const card = this.page.getByRole("article", { name: game });
        if (name) await this.page.getByLabel("Your name").fill(name);
        if (level) await card.getByLabel("Level").selectOption(level);
        await this.press(label, card);
    }

    /** The rows of the entities in sight that have these fields, each with its `pixel`. */
    units(fields) {
        return this.read(
            ({ scene, play: { camera } }, wanted) =>
                scene.seen
                    .filter(({ row }) => Object.entries(wanted).every(([key, value]) => row[key] === value))
                    .map(({ row, x, y }) => ({ ...row, pixel: [camera.screenX(x), camera.screenY(y)] })),
            fields,
        );
    }

    pixelOf(x, y) {
        return this.read(
            ({ play: { camera } }, place) => [camera.screenX(place.x), camera.screenY(place.y)],
            { x, y },
        );
    }

    async drag(from, to, button = "left") {
        await this.page.mouse.move(...from);
        await this.page.mouse.down({ button });
        await this.page.mouse.move(...to, { steps: 3 });
        await this.page.mouse.up({ button });
    }

    /** Draws a box round these. */
    select(units) {
        const corner = (pick, margin) =>
            [0, 1].map((axis) => pick(...units.map(({ pixel }) => pixel[axis])) + margin);
        return this.drag(corner(Math.min, -20), corner(Math.max, 20));
    }
}
