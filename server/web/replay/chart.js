/** Each team's army or score over the whole of a replay, with a line where each level run begins. */
import { fitToScreen } from "../dom.js";

const MARGIN = 3;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("../field/scene.js").Scene} scene
 * @param {import("./transport.js").Summary} summary
 * @param {"army" | "score"} measure
 */
export function drawChart(context, scene, { chart, runs, last_step: lastStep }, measure) {
    const { clientWidth: width, clientHeight: height } = context.canvas;
    const most = Math.max(0, ...chart.teams.flatMap((team) => team[measure]));
    /** @param {number} step */
    const across = (step) => (step / Math.max(lastStep, 1)) * width;
    fitToScreen(context);
    context.clearRect(0, 0, width, height);
    context.fillStyle = "#ffffff30";
    runs.slice(1).forEach((run) => context.fillRect(across(run.first_step), 0, 1, height));
    context.lineWidth = 1.5;
    context.lineJoin = "round";
    for (const team of chart.teams) {
        context.strokeStyle = scene.team(team.team).colour;
        context.beginPath();
        team[measure].forEach((value, sample) =>
            context.lineTo(
                across(chart.steps[sample]),
                height - MARGIN - (value / (most || 1)) * (height - 2 * MARGIN),
            ),
        );
        context.stroke();
    }
    context.fillStyle = "#a7b4c2";
    context.font = "11px system-ui, sans-serif";
    context.fillText(`${measure === "army" ? "Army" : "Score"}, up to ${most.toLocaleString()}`, 5, 12);
}
