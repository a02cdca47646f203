#ifndef TT_CONTROL_BULLET_H
#define TT_CONTROL_BULLET_H

#include "sim/control/strike.h"

/* The first body that a bullet meets between two points, if any, and where the bullet then is. The strike's
 * target is its shooter. */
tt_entity tt_first_in_the_way(const tt_strike *bullet, tt_vec from, tt_vec to, tt_vec *where);

#endif
