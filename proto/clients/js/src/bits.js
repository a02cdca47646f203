/** Reads bits, highest first, and the Exp-Golomb numbers made of them. Throws past the end. */
export class BitReader {
    #bytes;
    #at = 0;

    /** @param {Uint8Array} bytes */
    constructor(bytes) {
        this.#bytes = bytes;
    }

    bit() {
        const at = this.#at++;
        if (at >>> 3 >= this.#bytes.length) throw new RangeError("a snapshot is cut short");
        return (this.#bytes[at >>> 3] >> (~at & 7)) & 1;
    }

    /** @param {number} order */
    unsigned(order) {
        let digits = order;
        while (!this.bit()) digits++;
        if (digits > 32) throw new RangeError("a snapshot has a number of more than 32 bits");
        let code = 1;
        for (; digits > 0; digits--) code = (code << 1) | this.bit();
        return (code - (1 << order)) >>> 0;
    }

    /** @param {number} order */
    signed(order) {
        const code = this.unsigned(order);
        return (code >>> 1) ^ -(code & 1);
    }

    /** Reads the padding, which must be all that is left. */
    finish() {
        let padding = 0;
        while (this.#at & 7) padding |= this.bit();
        if (padding || this.#at >>> 3 < this.#bytes.length)
            throw new RangeError("a snapshot runs past its end");
    }
}
