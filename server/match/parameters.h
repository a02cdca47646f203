/* Puts a seat's parameters into the simulation's terms. */
#ifndef TT_MATCH_PARAMETERS_H
#define TT_MATCH_PARAMETERS_H

#include "proto/wire/buffer.h"
#include "sim/chain/parameter.h"

/* From a packed map, and NULL for anything else. The arena owns them. */
const tt_parameter *tt_unpack_parameters(ttp_bytes packed, tt_arena *arena);

#endif
