/* The game's logic. Each controller has one file, and stage/stage.c holds the order in which they run. */
#ifndef TT_CONTROL_CONTROLLERS_H
#define TT_CONTROL_CONTROLLERS_H

#include "sim/chain/level.h"

void tt_control_roster(tt_level *level);
void tt_control_eviction(tt_level *level);
void tt_control_commands(tt_level *level);
void tt_control_orders(tt_level *level);
void tt_control_navigation(tt_level *level);
void tt_control_movement(tt_level *level);
void tt_control_separation(tt_level *level);
void tt_control_crowding(tt_level *level);
void tt_control_vision(tt_level *level);
void tt_control_targeting(tt_level *level);
void tt_control_projectiles(tt_level *level);
void tt_control_weapons(tt_level *level);
void tt_control_damage(tt_level *level);
void tt_control_survey(tt_level *level);
void tt_control_victory(tt_level *level);

#endif
