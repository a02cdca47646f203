import assert from "node:assert/strict";
import { test } from "node:test";

import { pack, unpack } from "../../../proto/clients/js/src/msgpack.js";

const bytes = (hex) => new Uint8Array(Buffer.from(hex, "hex"));

test("each format of the specification is read", () => {
    const formats = Object.entries({
        "7f": 127,
        e0: -32,
        c0: null,
        c2: false,
        c3: true,
        ccff: 255,
        cdffff: 65535,
        ceffffffff: 2 ** 32 - 1,
        cf001fffffffffffff: 2 ** 53 - 1,
        d080: -128,
        d18000: -32768,
        d280000000: -(2 ** 31),
        d3ffe0000000000001: 1 - 2 ** 53,
        ca3fc00000: 1.5,
        cbbff8000000000000: -1.5,
        a2c3a9: "é",
        a3efbbbf: "\ufeff",
        d90161: "a",
        da000161: "a",
        db0000000161: "a",
        c40107: bytes("07"),
        c5000107: bytes("07"),
        c60000000107: bytes("07"),
        "91c0": [null],
        dc0001c0: [null],
        dd00000001c0: [null],
        "81a16101": { a: 1 },
        de0001a16101: { a: 1 },
        df00000001a16101: { a: 1 },
    });
    for (const [hex, value] of formats) assert.deepEqual(unpack(bytes(hex)), value, hex);
});

test("what is written is read back", () => {
    const edges = [
        0,
        32,
        33,
        127,
        128,
        2 ** 15 - 1,
        2 ** 15,
        2 ** 31 - 1,
        2 ** 31,
        2 ** 53 - 1,
        2 ** 60,
        0.1,
    ];
    const message = {
        numbers: edges.flatMap((edge) => [edge, 0 - edge]),
        texts: ["", "é".repeat(15), "é".repeat(16), "x".repeat(200_000)],
        wide: Object.fromEntries(Array.from({ length: 16 }, (_, key) => [key, key % 2 === 0])),
        binary: bytes("00ff"),
        nothing: null,
    };
    assert.deepEqual(unpack(pack({ ...message, absent: undefined })), message);
});

test("a key cannot set a prototype", () => {
    const map = unpack(pack(JSON.parse('{"__proto__": {"ok": true}}')));
    assert.deepEqual([map.ok, Object.keys(map)], [undefined, ["__proto__"]]);
});

test("what is not exactly one value is refused", () => {
    for (const hex of ["", "c1", "d40000", "cd01", "a261", "92c0", "ddffffffff", "c6ffffffff", "c0c0"])
        assert.throws(() => unpack(bytes(hex)), RangeError, hex);
});
