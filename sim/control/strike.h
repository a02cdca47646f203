/* A shot that arrives. Its damage waits in TT_HARM, so that all of a tick's damage lands at once. */
#ifndef TT_CONTROL_STRIKE_H
#define TT_CONTROL_STRIKE_H

#include "sim/chain/entity.h"

typedef struct {
    const tt_team *team;
    const tt_weapon *weapon;
    int32_t damage;
    tt_entity target; /* it may be gone */
    tt_vec at;
} tt_strike;

void tt_land(const tt_strike *strike);

#endif
