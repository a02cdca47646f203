/* How entities come and go, with all that their teams count of them. */
#ifndef TT_CONTROL_LIFECYCLE_H
#define TT_CONTROL_LIFECYCLE_H

#include "sim/chain/entity.h"

/* A birth after the tick's roster leaves a newborn until the next. */

/* It does not exist when its team is at the entity limit, or its plot is taken. With `work_left`, it is a
 * foundation. */
tt_entity tt_bear(tt_level *level, const tt_spawn *spawn, int32_t work_left);

/* Makes an entity count as finished. */
void tt_commission(tt_entity entity);

/* As a level run opens: its teams await its spawns. */
void tt_expect_spawns(tt_level *level);
void tt_expect(tt_level *level, const tt_arrival *arrival);
void tt_admit_arrivals(tt_level *level);

/* Ends come after the roster and before the survey, which clears the plots. */

/* With its bounty, its drops and its next life. */
void tt_kill(tt_entity entity);

/* With none of those. The event is a death or a leave. */
void tt_remove(tt_entity entity, tt_event_kind event);

#endif
