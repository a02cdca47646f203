/* A worker's way to the place where it works. */
#ifndef TT_CONTROL_ERRAND_H
#define TT_CONTROL_ERRAND_H

#include "sim/chain/entity.h"

/* For each tick of the errand. Returns whether the worker stands at the place. If it cannot get there, its
 * order ends. */
bool tt_get_to(tt_entity worker, tt_vec centre, tt_vec half_size);

static inline bool tt_get_to_entity(tt_entity worker, tt_entity place)
{
    return tt_get_to(worker, tt_entity_position(place), tt_type_half_size(tt_entity_type(place)));
}

void tt_end_errand(tt_entity worker);

/* The nearest source that a worker's team sees, within a distance of a point. With `resource` 0 it is one of
 * any kind that the worker gathers, and else of that kind, from 1. */
tt_entity tt_source_near(const tt_team *team, const tt_unit_type *worker, int32_t resource, tt_vec point,
                         int32_t distance);

bool tt_can_gather_from(const tt_team *team, const tt_unit_type *worker, tt_entity source);

#endif
