/* Finds room for a unit that play brings about. Walls and buildings count, and other units make way. */
#ifndef TT_CONTROL_PLACEMENT_H
#define TT_CONTROL_PLACEMENT_H

#include "sim/chain/entity.h"

bool tt_has_room_at(const tt_level *level, const tt_unit_type *type, tt_vec at);

/* Moves the point, if need be, to the nearest place within a few tiles. */
bool tt_find_room_near(const tt_level *level, const tt_unit_type *type, tt_vec *at);

/* The place right beside an entity that is nearest to a point. */
bool tt_find_room_beside(tt_entity host, const tt_unit_type *type, tt_vec towards, tt_vec *at);

#endif
