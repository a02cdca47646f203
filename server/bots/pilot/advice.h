/* What a game's scripts tell a pilot, in fields of its unit. docs/raid.md has the convention. */
#ifndef TT_BOTS_PILOT_ADVICE_H
#define TT_BOTS_PILOT_ADVICE_H

#include "server/bots/pilot/radar.h"

typedef TT_LIST(ttp_argument) tt_advised_arguments;

/* The entity in the ship's `bot_goal`, or NULL. */
const tt_blip *tt_advised_goal(const tt_radar *radar);

/* The command in its `bot_command`, if that is ready and the pilot has all its arguments; else NULL. */
const ttp_own_command *tt_advised_command(const tt_radar *radar, tt_advised_arguments *arguments);

#endif
