/* The game's logic. Each controller has one file, and stage/stage.c holds the order in which they run. */
#ifndef TT_CONTROL_CONTROLLERS_H
#define TT_CONTROL_CONTROLLERS_H

#include "sim/chain/level.h"

void tt_control_construction(tt_level *level);
void tt_control_production(tt_level *level);
void tt_control_roster(tt_level *level);
void tt_control_eviction(tt_level *level);
void tt_control_commands(tt_level *level);
void tt_control_steering(tt_level *level);
void tt_control_waves(tt_level *level);
void tt_control_wandering(tt_level *level);
void tt_control_orders(tt_level *level);
void tt_control_navigation(tt_level *level);
void tt_control_movement(tt_level *level);
void tt_control_separation(tt_level *level);
void tt_control_crowding(tt_level *level);
void tt_control_confinement(tt_level *level); /* beside steering */
void tt_control_vision(tt_level *level);
void tt_control_targeting(tt_level *level);
void tt_control_triggers(tt_level *level);
void tt_control_projectiles(tt_level *level);
void tt_control_weapons(tt_level *level);
void tt_control_touch(tt_level *level);
void tt_control_damage(tt_level *level);
void tt_control_pickups(tt_level *level);
void tt_control_healing(tt_level *level);
void tt_control_gathering(tt_level *level);
void tt_control_departures(tt_level *level);
void tt_control_survey(tt_level *level);
void tt_control_objectives(tt_level *level);
void tt_control_victory(tt_level *level);

/* These call the hooks of scripts, and are in script/occasions.c. */
void tt_control_spawn_hooks(tt_level *level);
void tt_control_tick_hooks(tt_level *level);
void tt_control_damage_hooks(tt_level *level);
void tt_control_death_hooks(tt_level *level);

/* For the stages in which play stands still. */
void tt_control_countdown(tt_level *level);
void tt_control_readiness(tt_level *level);
void tt_control_resumption(tt_level *level);

#endif
