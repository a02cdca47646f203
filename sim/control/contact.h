/* What happens between two bodies that overlap. It is summed in `level->contacts`, and nothing moves yet,
 * so the order of the pairs does not matter. */
#ifndef TT_CONTROL_CONTACT_H
#define TT_CONTROL_CONTACT_H

#include "sim/chain/level.h"

/* `away` leads from the second to the first, and they touch at the distance `touching`. */
void tt_collide(tt_level *level, int32_t first, int32_t second, tt_vec away, int32_t touching, bool clash);

#endif
