/* A unit's present order, and those that are queued behind it. */
#ifndef TT_CONTROL_TASKS_H
#define TT_CONTROL_TASKS_H

#include "sim/control/trip.h"

enum { TT_MAX_QUEUED_TASKS = 32 };

/* In place of all that the unit had to do. */
void tt_assign(tt_entity unit, const tt_task *task);

/* An order from its team, which takes it off any route. */
void tt_obey(tt_entity unit, const tt_task *task, bool is_queued);

bool tt_has_room_to_queue(tt_entity unit);
void tt_drop_queue(tt_entity unit);

/* Goes on to the next order, or becomes idle. */
void tt_finish_order(tt_entity unit);

/* The end of a chase is not the end of the order. */
static inline void tt_arrive(tt_entity unit)
{
    if (tt_get(unit, TT_CHASING))
        tt_halt(unit);
    else
        tt_finish_order(unit);
}

#endif
