/* A running simulation: the game's levels in sequence, each played through the stage stack.
 * A step is one advance of it. A tick is a step of play within one level run. */
#ifndef TT_STAGE_SIM_H
#define TT_STAGE_SIM_H

#include "sim/stage/stage.h"

enum { TT_ALL_LEVELS = -1 };

/* How a level run stands, or how it ended. */
typedef struct {
    const tt_level_rules *rules;
    tt_result result;
    int32_t ticks;
    int64_t unit_ticks; /* entities, summed over its ticks */
    uint64_t hash;
} tt_level_run;

typedef struct {
    const tt_game *game;
    uint64_t seed;
    int next_level, end_level;
    int32_t step;
    tt_stage_stack stages;
    tt_level level;
    TT_LIST(tt_level_run) runs; /* the last is the present one */
} tt_sim;

/* Plays one level by its index, or TT_ALL_LEVELS. The simulation then stands at step 0, which is tick 0
 * of its first level. The game must outlive it. */
tt_sim *tt_sim_create(const tt_game *game, uint64_t seed, int level);
void tt_sim_free(tt_sim *sim);

/* Advances one step and sets each command's verdict. Once the match is over it only refuses them. */
void tt_sim_step(tt_sim *sim, tt_command *commands, int command_count);

static inline bool tt_sim_is_over(const tt_sim *sim)
{
    return sim->stages.count == 0;
}

static inline tt_level_run *tt_sim_run(const tt_sim *sim)
{
    return &sim->runs.items[sim->runs.count - 1];
}

static inline uint64_t tt_sim_hash(const tt_sim *sim)
{
    return tt_sim_run(sim)->hash;
}

/* Raised by every change of behaviour. */
enum { TT_SIMULATION_VERSION = 1 };

#endif
