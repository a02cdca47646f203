/* What the deeds leave to their callers, where rules in Lua and rules in C need the same. */
#ifndef TT_CONTROL_GUARDS_H
#define TT_CONTROL_GUARDS_H

#include "sim/base/error.h"
#include "sim/chain/entity.h"

/* Far outside any map stays outside, and nothing overflows. */
static inline int32_t tt_within_reach(int32_t length)
{
    enum { FURTHEST = 2 * TT_MAX_MAP_TILES * TT_TILE };
    return tt_clamp(length, -FURTHEST, FURTHEST);
}

/* For tt_hand_to_seat(). */
bool tt_seat_can_take_unit(const tt_team *team, int32_t seat, tt_error *error);

#endif
