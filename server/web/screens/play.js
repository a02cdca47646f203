/**
 * The field with its HUD. Every other screen of a match lies on top of this one, and so of all its effects.
 */
import { fitToScreen, make, surface } from "../dom.js";
import { Camera } from "../field/camera.js";
import { Effects } from "../field/effects.js";
import { Fog } from "../field/fog.js";
import { drawLabels } from "../field/labels.js";
import { Terrain } from "../field/terrain.js";
import { drawUnits } from "../field/units.js";
import { Hud } from "../hud/hud.js";
import { steerCamera } from "../input/looking.js";
import { Orders } from "../input/orders.js";
import { Pointer } from "../input/pointer.js";
import { Steering } from "../input/steering.js";

/**
 * What a layer draws with, in CSS pixels.
 * @typedef {{context: CanvasRenderingContext2D, camera: Camera, now: number, seconds: number}} Frame
 */

export class PlayScreen {
    #context = surface(0, 0);
    #listening = new AbortController();
    #levelRun = 0;
    #lastFrame = performance.now();

    /**
     * @param {import("../field/scene.js").Scene} scene
     * @param {import("../replay/transport.js").Transport | null} transport
     */
    constructor(scene, transport) {
        const { canvas } = this.#context;
        const { signal } = this.#listening;
        this.scene = scene;
        this.camera = new Camera(scene);
        this.terrain = new Terrain(scene);
        this.fog = new Fog(scene);
        this.effects = new Effects(scene, this.camera);
        /** @type {Steering | null} */
        this.steering = scene.maySteer
            ? new Steering(scene, this.camera, canvas, signal, () => this.orders.doesClickFire)
            : null;
        /** @type {Orders} */
        this.orders = new Orders(scene, this.camera, this.steering, signal);
        this.pointer = new Pointer(canvas, this.camera, this.orders);
        this.look = steerCamera(this.camera, this.pointer, signal, !transport);
        this.hud = new Hud(this, transport, signal);
        canvas.className = "field";
        this.element = make("div", "play", canvas, this.hud.element);

        /** From the bottom up. @type {Record<string, (frame: Frame) => void>} */
        this.layers = {
            terrain: (frame) => {
                this.terrain.draw(frame);
                this.camera.enter(frame.context);
                this.fog.draw(frame);
                this.terrain.drawZones(frame);
            },
            units: (frame) => drawUnits(frame, scene, this.fog.memories.values()),
            labels: (frame) => drawLabels(frame, scene),
            particles: (frame) => this.effects.particles.draw(frame),
            glow: (frame) => this.effects.glow.draw(frame),
            hud: (frame) => this.hud.draw(frame),
        };
    }

    /** @param {import("../types.js").Level} level */
    #begin(level) {
        this.#levelRun = level.level_run;
        this.terrain.begin(level);
        this.fog.begin(level);
        this.camera.begin(level);
        this.orders.begin();
    }

    /** @param {number} now */
    update(now) {
        const { scene, camera } = this;
        const context = this.#context;
        const frame = {
            context,
            camera,
            now,
            seconds: Math.min(Math.max(now - this.#lastFrame, 0) / 1000, 0.1),
        };
        this.#lastFrame = now;
        fitToScreen(context);
        camera.resize(context.canvas.clientWidth, context.canvas.clientHeight, this.hud.barHeights);
        scene.update(frame);
        if (scene.level && scene.level.level_run !== this.#levelRun) {
            this.#begin(scene.level);
        }
        this.look(frame.seconds);
        camera.update();
        this.orders.update();
        this.steering?.update();
        for (const draw of Object.values(this.layers)) {
            context.save();
            draw(frame);
            context.restore();
        }
    }

    close() {
        this.#listening.abort();
        this.effects.sounds.close();
    }
}
