/* The shape that a group keeps as it moves: its present one, drawn together if it is loose. A scattered
 * group has no shape, and gathers at its goal. */
#ifndef TT_CONTROL_FORMATION_H
#define TT_CONTROL_FORMATION_H

#include "sim/chain/entity.h"

typedef struct {
    tt_vec centre;
    int32_t spread, kept_spread; /* root mean square distances from the centre */
    int32_t radius;              /* of a disc that holds all members with room to spare */
} tt_formation;

/* For one entity or more. */
tt_formation tt_formation_of(tt_level *level, const int32_t *slots, int count);

/* A member's place, counted from the centre. */
tt_vec tt_formation_place(const tt_formation *formation, tt_vec position);

#endif
