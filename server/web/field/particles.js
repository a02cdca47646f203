/** The layer of particles: sparks and debris. */
import { Pool } from "./pool.js";

const DRAG = 4;

export class Particles {
    pool = new Pool(600, () => ({ age: 0, life: 0, x: 0, y: 0, right: 0, down: 0, size: 0, colour: "" }));

    /**
     * @param {import("../types.js").Point} place
     * @param {string} colour
     * @param {number} count
     * @param {number} reach how far they fly, in tiles
     */
    burst({ x, y }, colour, count, reach) {
        for (let particle; count-- > 0 && (particle = this.pool.take(0.25 + 0.45 * Math.random()));) {
            const angle = 2 * Math.PI * Math.random();
            const speed = DRAG * reach * (0.3 + Math.random());
            particle.x = x;
            particle.y = y;
            particle.right = speed * Math.cos(angle);
            particle.down = speed * Math.sin(angle);
            particle.size = 0.08 + 0.1 * Math.min(reach, 2) * Math.random();
            particle.colour = colour;
        }
    }

    /** @param {import("../screens/play.js").Frame} frame */
    draw({ context, camera, seconds }) {
        const kept = Math.exp(-DRAG * seconds);
        let colour = "";
        camera.enter(context);
        this.pool.advance(seconds, (particle, left) => {
            const size = particle.size * (0.3 + left);
            particle.x += (particle.right *= kept) * seconds;
            particle.y += (particle.down *= kept) * seconds;
            if (colour !== particle.colour) {
                context.fillStyle = colour = particle.colour;
            }
            context.fillRect(particle.x - size / 2, particle.y - size / 2, size, size);
        });
    }
}
