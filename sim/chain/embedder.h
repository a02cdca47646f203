/* The rules of a program that embeds the simulation, as the stages and the commands call them. */
#ifndef TT_CHAIN_EMBEDDER_H
#define TT_CHAIN_EMBEDDER_H

#include "sim/chain/command.h"
#include "sim/chain/mode.h"

typedef struct tt_embedder tt_embedder;

/* Places count the controllers of play: 2i is just before number i, and 2i + 1 just after it. */
struct tt_embedder {
    void (*visit)(tt_embedder *self, tt_level *level, int place); /* in tick 0 too, by those that set up */
    /* In place of the scripts. The units that carry the command out are in `level->numbers`. */
    tt_verdict (*obey)(tt_embedder *self, tt_level *level, tt_command *command);
};

#endif
