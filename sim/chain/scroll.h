/* A window that moves along a level at a steady speed, so its place follows from the tick. A level that does
 * not scroll has one too, which holds all of it and stands still. */
#ifndef TT_CHAIN_SCROLL_H
#define TT_CHAIN_SCROLL_H

#include "sim/base/box.h"

typedef struct {
    int32_t speed;
    tt_vec direction;   /* of length 1 */
    int32_t length;     /* of its whole way */
    tt_vec start, size; /* its first top left corner */
} tt_scroll;

/* How far it has moved since tick 0. */
static inline tt_vec tt_scroll_shift(const tt_scroll *scroll, int32_t tick)
{
    int64_t distance = (int64_t)scroll->speed * tick / TT_FINE;
    int32_t moved = distance < scroll->length ? (int32_t)distance : scroll->length;
    return (tt_vec){scroll->direction.x * moved, scroll->direction.y * moved};
}

static inline tt_box tt_scroll_window(const tt_scroll *scroll, int32_t tick)
{
    tt_vec low = tt_add(scroll->start, tt_scroll_shift(scroll, tick));
    return (tt_box){low, tt_add(low, scroll->size)};
}

/* How far a point lies beyond the window's front; or, if negative, behind its back. Within it, 0. */
static inline int32_t tt_scroll_lead(const tt_scroll *scroll, int32_t tick, tt_vec point)
{
    tt_vec beyond = tt_subtract(point, tt_box_nearest(tt_scroll_window(scroll, tick), point));
    return (int32_t)tt_dot(beyond, scroll->direction);
}

/* The first tick on which it has moved that far. */
static inline int32_t tt_scroll_tick_at(const tt_scroll *scroll, int32_t distance)
{
    return (int32_t)(((int64_t)distance * TT_FINE + scroll->speed - 1) / scroll->speed);
}

#endif
