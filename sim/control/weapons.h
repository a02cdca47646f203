#ifndef TT_CONTROL_WEAPONS_H
#define TT_CONTROL_WEAPONS_H

#include "sim/chain/entity.h"

/* Fires at a point, and starts to reload. Bullets need no target. */
void tt_fire(tt_entity shooter, const tt_weapon *weapon, tt_entity target, tt_vec at);

#endif
