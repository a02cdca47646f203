import assert from "node:assert/strict";
import { test } from "node:test";

import { Playhead } from "../../../proto/clients/js/src/smoothing.js";

const FRAME_MS = 1000 / 60;

/** For each frame of 20 s: the step that is drawn, and the latest that has come. */
function watch(stepsPerSecond, delayMs) {
    const playhead = new Playhead();
    playhead.restart();
    let latest = 0;
    return Array.from({ length: 1200 }, (_, frame) => {
        const nowMs = frame * FRAME_MS;
        for (; ((latest + 1) * 1000) / stepsPerSecond + delayMs(latest + 1) <= nowMs; latest++)
            playhead.step();
        return { drawn: latest - playhead.advance(nowMs, stepsPerSecond), latest };
    });
}

/** The slowest and the fastest frame, as shares of the true speed. */
function paces(frames, stepsPerSecond) {
    const all = frames.slice(1).map(({ drawn }, i) => ((drawn - frames[i].drawn) * 60) / stepsPerSecond);
    return [Math.min(...all), Math.max(...all)];
}

for (const [stepsPerSecond, jitterMs] of [
    [20, 0],
    [20, 40],
    [5, 100],
    [30, 20],
]) {
    test(`motion is even at ${stepsPerSecond} steps a second with ${jitterMs} ms of jitter`, () => {
        const frames = watch(stepsPerSecond, (step) => ((step * step * 0.618) % 1) * jitterMs);
        const [slowest, fastest] = paces(frames, stepsPerSecond);
        assert(slowest > 0.85 && fastest < 1.15, `${slowest} to ${fastest}`);
        assert(frames.every(({ drawn, latest }) => drawn <= latest && latest - drawn <= 2.25));
    });
}

/** The delay of a step that waits for the last of its burst. */
const inBursts = (burst, stepsPerSecond) => (step) =>
    ((Math.ceil(step / burst) * burst - step) * 1000) / stepsPerSecond;

const mostLag = (frames) => Math.max(...frames.map(({ drawn, latest }) => latest - drawn));

for (const [stepsPerSecond, burst, jitterMs] of [
    [20, 2, 20],
    [20, 3, 20],
    [20, 5, 0],
    [20, 5, 40],
    [60, 15, 40],
    [240, 5, 0],
    [240, 60, 40],
]) {
    test(`motion is even in bursts of ${burst} at ${stepsPerSecond} Hz with ${jitterMs} ms of jitter`, () => {
        const wait = inBursts(burst, stepsPerSecond);
        const jitter = (step) => ((Math.ceil(step / burst) ** 2 * 0.618) % 1) * jitterMs;
        const frames = watch(stepsPerSecond, (step) => wait(step) + jitter(step));
        const [slowest, fastest] = paces(frames.slice(180), stepsPerSecond);
        assert(slowest > 0.85 && fastest < 1.15, `${slowest} to ${fastest}`);
        assert(mostLag(frames) <= 1.75 * burst + 0.5);
    });
}

test("when the bursts stop, the delay shrinks again, evenly", () => {
    const wait = inBursts(5, 20);
    const frames = watch(20, (step) => (step <= 200 ? wait(step) : 0));
    const [slowest, fastest] = paces(frames.slice(180), 20);
    assert(slowest > 0.85 && fastest < 1.15, `${slowest} to ${fastest}`);
    assert(mostLag(frames.slice(500, 600)) > 5 && mostLag(frames.slice(1080)) < 2);
});

test("steps that come one by one are no burst, though a frame sees several", () => {
    assert(mostLag(watch(240, () => 0)) <= 2.25);
});

test("in a stall it rests at the latest step, never goes back, and then is even again", () => {
    const frames = watch(20, (step) => (step > 100 && step < 120 ? (120 - step) * 50 : 0));
    assert.deepEqual(frames[340], { drawn: 100, latest: 100 });
    assert(paces(frames, 20)[0] >= 0);
    assert(paces(frames.slice(400), 20)[0] > 0.85);
    assert(mostLag(frames) <= 2.25, "one stall adds no delay");
});

test("it keeps up with a replay at 64 times the speed", () => {
    assert(watch(64 * 20, () => 0).every(({ drawn, latest }) => drawn <= latest && latest - drawn <= 2.25));
});
