/* Bits, highest first, and Exp-Golomb numbers made of them. */
#ifndef TTP_SNAPSHOT_BITS_H
#define TTP_SNAPSHOT_BITS_H

#include "proto/wire/buffer.h"

#include <stdbool.h>

typedef struct {
    ttp_buffer *out;
    uint64_t held; /* the low `count` bits wait to be written */
    int count;
} ttp_bit_writer;

static inline void ttp_bits_spill(ttp_bit_writer *bits)
{
    uint8_t *out = ttp_buffer_room(bits->out, sizeof bits->held);
    bits->out->size += bits->count / 8;
    for (; bits->count >= 8; bits->count -= 8)
        *out++ = (uint8_t)(bits->held >> (bits->count - 8));
}

/* Up to 56 bits. */
static inline void ttp_put_bits(ttp_bit_writer *bits, uint64_t value, int count)
{
    if (bits->count + count > 64)
        ttp_bits_spill(bits);
    bits->held = bits->held << count | value;
    bits->count += count;
}

/* Pads with zeros to a whole byte. */
static inline void ttp_bits_finish(ttp_bit_writer *bits)
{
    ttp_put_bits(bits, 0, -bits->count & 7);
    ttp_bits_spill(bits);
}

/* value + 2^order in binary, after as many zeros as it has digits beyond order + 1. */
static inline void ttp_put_unsigned(ttp_bit_writer *bits, uint32_t value, int order)
{
    uint64_t code = value + (UINT64_C(1) << order);
    int digits = 64 - __builtin_clzll(code);
    int zeros = digits - 1 - order;
    if (digits > 24) {
        ttp_put_bits(bits, 0, zeros);
        zeros = 0;
    }
    ttp_put_bits(bits, code, zeros + digits);
}

/* The difference wraps round in 32 bits. 0, -1, 1, -2 go as 0, 1, 2, 3. */
static inline void ttp_put_difference(ttp_bit_writer *bits, int32_t value, int32_t base, int order)
{
    uint32_t difference = (uint32_t)value - (uint32_t)base;
    ttp_put_unsigned(bits, difference << 1 ^ -(difference >> 31), order);
}

/* Past its end it reads zeros. Callers check `has_failed` once they are done. */
typedef struct {
    const uint8_t *next, *end;
    uint64_t held; /* the high `count` bits come next, and the rest are zero */
    int count;
    bool has_failed;
} ttp_bit_reader;

static inline void ttp_bits_refill(ttp_bit_reader *bits)
{
    for (; bits->count <= 56 && bits->next < bits->end; bits->count += 8)
        bits->held |= (uint64_t)*bits->next++ << (56 - bits->count);
}

/* From 1 to 56 bits. */
static inline uint64_t ttp_take_bits(ttp_bit_reader *bits, int count)
{
    if (bits->count < count) {
        ttp_bits_refill(bits);
        if (bits->count < count) {
            bits->has_failed = true;
            bits->count = count;
        }
    }
    uint64_t value = bits->held >> (64 - count);
    bits->held <<= count;
    bits->count -= count;
    return value;
}

static inline uint32_t ttp_take_unsigned(ttp_bit_reader *bits, int order)
{
    if (bits->held == 0)
        ttp_bits_refill(bits);
    int zeros = __builtin_clzll(bits->held | 1);
    if (zeros > 32 - order) {
        bits->has_failed = true;
        return 0;
    }
    bits->held <<= zeros;
    bits->count -= zeros;
    return (uint32_t)(ttp_take_bits(bits, zeros + order + 1) - (UINT64_C(1) << order));
}

static inline int32_t ttp_take_difference(ttp_bit_reader *bits, int32_t base, int order)
{
    uint32_t code = ttp_take_unsigned(bits, order);
    return (int32_t)((uint32_t)base + (code >> 1 ^ -(code & 1)));
}

/* Whether nothing but padding is left. */
static inline bool ttp_bits_are_spent(const ttp_bit_reader *bits)
{
    return !bits->has_failed && bits->next == bits->end && bits->count < 8 && bits->held == 0;
}

#endif
