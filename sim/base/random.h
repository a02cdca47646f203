/* The seeded generator (SplitMix64), and digests built on its mixing function. */
#ifndef TT_BASE_RANDOM_H
#define TT_BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} tt_random;

#define TT_GOLDEN_RATIO UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t tt_scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

/* Folds one more value into a digest. The order of values matters. */
static inline uint64_t tt_digest(uint64_t digest, uint64_t value)
{
    return tt_scramble(digest + TT_GOLDEN_RATIO + tt_scramble(value));
}

/* From 0 to bound - 1. */
static inline int32_t tt_random_below(tt_random *random, int32_t bound)
{
    random->state += TT_GOLDEN_RATIO;
    return (int32_t)((tt_scramble(random->state) >> 32) * (uint64_t)bound >> 32);
}

#endif
