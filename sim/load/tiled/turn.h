/* Rotation in integers, so that every machine gets the same walls. Right angles are exact. */
#ifndef TT_LOAD_TILED_TURN_H
#define TT_LOAD_TILED_TURN_H

#include "sim/load/tiled/map.h"

/* In 1/TT_UNIT. */
typedef struct {
    int64_t cosine, sine;
} tt_turn;

#define TT_UNIT (INT64_C(1) << 26)

/* Clockwise, as y points down. */
tt_turn tt_turn_by(tt_decimal degrees);

/* For coordinates below 2^35. */
static inline tt_pixels tt_turned(tt_turn turn, tt_pixels point)
{
    return (tt_pixels){tt_divide_rounded(point.x * turn.cosine - point.y * turn.sine, TT_UNIT),
                       tt_divide_rounded(point.x * turn.sine + point.y * turn.cosine, TT_UNIT)};
}

#endif
