/** Synthesised sounds. Each kind of event has one voice, so a large battle is no louder than a small one. */
import { preferences } from "../memory.js";

/** @typedef {{wave: OscillatorType | "noise", hertz: number[], seconds: number, volume: number}} Tone */

/** @type {Record<string, Tone>} */
const TONES = {
    shot: { wave: "square", hertz: [720, 180], seconds: 0.07, volume: 0.018 },
    hit: { wave: "noise", hertz: [3000, 1200], seconds: 0.05, volume: 0.04 },
    blast: { wave: "noise", hertz: [900, 90], seconds: 0.3, volume: 0.2 },
    death: { wave: "noise", hertz: [1500, 70], seconds: 0.4, volume: 0.25 },
    pickup: { wave: "sine", hertz: [660, 990, 1320], seconds: 0.16, volume: 0.09 },
    finish: { wave: "triangle", hertz: [440, 440, 660], seconds: 0.25, volume: 0.08 },
    news: { wave: "triangle", hertz: [587, 587, 880, 880], seconds: 0.3, volume: 0.1 },
    victory: {
        wave: "triangle",
        hertz: [392, 392, 523, 523, 659, 659, 784, 784],
        seconds: 1.1,
        volume: 0.15,
    },
};

/** @param {AudioContext} audio */
function noiseThroughFilter(audio) {
    const buffer = new AudioBuffer({ length: audio.sampleRate, sampleRate: audio.sampleRate });
    buffer.getChannelData(0).forEach((_, at, samples) => {
        samples[at] = 2 * Math.random() - 1;
    });
    const source = new AudioBufferSourceNode(audio, { buffer, loop: true });
    source.start();
    return /** @type {BiquadFilterNode} */ (source.connect(new BiquadFilterNode(audio)));
}

class Voice {
    #freeAt = 0;
    #tone;
    #pitch;
    #loudness;

    /** @param {AudioContext} audio @param {Tone} tone */
    constructor(audio, tone) {
        const source =
            tone.wave === "noise"
                ? noiseThroughFilter(audio)
                : new OscillatorNode(audio, { type: tone.wave });
        const amplifier = new GainNode(audio, { gain: 0 });
        if (source instanceof OscillatorNode) {
            source.start();
        }
        source.connect(amplifier).connect(audio.destination);
        this.#tone = tone;
        this.#pitch = source.frequency;
        this.#loudness = amplifier.gain;
    }

    /** @param {number} now */
    play(now) {
        const { hertz, seconds, volume } = this.#tone;
        if (now < this.#freeAt) {
            return;
        }
        this.#freeAt = now + seconds + 0.02;
        hertz.forEach((pitch, at) =>
            this.#pitch.linearRampToValueAtTime(pitch, now + (seconds * at) / hertz.length),
        );
        this.#loudness.setValueAtTime(volume, now).linearRampToValueAtTime(0, now + seconds);
    }

    silence() {
        this.#loudness.cancelScheduledValues(0).value = 0;
    }
}

export class Sounds {
    /** @type {AudioContext | null} */ #audio = null;
    /** @type {Record<string, Voice>} */ #voices = {};
    isMuted = preferences.isMuted;

    /** A browser allows no sound until the page has been used. @param {string} kind */
    play(kind) {
        if (!this.isMuted && kind in TONES && navigator.userActivation.hasBeenActive) {
            this.#audio ??= new AudioContext();
            (this.#voices[kind] ??= new Voice(this.#audio, TONES[kind])).play(this.#audio.currentTime);
        }
    }

    toggleMute() {
        this.isMuted = preferences.isMuted = !this.isMuted;
        this.clear();
    }

    clear() {
        Object.values(this.#voices).forEach((voice) => voice.silence());
    }

    close() {
        this.#audio?.close();
    }
}
