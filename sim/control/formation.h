/* The shape that a group keeps as it moves: its present one, drawn together if it is scattered. */
#ifndef TT_CONTROL_FORMATION_H
#define TT_CONTROL_FORMATION_H

#include "sim/chain/entity.h"

typedef struct {
    tt_vec centre;
    int32_t spread, widest_spread; /* root mean square distances from the centre */
    int32_t radius;                /* no place is further out */
} tt_formation;

/* For one entity or more. */
tt_formation tt_formation_of(tt_level *level, const int32_t *slots, int count);

/* A member's place, counted from the centre. */
tt_vec tt_formation_place(const tt_formation *formation, tt_vec position);

#endif
