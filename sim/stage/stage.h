/* A match is a stack of stages. Only the top one runs, so whatever lies below it is suspended. */
#ifndef TT_STAGE_STAGE_H
#define TT_STAGE_STAGE_H

#include "sim/chain/level.h"

enum { TT_MAX_STAGE_DEPTH = 4 };

typedef struct {
    const char *kind;
    void (*run)(tt_level *level);
    bool sets_up; /* it also runs as the stage opens */
} tt_controller;

typedef struct {
    tt_stage_kind kind;
    bool counts_ticks;
    const tt_controller *controllers;
    int controller_count;
} tt_stage;

typedef struct {
    const tt_stage *items[TT_MAX_STAGE_DEPTH];
    int count;
} tt_stage_stack;

const tt_stage *tt_play_stage(void);

/* NULL when the stage has no controller of that kind. */
const tt_controller *tt_stage_controller(const tt_stage *stage, const char *kind);

void tt_stages_push(tt_stage_stack *stack, const tt_stage *stage, tt_level *level);
void tt_stages_pop(tt_stage_stack *stack);

/* Runs the top stage for one step. */
void tt_stages_run(const tt_stage_stack *stack, tt_level *level);

static inline tt_stage_kind tt_stages_top_kind(const tt_stage_stack *stack)
{
    return stack->count > 0 ? stack->items[stack->count - 1]->kind : TT_STAGE_OVER;
}

#endif
