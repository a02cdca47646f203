/* Picks one of several entities, whatever the order in which they come. */
#ifndef TT_CONTROL_CONTEST_H
#define TT_CONTROL_CONTEST_H

#include "sim/chain/entity.h"

typedef struct {
    tt_entity winner; /* the one of least cost; it does not exist until one has entered */
    int64_t least;
} tt_contest;

static inline tt_contest tt_contest_on(tt_level *level)
{
    return (tt_contest){.winner = tt_no_entity(level)};
}

void tt_contest_enter(tt_contest *contest, tt_entity entrant, int64_t cost);

/* Between two of equal cost. */
bool tt_wins_tie(tt_entity one, tt_entity rival);

#endif
