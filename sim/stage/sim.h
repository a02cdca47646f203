/* A running simulation: the game's levels in sequence, each played through the stage stack.
 * A step is one advance of it. A tick is a step of play within one level run. */
#ifndef TT_STAGE_SIM_H
#define TT_STAGE_SIM_H

#include "sim/base/error.h"
#include "sim/stage/sequence.h"
#include "sim/stage/stage.h"

/* With the game and the commands, this is all that a match depends on. */
typedef struct {
    uint64_t seed;
    int level;           /* an index, or TT_ALL_LEVELS */
    bool is_played_once; /* whatever the game says of looping */
    int32_t seats[TT_MAX_TEAMS];
    const tt_parameter
        *parameters[TT_MAX_TEAMS][TT_MAX_SEATS]; /* maps, or NULL. They must outlive the match. */
    tt_cpu_clock *cpu_ms;                        /* or NULL */
    tt_embedder *embedder;                       /* or NULL */
} tt_setup;

/* How a level run stands, or how it ended. */
typedef struct {
    const tt_level_rules *rules;
    tt_result result;
    bool is_retried;
    int32_t scores[TT_MAX_TEAMS];
    int32_t ticks;
    int64_t unit_ticks; /* entities, summed over its ticks */
    uint64_t hash;
} tt_level_run;

typedef struct {
    const tt_game *game;
    uint64_t seed;
    tt_sequence sequence;
    int32_t step;
    int32_t ticks; /* of all its level runs */
    tt_level level;
    tt_level_run run; /* the present one */
} tt_sim;

/* For a setup that gives a team more seats than it can have. Returns false. */
bool tt_refuse_seat(const tt_team_rules *team, tt_error *error);

/* The simulation then stands at step 0, which is tick 0 of its first level. The game must outlive it. */
tt_sim *tt_sim_create(const tt_game *game, const tt_setup *setup);
void tt_sim_free(tt_sim *sim);

/* Advances one step and sets each command's verdict. Once the match is over it only refuses them. */
void tt_sim_step(tt_sim *sim, tt_command *commands, int command_count);

static inline bool tt_sim_is_over(const tt_sim *sim)
{
    return sim->level.mode.depth == 0;
}

/* Whether its last level is decided, though it may still show the outro and the scores. */
static inline bool tt_sim_is_decided(const tt_sim *sim)
{
    return tt_sequence_has_ended(&sim->sequence);
}

static inline bool tt_sim_is_about_to_tick(const tt_sim *sim)
{
    return tt_mode_stage(&sim->level.mode) == TT_STAGE_PLAY && !tt_level_is_decided(&sim->level);
}

static inline uint64_t tt_sim_hash(const tt_sim *sim)
{
    return sim->run.hash;
}

/* Raised by every change of behaviour. */
enum { TT_SIMULATION_VERSION = 6 };

#endif
