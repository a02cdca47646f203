// The packed library, outside the checkout, with the example of the manual.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { ROOT, serve, temporaryFolder } from "./server.js";

const TOOLS = join(ROOT, "tests/web/node_modules");
const STRICT = "--strict --noEmit --allowJs --checkJs --target es2022 --module nodenext".split(" ");

const CONSUMER = `
import { Client, type Entity, type Game, type Level, type Objective, type Result, type Row, type Status,
         type UnitType, type Weapon, type Welcome } from "truetick-client";

const client = new Client("ws://127.0.0.1", { WebSocket });
const units: UnitType[] | undefined = client.welcome?.game.units;
client.on("appear", (entity) => entity.smooth_x.toFixed());
// @ts-expect-error
client.on("appear", (entity) => entity.smooth_x.toUpperCase());
// @ts-expect-error
client.command({ units: "all" });
const answer = await client.command({ do: "stop", units: "all" });
// @ts-expect-error
answer.reason;
client.command({ do: "dash", args: { towards: [256, 0], far: true } });
// @ts-expect-error
client.command({ do: "dash", args: { towards: { x: 256 } } });
client.welcome?.game.commands?.[0].args?.[0].choices?.[0].toUpperCase();
// @ts-expect-error
client.result?.error?.line?.toUpperCase();
if (!answer.ok) answer.reason.toUpperCase();
`;

test("the tarball installs, type-checks and plays", { timeout: 120_000 }, async (t) => {
    const folder = temporaryFolder(t);
    const run = async (command, ...words) => {
        const done = promisify(execFile)(command, words, { cwd: folder });
        return (await done.catch((error) => assert.fail(`${error.message}${error.stdout}`))).stdout;
    };
    const write = (name, text) => writeFileSync(join(folder, name), text);
    write("package.json", '{"type": "module"}');
    const tarball = await run("npm", "pack", "--silent", join(ROOT, "proto/clients/js"));
    await run("npm", "install", "--offline", "--no-audit", `./${tarball.trim()}`);

    const server = await serve(t, "--lockstep");
    const manual = readFileSync(join(ROOT, "docs/client.md"), "utf8");
    write("example.js", /^```js\n(.*?)^```$/ms.exec(manual)[1].replace("127.0.0.1:7777", server.address));
    write("consumer.ts", CONSUMER);
    await run(join(TOOLS, ".bin/tsc"), ...STRICT, "consumer.ts", "example.js");

    // Node 18 has no WebSocket of its own.
    write("ws.cjs", `globalThis.WebSocket ??= require(${JSON.stringify(join(TOOLS, "ws"))});`);
    const flags = ["--experimental-websocket"].filter((flag) =>
        process.allowedNodeEnvironmentFlags.has(flag),
    );
    const printed = await run(process.execPath, ...flags, "--require", "./ws.cjs", "example.js");
    assert.match(printed, /^red headquarters appears$/m);
    assert.match(printed, /^\{ ok: true, tick: \d+ \}$/m);
    assert.match(printed, /^win \[ 'blue' \]$/m);
});
