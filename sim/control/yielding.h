/* How a body gives way to all that it has touched in a tick. */
#ifndef TT_CONTROL_YIELDING_H
#define TT_CONTROL_YIELDING_H

#include "sim/chain/entity.h"

/* Moves it, sets its sway, and returns how it was pushed. */
tt_vec tt_give_way(tt_entity unit, const tt_contact *contact);

#endif
