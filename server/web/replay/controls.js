/** A replay's buttons, and its scrub bar, which lies over the charts. */
import { button, choice, isForOthers, make, setText, surface } from "../dom.js";
import { clock, title } from "../words.js";
import { drawChart } from "./chart.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const LEAP_S = 10;

export class ReplayControls {
    #charts = { army: surface(0, 0), score: surface(0, 0) };
    #chartWidth = 0;
    #place = make("span", "hint");
    #scene;
    #transport;
    #play;
    #bar;

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("./transport.js").Transport} transport
     * @param {AbortSignal} signal
     */
    constructor(scene, transport, signal) {
        const speed = choice(
            "Speed",
            SPEEDS.map((factor) => [String(factor), `${factor}×`]),
        );
        speed.value = String(transport.speed);
        speed.onchange = () => {
            transport.speed = Number(speed.value);
            speed.blur();
        };
        this.#scene = scene;
        this.#transport = transport;
        this.#play = button("", () => transport.toggle(), "primary");
        this.#bar = make("input", {
            type: "range",
            max: String(transport.summary.last_step),
            ariaLabel: "Step",
        });
        this.#bar.oninput = () => transport.seek(this.#bar.valueAsNumber);
        this.#bar.onpointerup = () => this.#bar.blur();
        const back = Object.assign(
            button("−1", () => transport.nudge(-1)),
            { ariaLabel: "Step back" },
        );
        const forward = Object.assign(
            button("+1", () => transport.nudge(1)),
            { ariaLabel: "Step forward" },
        );
        this.element = make(
            "div",
            "transport",
            make("div", "", make("div", "actions", back, this.#play, forward, speed), this.#place),
            make("div", "scrub", this.#charts.army.canvas, this.#charts.score.canvas, this.#bar),
        );
        addEventListener("keydown", (event) => isForOthers(event) || this.#takeKey(event), { signal });
    }

    /** @param {KeyboardEvent} event */
    #takeKey(event) {
        const way = Number(event.code === "ArrowRight") - Number(event.code === "ArrowLeft");
        if (event.code === "Space" && event.target === document.body) {
            this.#transport.toggle();
        } else if (way && event.shiftKey) {
            this.#transport.seek(this.#transport.step + way * LEAP_S * this.#scene.game.tick_rate);
        } else if (way) {
            this.#transport.nudge(way);
        }
    }

    update() {
        const { summary, step, isPlaying } = this.#transport;
        const { client, game } = this.#scene;
        this.#bar.valueAsNumber = step;
        setText(this.#play, isPlaying ? "Pause" : "Play");
        setText(
            this.#place,
            `${clock(step / game.tick_rate)} of ${clock(summary.last_step / game.tick_rate)} · ` +
                `${title(client.match?.level ?? "")}, tick ${client.match?.tick}`,
        );
        if (this.#chartWidth !== this.#bar.clientWidth) {
            this.#chartWidth = this.#bar.clientWidth;
            drawChart(this.#charts.army, this.#scene, summary, "army");
            drawChart(this.#charts.score, this.#scene, summary, "score");
        }
    }
}
