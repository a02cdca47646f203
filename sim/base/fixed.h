/* Fixed-point geometry. A length is in 1/256 tile. Rounding treats both signs alike, so that mirrored
 * armies make mirrored moves. */
#ifndef TT_BASE_FIXED_H
#define TT_BASE_FIXED_H

#include <stdbool.h>
#include <stdint.h>

enum {
    TT_TILE_BITS = 8,
    TT_TILE = 1 << TT_TILE_BITS,
    TT_FINE = 256, /* parts of one length unit, for speeds */
};

_Static_assert(-3 >> 1 == -2, "a right shift must round down");

typedef struct {
    int32_t x, y;
} tt_vec;

static inline int32_t tt_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t tt_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t tt_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t tt_clamp(int32_t value, int32_t low, int32_t high)
{
    return tt_min(tt_max(value, low), high);
}

/* For counts such as a score. They stop at the largest value, and at the least. */
static inline int32_t tt_add_capped(int32_t count, int32_t more)
{
    int64_t sum = (int64_t)count + more;
    return sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : (int32_t)sum;
}

static inline int64_t tt_square(int64_t value)
{
    return value * value;
}

/* The divisor is positive. Halves round away from zero. */
static inline int64_t tt_divide_rounded(int64_t value, int64_t divisor)
{
    return (value + (value < 0 ? -(divisor / 2) : divisor / 2)) / divisor;
}

/* Rounded down. */
static inline int64_t tt_root(int64_t value)
{
    if (value < 2)
        return value;
    int64_t root = INT64_C(1) << ((65 - __builtin_clzll(value)) / 2);
    for (int64_t next; (next = (root + value / root) >> 1) < root;)
        root = next;
    return root;
}

static inline int32_t tt_tile_of(int32_t coordinate)
{
    return coordinate >> TT_TILE_BITS;
}

static inline tt_vec tt_add(tt_vec a, tt_vec b)
{
    return (tt_vec){a.x + b.x, a.y + b.y};
}

static inline tt_vec tt_subtract(tt_vec a, tt_vec b)
{
    return (tt_vec){a.x - b.x, a.y - b.y};
}

static inline tt_vec tt_scale(tt_vec v, int64_t numerator, int64_t denominator)
{
    return (tt_vec){(int32_t)tt_divide_rounded(v.x * numerator, denominator),
                    (int32_t)tt_divide_rounded(v.y * numerator, denominator)};
}

static inline bool tt_is_same(tt_vec a, tt_vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool tt_is_zero(tt_vec v)
{
    return (v.x | v.y) == 0;
}

/* For digests. */
static inline uint64_t tt_vec_bits(tt_vec v)
{
    return (uint64_t)(uint32_t)v.x << 32 | (uint32_t)v.y;
}

static inline int64_t tt_dot(tt_vec a, tt_vec b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int64_t tt_cross(tt_vec a, tt_vec b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int64_t tt_distance_squared(tt_vec a, tt_vec b)
{
    return tt_square(a.x - b.x) + tt_square(a.y - b.y);
}

static inline bool tt_is_within(tt_vec a, tt_vec b, int32_t distance)
{
    return tt_distance_squared(a, b) <= tt_square(distance);
}

static inline int32_t tt_length(tt_vec v)
{
    return (int32_t)tt_root(tt_dot(v, v));
}

/* The longer of the two sides. */
static inline int32_t tt_extent(tt_vec v)
{
    return tt_max(tt_abs(v.x), tt_abs(v.y));
}

/* A vector that is zero stays so. */
static inline tt_vec tt_with_length(tt_vec v, int32_t length)
{
    /* The root rounds down, which would tell on a short vector. */
    tt_vec fine = tt_extent(v) < TT_TILE * TT_TILE ? (tt_vec){v.x * TT_FINE, v.y * TT_FINE} : v;
    return tt_scale(fine, length, tt_max(tt_length(fine), 1));
}

/* One tile long, unless it is zero. A long one is halved first, so that its square fits. */
static inline tt_vec tt_direction_of(tt_vec v)
{
    tt_vec half = tt_scale(v, 1, 2);
    return tt_with_length(tt_extent(half) > TT_TILE ? half : v, TT_TILE);
}

/* The square ring at that distance from (0, 0) has 8 * ring points. This is one of them. */
static inline tt_vec tt_ring_step(int32_t ring, int32_t index)
{
    int32_t along = index / 4 - ring;
    const tt_vec sides[] = {{along, -ring}, {ring, along}, {-along, ring}, {-ring, -along}};
    return sides[index % 4];
}

/* Within 7% of the length, with no root. */
static inline int32_t tt_rough_length(tt_vec v)
{
    return tt_extent(v) + tt_min(tt_abs(v.x), tt_abs(v.y)) * 3 / 8;
}

#endif
