// The packed encoding, decoded to tables of numbers. docs/protocol.md gives the bits.
import { BitReader } from "./bits.js";

/** @typedef {import("./types.js").TableSchema} TableSchema */

const CHANGE = 0;
const INSERT = 2;
const END = 3;
const MOTION_ORDER = 3;
const MAX_CELLS = 1 << 26;
const MAX_HANDLE = 2 ** 31 - 2;

/** Rows side by side, each a handle and then the fields. Stores wrap round as the protocol asks. */
export class Rows {
    cells = new Int32Array(0);
    /** The cells in use. */
    size = 0;

    /** @param {number} width */
    constructor(width) {
        this.width = width;
    }

    /** Returns where the added cells start. @param {number} size */
    #grow(size) {
        this.size += size;
        if (this.size > this.cells.length) {
            if (this.size > MAX_CELLS) throw new RangeError("a snapshot has too many rows");
            const cells = new Int32Array(2 * this.size);
            cells.set(this.cells);
            this.cells = cells;
        }
        return this.size - size;
    }

    /** @param {Rows} source @param {number} from @param {number} to */
    copy(source, from, to) {
        let at = this.#grow(to - from);
        const cells = this.cells;
        const sourceCells = source.cells;
        while (from < to) cells[at++] = sourceCells[from++];
    }

    /** Adds a row like the last one, or of zeros if there is none, and returns where it starts. */
    repeatLast() {
        const at = this.#grow(this.width);
        if (at > 0) this.cells.copyWithin(at, at - this.width, at);
        else this.cells.fill(0, 0, this.width);
        return at;
    }
}

/** @param {BitReader} bits */
function takeEdit(bits) {
    let edit = CHANGE;
    while (edit < END && !bits.bit()) edit++;
    return edit;
}

export class PackedTable {
    #isTransient;
    #expected;
    /** Places in a row. @type {number[]} */
    #moving = [];
    /** @type {number[]} */
    #still = [];

    /** @param {TableSchema} schema */
    constructor({ transient, fields }) {
        this.#isTransient = transient;
        this.#expected = new Rows(1 + fields.length);
        this.latest = new Rows(1 + fields.length);
        this.before = new Rows(1 + fields.length);
        fields.forEach(({ kind }, field) =>
            (kind === "counter" || kind === "position" ? this.#moving : this.#still).push(1 + field),
        );
    }

    /** @param {BitReader} bits @param {boolean} isKeyframe */
    take(bits, isKeyframe) {
        [this.before, this.latest] = [this.latest, this.before];
        this.latest.size = 0;
        if (this.#isTransient) {
            for (let count = bits.unsigned(0); count > 0; count--)
                this.#takeFields(bits, this.latest.repeatLast());
            return;
        }
        if (isKeyframe) this.#expected.size = 0;
        this.#takeEdits(bits);
        this.#expected.size = 0;
        this.#expected.copy(this.latest, 0, this.latest.size);
        if (isKeyframe) this.#takeSteps(bits);
        else this.#repeatSteps();
    }

    /** @param {BitReader} bits */
    #takeEdits(bits) {
        const expected = this.#expected;
        const { width } = expected;
        let next = 0;
        for (let edit = takeEdit(bits); edit !== END; edit = takeEdit(bits)) {
            const subject = next + bits.unsigned(0) * width;
            const after = edit === INSERT ? subject : subject + width;
            if (after > expected.size) throw new RangeError("a snapshot edits a row that is not there");
            this.latest.copy(expected, next, edit === CHANGE ? after : subject);
            next = after;
            if (edit === CHANGE) this.#takeChange(bits, this.latest.size - width);
            if (edit === INSERT)
                this.#takeInsertion(bits, next < expected.size ? expected.cells[next] - 1 : MAX_HANDLE);
        }
        this.latest.copy(expected, next, expected.size);
    }

    /** @param {BitReader} bits @param {number} row */
    #takeChange(bits, row) {
        const { cells } = this.latest;
        if (bits.bit())
            for (let i = 0; i < this.#moving.length; i++)
                cells[row + this.#moving[i]] += bits.signed(MOTION_ORDER);
        for (let i = 0; bits.bit(); i++) {
            i += bits.unsigned(0);
            if (i >= this.#still.length) throw new RangeError("a snapshot changes a field that is not there");
            cells[row + this.#still[i]] += bits.signed(0);
        }
    }

    /** @param {BitReader} bits @param {number} highestHandle */
    #takeInsertion(bits, highestHandle) {
        const row = this.latest.repeatLast();
        const handle = this.latest.cells[row] + 1 + bits.unsigned(0);
        if (handle > highestHandle) throw new RangeError("a snapshot has its handles out of order");
        this.latest.cells[row] = handle;
        this.#takeFields(bits, row);
    }

    /** @param {BitReader} bits @param {number} row */
    #takeFields(bits, row) {
        const { cells, width } = this.latest;
        for (let cell = row + 1; cell < row + width; cell++) cells[cell] += bits.signed(0);
    }

    /** @param {BitReader} bits */
    #takeSteps(bits) {
        const { cells, size, width } = this.#expected;
        for (let row = 0; row < size; row += width)
            for (const place of this.#moving) cells[row + place] += bits.signed(0);
    }

    #repeatSteps() {
        const { cells, size, width } = this.#expected;
        const { cells: oldCells, size: oldSize } = this.before;
        const moving = this.#moving;
        for (let row = 0, old = 0; row < size; row += width) {
            while (old < oldSize && oldCells[old] < cells[row]) old += width;
            if (old === oldSize || oldCells[old] !== cells[row]) continue;
            for (let i = 0; i < moving.length; i++)
                cells[row + moving[i]] += cells[row + moving[i]] - oldCells[old + moving[i]];
        }
    }
}

export class PackedDecoder {
    #hasFrame = false;

    /** @param {TableSchema[]} schema */
    constructor(schema) {
        this.tables = schema.map((table) => new PackedTable(table));
    }

    /**
     * Returns whether it was a keyframe. After it has thrown, it takes nothing else.
     * @param {Uint8Array} bytes
     */
    decode(bytes) {
        const hadFrame = this.#hasFrame;
        this.#hasFrame = false;
        const bits = new BitReader(bytes);
        const isKeyframe = bits.bit() === 1;
        if (!isKeyframe && !hadFrame) throw new RangeError("a snapshot came before its keyframe");
        for (const table of this.tables) table.take(bits, isKeyframe);
        bits.finish();
        this.#hasFrame = true;
        return isKeyframe;
    }
}
