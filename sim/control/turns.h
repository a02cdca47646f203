/* Where teams may want the same place in one tick, they draw lots for their turns. */
#ifndef TT_CONTROL_TURNS_H
#define TT_CONTROL_TURNS_H

#include "sim/chain/team.h"

/* `act` must leave the level's ranking alone. */
void tt_take_turns(tt_level *level, void (*act)(tt_team *team));

#endif
