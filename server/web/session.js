/** One connection to a match or a replay. It keeps the stack of screens in step with the server's stages. */
import { Scene } from "./field/scene.js";
import { Transport } from "./replay/transport.js";
import * as notices from "./screens/notices.js";
import { PlayScreen } from "./screens/play.js";
import { stageScreens } from "./screens/stages.js";

/** @typedef {import("./screens/stack.js").Makers} Makers */

export class Session {
    /** @type {PlayScreen | null} */ play = null;
    /** @type {Scene | null} */ scene = null;
    /** @type {Transport | null} */ transport = null;
    /** @type {number | null} */ countdown = null;
    closingReason = "";
    #stack;
    #frame = 0;

    /**
     * @param {import("./screens/stack.js").ScreenStack} stack
     * @param {import("./types.js").Client} client
     * @param {{id: string, invitation?: string, firstStep: number | null, isFork?: boolean}} match a first
     * step makes it a replay, and a fork's server stops at its end
     */
    constructor(stack, client, match) {
        this.#stack = stack;
        this.client = client;
        this.match = match;
        client.on("welcome", (welcome) => {
            this.scene ??= new Scene(client, welcome);
        });
        client.on("replay", (summary) => {
            this.transport ??= new Transport(client, summary, match.firstStep ?? 0);
        });
        client.on("countdown", ({ seconds }) => {
            this.countdown = seconds;
        });
        client.on("connection", ({ reason }) => {
            this.closingReason = reason ?? "";
        });
        client.on("snapshot", () => {
            if (client.welcome?.lockstep && client.welcome.team) {
                setTimeout(() => client.next(), 1000 / client.welcome.game.tick_rate);
            }
        });
        this.#run(performance.now());
    }

    /** @param {number} now */
    #run(now) {
        this.#frame = requestAnimationFrame((next) => this.#run(next));
        this.transport?.update(now);
        this.#stack.show({ ...this.#field(), ...this.#stages(), ...this.#notice() });
        this.#stack.update(now);
    }

    /** @returns {Makers} */
    #field() {
        const { scene } = this;
        return scene?.level ? { play: () => (this.play = new PlayScreen(scene, this.transport)) } : {};
    }

    /** @returns {Makers} */
    #stages() {
        const { client, scene } = this;
        const isUnderWay = this.transport || client.status?.state === "playing";
        if (!scene || !isUnderWay || client.connection !== "open" || client.result) {
            return {};
        }
        const { result, last_step: lastStep } = this.transport?.summary ?? {};
        if (result?.error && client.match?.step === lastStep) {
            return { failure: () => notices.failure(result) };
        }
        if (this.transport && client.match?.stage === "over") {
            return { ending: () => stageScreens.outro(scene) };
        }
        const stages = [...client.tables.stages.values()].filter(({ stage }) => stage in stageScreens);
        // A seek, or a tab that was hidden, can go straight from one intro or pause to another.
        return Object.fromEntries(
            stages.map((row) => [
                `${row.stage} ${client.match?.level_run} ${row.paused_by}`,
                () => stageScreens[row.stage](scene),
            ]),
        );
    }

    /** What stands in the way of play, if anything does. @returns {Makers} */
    #notice() {
        const { client } = this;
        const { result } = client;
        const state = client.status?.state ?? "playing";
        if (result) {
            return { result: () => notices.result(this, result) };
        } else if (client.connection === "closed") {
            return { closed: () => notices.closed(this.closingReason) };
        } else if (client.connection === "reconnecting") {
            return { reconnecting: () => notices.reconnecting(this) };
        } else if (state !== "playing") {
            return { [state]: () => notices.standstill(this, state) };
        } else if (!this.scene?.level) {
            return client.welcome?.delay
                ? { delay: () => notices.delay(this) }
                : { connecting: notices.connecting };
        }
        return {};
    }

    close() {
        cancelAnimationFrame(this.#frame);
        this.client.close();
    }
}
