/* What commands do to production. */
#ifndef TT_CONTROL_PRODUCTION_H
#define TT_CONTROL_PRODUCTION_H

#include "sim/chain/entity.h"

/* Adds a job to the shortest queue among these producers, which can all train the type. */
tt_verdict tt_order_job(tt_team *team, const int32_t *producers, int count, int32_t type);

/* Its last job, or else itself, since it is unfinished. */
void tt_cancel(tt_entity entity);

#endif
