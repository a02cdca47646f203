/* What happens between two bodies that overlap. It is summed in `level->contacts`, and nothing moves yet,
 * so the order of the pairs does not matter. */
#ifndef TT_CONTROL_CONTACT_H
#define TT_CONTROL_CONTACT_H

#include "sim/chain/level.h"

/* The reach of each spot is its body's radius. */
void tt_collide(tt_level *level, const tt_spot *first, const tt_spot *second);

#endif
