/* A function marked TT_WIDE is compiled twice, and the loader picks the copy with wider vectors if the
 * processor has them. Both come from the same whole-number code, so they give the same results. */
#ifndef TT_BASE_WIDE_H
#define TT_BASE_WIDE_H

#include "sim/base/fixed.h"

/* A sanitizer is not yet set up when the loader picks. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__clang__)
#define TT_WIDE
#elif defined(__x86_64__) && defined(__GLIBC__) && defined(__OPTIMIZE__)
#define TT_WIDE __attribute__((target_clones("avx2", "default"), flatten))
#else
#define TT_WIDE
#endif

/* Such a loop has no branches. It chooses with masks, in which all bits are set or none. */
static inline int32_t tt_mask(bool condition)
{
    return condition ? -1 : 0;
}

/* Like tt_is_within(), in 32 bits: it says no for points 128 tiles apart, and for a distance below 0. */
static inline int32_t tt_mask_within(tt_vec a, tt_vec b, int32_t distance)
{
    int32_t across = tt_min(tt_abs(a.x - b.x), INT16_MAX), down = tt_min(tt_abs(a.y - b.y), INT16_MAX);
    distance = tt_min(distance, INT16_MAX - 1);
    return tt_mask(across * across + down * down <= distance * tt_abs(distance));
}

/* 1 << i, for processors that cannot shift each lane of a vector by its own count. */
#define TT_FOUR_BITS(i) 1u << (i), 2u << (i), 4u << (i), 8u << (i)
static const uint32_t tt_lanes[] = {TT_FOUR_BITS(0),  TT_FOUR_BITS(4),  TT_FOUR_BITS(8),  TT_FOUR_BITS(12),
                                    TT_FOUR_BITS(16), TT_FOUR_BITS(20), TT_FOUR_BITS(24), TT_FOUR_BITS(28)};

#endif
