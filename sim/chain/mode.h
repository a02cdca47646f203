/* The game mode: which stages a level run is in, and how it has been decided. */
#ifndef TT_CHAIN_MODE_H
#define TT_CHAIN_MODE_H

#include "sim/chain/fields.h"

typedef struct tt_level tt_level;

enum { TT_MAX_STAGE_DEPTH = 2 };

typedef struct {
    tt_stage_kind kind;
    int32_t steps_left; /* at 0 any stage but play ends */
} tt_open_stage;

typedef struct {
    tt_outcome outcome;
    tt_reason reason;
    tt_team_set winners;
} tt_result;

typedef struct {
    tt_level *level;
    tt_open_stage stages[TT_MAX_STAGE_DEPTH]; /* from the bottom */
    int depth;                                /* 0 once the match is over */
    tt_team_set paused_by;                    /* from the command on, which is before the stage opens */
    tt_team_set fallen;                       /* the teams that were out before this tick */
    tt_result result;

    /* What the game's own rules have said since victory was last checked. */
    tt_result decree;
    tt_team_set defeated_by_decree;
} tt_mode;

static inline tt_open_stage *tt_mode_top(tt_mode *mode)
{
    return &mode->stages[mode->depth - 1];
}

static inline tt_stage_kind tt_mode_stage(const tt_mode *mode)
{
    return mode->depth > 0 ? mode->stages[mode->depth - 1].kind : TT_STAGE_OVER;
}

#endif
