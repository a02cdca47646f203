/* A match is a stack of stages. Only the top one runs, so whatever lies below it is suspended. */
#ifndef TT_STAGE_STAGE_H
#define TT_STAGE_STAGE_H

#include "sim/chain/level.h"

typedef struct {
    const char *kind;
    void (*run)(tt_level *level);
    bool sets_up; /* it also runs as the stage opens */
} tt_controller;

typedef struct {
    const tt_controller *controllers;
    int controller_count;
    tt_stage_kind next; /* what takes its place when it ends, or TT_STAGE_PLAY for nothing */
} tt_stage;

const tt_stage *tt_stage_of(tt_stage_kind kind);

/* NULL when the stage has no controller of that kind. */
const tt_controller *tt_stage_controller(const tt_stage *stage, const char *kind);

/* Opens play on a level that was just reset, and on top of it what comes first. */
void tt_stages_open(tt_level *level);

/* Runs the top stage for one step, and then opens and closes stages as that calls for. */
void tt_stages_run(tt_level *level);

/* Whether the level is decided, and all that follows that has been shown. */
static inline bool tt_stages_are_done(const tt_level *level)
{
    return tt_level_is_decided(level) && level->mode.depth <= 1;
}

#endif
