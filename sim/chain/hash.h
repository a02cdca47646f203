/* The state hash. It covers what changes and never the rules, and is the same on either byte order. */
#ifndef TT_CHAIN_HASH_H
#define TT_CHAIN_HASH_H

#include "sim/chain/level.h"

uint64_t tt_level_hash(tt_level *level);

#endif
