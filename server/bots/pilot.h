/* The part of a bot that steers and fires its seat's own unit. */
#ifndef TT_BOTS_PILOT_H
#define TT_BOTS_PILOT_H

#include "server/bots/bot.h"

typedef struct tt_pilot tt_pilot;

tt_pilot *tt_pilot_create(const tt_bot_kind *kind, int32_t seat, uint64_t seed);
void tt_pilot_free(tt_pilot *pilot);

/* For each step of play. The commands last until the next call. */
tt_bot_commands tt_pilot_think(tt_pilot *pilot, const ttp_scene *scene);

#endif
