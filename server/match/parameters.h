/* Holds a seat's parameters against what its game asks of them. */
#ifndef TT_MATCH_PARAMETERS_H
#define TT_MATCH_PARAMETERS_H

#include "proto/wire/buffer.h"
#include "sim/chain/game.h"

/* `parameters` is a packed map, or empty. Whatever the game does not ask about is passed over. */
tt_condition_set tt_conditions_met(const tt_game *game, ttp_bytes parameters);

#endif
