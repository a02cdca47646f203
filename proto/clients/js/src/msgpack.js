// MessagePack, without extension types. Binary data is a Uint8Array, and integers past 2^53 lose precision.

const textDecoder = new TextDecoder("utf-8", { ignoreBOM: true });
const textEncoder = new TextEncoder();

class Reader {
    #view;
    #bytes;
    at = 0;

    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.#bytes = bytes;
        this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }

    /** @returns {any} */
    value() {
        const tag = this.#unsigned(1);
        if (tag < 0x80) return tag;
        if (tag < 0x90) return this.#map(tag - 0x80);
        if (tag < 0xa0) return this.#array(tag - 0x90);
        if (tag < 0xc0) return this.#text(tag - 0xa0);
        if (tag >= 0xe0) return tag - 0x100;
        if (tag === 0xc0) return null;
        if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
        if (tag >= 0xc4 && tag <= 0xc6) return this.#binary(this.#unsigned(1 << (tag - 0xc4)));
        if (tag === 0xca) return this.#view.getFloat32(this.#pass(4));
        if (tag === 0xcb) return this.#view.getFloat64(this.#pass(8));
        if (tag >= 0xcc && tag <= 0xcf) return this.#unsigned(1 << (tag - 0xcc));
        if (tag >= 0xd0 && tag <= 0xd3) return this.#signed(1 << (tag - 0xd0));
        if (tag >= 0xd9 && tag <= 0xdb) return this.#text(this.#unsigned(1 << (tag - 0xd9)));
        if (tag === 0xdc || tag === 0xdd) return this.#array(this.#unsigned(2 << (tag - 0xdc)));
        if (tag === 0xde || tag === 0xdf) return this.#map(this.#unsigned(2 << (tag - 0xde)));
        throw new RangeError(`0x${tag.toString(16)} starts no known MessagePack value`);
    }

    /** Returns where the bytes start. @param {number} size */
    #pass(size) {
        if (size > this.#bytes.length - this.at) throw new RangeError("a message is cut short");
        this.at += size;
        return this.at - size;
    }

    /** @param {number} size @param {number} value of the bytes before these */
    #unsigned(size, value = 0) {
        for (let i = this.#pass(size); i < this.at; i++) value = value * 256 + this.#bytes[i];
        return value;
    }

    /** @param {number} size */
    #signed(size) {
        return this.#unsigned(size - 1, this.#view.getInt8(this.#pass(1)));
    }

    /** @param {number} size */
    #binary(size) {
        return this.#bytes.subarray(this.#pass(size), this.at);
    }

    /** @param {number} size */
    #text(size) {
        return textDecoder.decode(this.#binary(size));
    }

    /** @param {number} count */
    #array(count) {
        const items = [];
        while (items.length < count) items.push(this.value());
        return items;
    }

    /** Unlike assignment, fromEntries takes "__proto__" as any other key. @param {number} count */
    #map(count) {
        const pairs = [];
        while (pairs.length < count) pairs.push([this.value(), this.value()]);
        return Object.fromEntries(pairs);
    }
}

/** Throws unless the bytes are exactly one value. @param {Uint8Array} bytes */
export function unpack(bytes) {
    const reader = new Reader(bytes);
    const value = reader.value();
    if (reader.at < bytes.length) throw new RangeError("a message has bytes after its end");
    return value;
}

/** @param {number[]} out @param {number} tag @param {number} value @param {number} size */
function putTagged(out, tag, value, size) {
    out.push(tag);
    for (let byte = size - 1; byte >= 0; byte--) out.push(Math.floor(value / 256 ** byte) & 0xff);
}

/** @param {number[]} out @param {number} tag @param {Uint8Array} bytes */
function putSized(out, tag, bytes) {
    putTagged(out, tag, bytes.length, 4);
    for (const byte of bytes) out.push(byte);
}

/** @param {number[]} out @param {number} value */
function putNumber(out, value) {
    if (!Number.isSafeInteger(value)) {
        const bytes = new Uint8Array(8);
        new DataView(bytes.buffer).setFloat64(0, value);
        out.push(0xcb, ...bytes);
    } else if (value >= -32 && value < 128) out.push(value & 0xff);
    else if (Math.abs(value) < 2 ** 15) putTagged(out, 0xd1, value, 2);
    else if (Math.abs(value) < 2 ** 31) putTagged(out, 0xd2, value, 4);
    else putTagged(out, 0xd3, value, 8);
}

/** @param {number[]} out @param {string} text */
function putText(out, text) {
    const bytes = textEncoder.encode(text);
    if (bytes.length < 32) out.push(0xa0 + bytes.length, ...bytes);
    else putSized(out, 0xdb, bytes);
}

/** @param {number[]} out @param {unknown[]} items */
function putArray(out, items) {
    if (items.length < 16) out.push(0x90 + items.length);
    else putTagged(out, 0xdd, items.length, 4);
    for (const item of items) put(out, item);
}

/** @param {number[]} out @param {object} map */
function putMap(out, map) {
    const pairs = Object.entries(map).filter(([, value]) => value !== undefined);
    if (pairs.length < 16) out.push(0x80 + pairs.length);
    else putTagged(out, 0xdf, pairs.length, 4);
    for (const item of pairs.flat()) put(out, item);
}

/** @param {number[]} out @param {unknown} value */
function put(out, value) {
    if (value === null || value === undefined) out.push(0xc0);
    else if (typeof value === "boolean") out.push(value ? 0xc3 : 0xc2);
    else if (typeof value === "number") putNumber(out, value);
    else if (typeof value === "string") putText(out, value);
    else if (value instanceof Uint8Array) putSized(out, 0xc6, value);
    else if (Array.isArray(value)) putArray(out, value);
    else if (typeof value === "object") putMap(out, value);
    else throw new TypeError(`a message cannot hold a ${typeof value}`);
}

/** Keys whose value is undefined are left out, as in JSON. @param {unknown} value */
export function pack(value) {
    /** @type {number[]} */
    const out = [];
    put(out, value);
    return Uint8Array.from(out);
}
