// Times the JavaScript client on a stream of 2,000 moving units, and counts what it allocates.
import { getHeapStatistics } from "node:v8";

import { connectToFake, vectors } from "./support.js";

/** Snapshots that are left out of the figures, while the code is compiled. */
const WARM_UP = 100;

const [welcome, level, ...snapshots] = vectors("crowd").map(({ message }) => message);
const { client, sockets } = connectToFake();
let changes = 0;
client.on("change", () => changes++);
sockets[0].deliver(welcome);
sockets[0].deliver(level);

function measure(work) {
    const [bytes, start] = [getHeapStatistics().used_heap_size, performance.now()];
    work();
    return { ms: performance.now() - start, bytes: getHeapStatistics().used_heap_size - bytes };
}

const samples = snapshots.map((snapshot, step) => ({
    decode: measure(() => sockets[0].deliver(snapshot)),
    interpolate: measure(() => client.interpolate(step * 50)),
    "nothing at all": measure(() => {}),
}));
client.close();

const mean = (total) => Math.round(total / snapshots.length);
const size = snapshots.reduce((sum, { length }) => sum + length, 0);
console.log(`${client.entities.size} units; a snapshot has ${mean(changes)} changes in ${mean(size)} bytes`);
console.log(`first keyframe: ${samples[0].decode.ms.toFixed(1)} ms`);
for (const job of Object.keys(samples[0])) {
    const quantile = (key, share) => {
        const values = samples.slice(WARM_UP).map((sample) => sample[job][key]);
        return values.sort((a, b) => a - b)[Math.floor(share * values.length)];
    };
    const [median, worst] = [0.5, 0.99].map((share) => quantile("ms", share).toFixed(2));
    console.log(`${job}: median ${median} ms, p99 ${worst} ms, ${quantile("bytes", 0.5)} bytes allocated`);
}
