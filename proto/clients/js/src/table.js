// Keeps a Map of row objects in step with a decoded table of numbers.
import { alongTrail, extendTrail, startTrail } from "./smoothing.js";

/** @typedef {import("./types.js").Row} Row */
/** @typedef {import("./packed.js").PackedTable} PackedTable */
/** @typedef {{handle: number, row: Row, trail: import("./smoothing.js").Trail}} Track */

/** A list that keeps its storage when it is emptied, which an array does not. @template T */
class Batch {
    /** @type {T[]} */
    items = [];
    count = 0;

    /** @param {T} item */
    add(item) {
        this.items[this.count++] = item;
    }
}

export class Table {
    #source;
    #fields;
    #blank;
    /** Where its point's coordinates are in a row of cells; 0 without a point. */
    #xCell = 0;
    #yCell = 0;
    #hasWindow;
    /** One for each row of the source, in its order, or none after clear(). @type {Batch<Track>} */
    #tracks = new Batch();
    /** @type {Batch<Track>} */
    #oldTracks = new Batch();

    /** What the last update or clear did. @type {Batch<Row>} */
    appeared = new Batch();
    /** @type {Batch<Row>} */
    changed = new Batch();
    /** @type {Batch<Row>} */
    gone = new Batch();

    /**
     * @param {import("./types.js").TableSchema} schema
     * @param {PackedTable} source
     * @param {Map<number, Row>} rows is filled, unless the table is transient
     */
    constructor({ name, fields }, source, rows) {
        const names = fields.map((field) => field.name);
        this.#hasWindow = name === "match";
        const point = this.#hasWindow ? ["window_x", "window_y"] : ["x", "y"];
        const hasPoint = point.every((axis) => names.includes(axis));
        [this.#xCell, this.#yCell] = point.map((axis) => (hasPoint ? 1 + names.indexOf(axis) : 0));
        const keys = ["id", ...names, ...(hasPoint ? point.map((axis) => `smooth_${axis}`) : [])];
        // Engines make a slow dictionary of an object that grows key by key, but not of one that they parse.
        this.#blank = JSON.stringify(Object.fromEntries(keys.map((key) => [key, 0])));
        this.#fields = fields.map((field) => ({
            key: field.name,
            names: field.kind === "name" ? (field.names ?? []) : null,
        }));
        this.#source = source;
        this.rows = rows;
    }

    /** The rows of a transient table. */
    list() {
        const { size, width } = this.#source.latest;
        return Array.from({ length: size / width }, (_, index) => this.#createTrack(index * width).row);
    }

    /** Call it once after each snapshot is decoded. @param {number} places that a trail keeps */
    update(places) {
        const old = this.#startOver();
        const { cells, size, width } = this.#source.latest;
        let next = 0;
        for (let at = 0; at < size; at += width) {
            while (next < old.count && old.items[next].handle < cells[at]) this.#remove(old.items[next++]);
            if (next < old.count && old.items[next].handle === cells[at])
                this.#keep(old.items[next], at, width * next++, places);
            else this.#add(at);
        }
        while (next < old.count) this.#remove(old.items[next++]);
    }

    /** Removes all rows. The next update makes new ones. */
    clear() {
        const old = this.#startOver();
        for (let i = 0; i < old.count; i++) this.#remove(old.items[i]);
    }

    /** Forgets where the rows have been. */
    snap() {
        for (const track of this.#tracks.items.slice(0, this.#tracks.count)) {
            track.trail = startTrail(track.trail[0], track.trail[1]);
        }
        this.interpolate(0);
    }

    /** @param {number} lag in steps */
    interpolate(lag) {
        if (!this.#xCell) return;
        const { items, count } = this.#tracks;
        for (let i = 0; i < count; i++) this.#place(items[i], lag);
    }

    /** @param {Track} track @param {number} lag */
    #place({ row, trail }, lag) {
        if (this.#hasWindow) {
            row.smooth_window_x = alongTrail(trail, 0, lag);
            row.smooth_window_y = alongTrail(trail, 1, lag);
        } else {
            row.smooth_x = alongTrail(trail, 0, lag);
            row.smooth_y = alongTrail(trail, 1, lag);
        }
    }

    /** Returns the tracks that there were. */
    #startOver() {
        [this.#oldTracks, this.#tracks] = [this.#tracks, this.#oldTracks];
        this.#tracks.count = this.appeared.count = this.changed.count = this.gone.count = 0;
        return this.#oldTracks;
    }

    /** @param {Row} row @param {number} field @param {number} value */
    #set(row, field, value) {
        const { key, names } = this.#fields[field];
        row[key] = names ? (names[value] ?? null) : value;
    }

    /** @param {number} at @returns {Track} */
    #createTrack(at) {
        const { cells } = this.#source.latest;
        const row = JSON.parse(this.#blank);
        row.id = cells[at];
        for (let field = 0; field < this.#fields.length; field++)
            this.#set(row, field, cells[at + 1 + field]);
        const track = {
            handle: cells[at],
            row,
            trail: startTrail(cells[at + this.#xCell], cells[at + this.#yCell]),
        };
        if (this.#xCell) this.#place(track, 0);
        return track;
    }

    /** @param {number} at */
    #add(at) {
        const track = this.#createTrack(at);
        this.#tracks.add(track);
        this.rows.set(track.handle, track.row);
        this.appeared.add(track.row);
    }

    /** @param {Track} track @param {number} at @param {number} oldAt @param {number} places */
    #keep(track, at, oldAt, places) {
        const { cells, width } = this.#source.latest;
        const oldCells = this.#source.before.cells;
        let hasChanged = false;
        for (let cell = 1; cell < width; cell++) {
            if (cells[at + cell] === oldCells[oldAt + cell]) continue;
            this.#set(track.row, cell - 1, cells[at + cell]);
            hasChanged = true;
        }
        if (hasChanged) this.changed.add(track.row);
        if (this.#xCell) extendTrail(track.trail, cells[at + this.#xCell], cells[at + this.#yCell], places);
        this.#tracks.add(track);
    }

    /** @param {Track} track */
    #remove({ handle, row }) {
        this.rows.delete(handle);
        this.gone.add(row);
    }
}
