#include "sim/chain/sieve.h"

enum { BLOCK = 32 };

static inline uint32_t bits_of(const int32_t *marks, int count, int32_t wanted)
{
    uint32_t bits = 0;
    for (int i = 0; i < count; i++)
        bits |= tt_lanes[i] & tt_mask(marks[i] & wanted);
    return bits;
}

static inline int32_t *list(int32_t *out, int32_t first, uint32_t bits)
{
    for (; bits; bits &= bits - 1)
        *out++ = first + __builtin_ctz(bits);
    return out;
}

TT_WIDE const int32_t *tt_sift(tt_level *level, tt_slot_run run, const int32_t *marks, int32_t bits)
{
    TT_RESERVE(level->sifted, level->entities.capacity + 1);
    int32_t *out = level->sifted.items, slot = run.first, end = run.first + run.count;
    for (; end - slot >= BLOCK; slot += BLOCK)
        out = list(out, slot, bits_of(marks + slot, BLOCK, bits));
    out = list(out, slot, bits_of(marks + slot, end - slot, bits));
    *out = TT_NO_SLOT;
    level->sifted.count = (int)(out - level->sifted.items);
    return level->sifted.items;
}
