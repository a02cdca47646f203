/* Which bodies must be kept apart in every tick. Teammates who both stand, or walk much the same way, cannot
 * pass through each other in a hurry, so they make room only on a beat. All other pairs clash.
 *
 * A stance answers some questions about a body, with a bit for yes in its low half or for no in its high
 * half. Two bodies clash when they answer one differently, and a union of stances tests many at once. */
#ifndef TT_CONTROL_STANCE_H
#define TT_CONTROL_STANCE_H

#include "sim/chain/level.h"

/* Fills `level->stances`. */
void tt_take_stances(tt_level *level);

/* For each cell of `level->bodies`, the union of the stances in it and round it. `cells` is by slot. */
const uint32_t *tt_stances_around(tt_level *level, const int32_t *cells);

/* Whether `a` says yes to something to which `b` says no. It is `a` that then looks for the other. */
static inline bool tt_stance_defies(uint32_t a, uint32_t b)
{
    return a & b >> 16;
}

static inline bool tt_stances_clash(uint32_t a, uint32_t b)
{
    return tt_stance_defies(a, b) || tt_stance_defies(b, a);
}

#endif
