/* A rectangle with its edges, in length units. */
#ifndef TT_BASE_BOX_H
#define TT_BASE_BOX_H

#include "sim/base/fixed.h"

typedef struct {
    tt_vec low, high;
} tt_box;

static inline tt_box tt_box_round(tt_vec centre, tt_vec half_size)
{
    return (tt_box){tt_subtract(centre, half_size), tt_add(centre, half_size)};
}

/* Grown to hold a point. */
static inline tt_box tt_box_with(tt_box box, tt_vec point)
{
    return (tt_box){{tt_min(box.low.x, point.x), tt_min(box.low.y, point.y)},
                    {tt_max(box.high.x, point.x), tt_max(box.high.y, point.y)}};
}

static inline tt_vec tt_box_nearest(tt_box box, tt_vec point)
{
    return (tt_vec){tt_clamp(point.x, box.low.x, box.high.x), tt_clamp(point.y, box.low.y, box.high.y)};
}

static inline bool tt_box_contains(tt_box box, tt_vec point)
{
    return tt_is_same(tt_box_nearest(box, point), point);
}

#endif
