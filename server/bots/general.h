/* The part of a bot that commands its team's units. It leaves alone those that belong to a seat. */
#ifndef TT_BOTS_GENERAL_H
#define TT_BOTS_GENERAL_H

#include "server/bots/bot.h"

typedef struct tt_general tt_general;

tt_general *tt_general_create(const tt_bot_kind *kind, uint64_t seed);
void tt_general_free(tt_general *general);

/* For each step of play. The commands last until the next call. */
tt_bot_commands tt_general_think(tt_general *general, const ttp_scene *scene);

#endif
