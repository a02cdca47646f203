/* Lua rules, as the rest of the simulation sees them. Each level run has a Lua state of its own, and a level
 * without scripts has none. */
#ifndef TT_SCRIPT_SCRIPT_H
#define TT_SCRIPT_SCRIPT_H

#include "sim/chain/entity.h"

/* A unit of fuel is one Lua instruction, or as much work in a built-in function. */
enum {
    TT_FUEL_OF_A_TICK = 1000000,
    TT_FUEL_TO_START = 10000000,
    TT_FUEL_FOR_AN_ENTITY = 1000,  /* in place of either, where that comes to more */
    TT_FUEL_OF_A_COMMAND = 100000, /* and of a seat's commands in one tick */
    TT_TIMERS_OF_A_SEAT = 2000,
    TT_SCRIPT_MEMORY_MIB = 8,
    TT_LONGEST_STRING = 4096,
    TT_DEEPEST_CALL = 1000,
    TT_STALL_MS = 5000,
};

/* Before the level run's first spawn. The scripts start in its tick 0. */
void tt_script_open(tt_level *level);
void tt_script_close(tt_level *level);

/* Its place among the teams by this tick's lots, from 0. */
int32_t tt_script_turn_of(const tt_team *team);

/* Hands one of the game's own commands to its hook. The units that carry it out are in `level->numbers`. */
tt_verdict tt_script_obey(tt_level *level, tt_command *command);

/* Once the level is decided. */
void tt_script_tell_result(tt_level *level);

/* The names that scripts have for what is built in. */
tt_names tt_script_members(tt_holder holder);

#endif
