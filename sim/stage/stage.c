#include "sim/stage/stage.h"

#include "sim/control/controllers.h"

#include <assert.h>

/* A tick of play. Everything has moved before anyone looks, and everyone has fired before anyone dies. */
static const tt_controller play_controllers[] = {
    {"roster", tt_control_roster, .sets_up = true}, {"eviction", tt_control_eviction, .sets_up = true},
    {"commands", .run = tt_control_commands},       {"orders", .run = tt_control_orders},
    {"navigation", .run = tt_control_navigation},   {"movement", .run = tt_control_movement},
    {"separation", .run = tt_control_separation},   {"crowding", .run = tt_control_crowding},
    {"vision", tt_control_vision, .sets_up = true}, {"targeting", .run = tt_control_targeting},
    {"projectiles", .run = tt_control_projectiles}, {"weapons", .run = tt_control_weapons},
    {"damage", .run = tt_control_damage},           {"survey", tt_control_survey, .sets_up = true},
    {"victory", .run = tt_control_victory},
};

static const tt_stage play = {TT_STAGE_PLAY, .counts_ticks = true, play_controllers,
                              TT_COUNT_OF(play_controllers)};

const tt_stage *tt_play_stage(void)
{
    return &play;
}

const tt_controller *tt_stage_controller(const tt_stage *stage, const char *kind)
{
    int index = tt_names_find(TT_NAMES(stage->controllers, stage->controller_count), kind);
    return index == TT_NOT_FOUND ? NULL : &stage->controllers[index];
}

void tt_stages_push(tt_stage_stack *stack, const tt_stage *stage, tt_level *level)
{
    assert(stack->count < TT_MAX_STAGE_DEPTH);
    stack->items[stack->count++] = stage;
    for (int i = 0; i < stage->controller_count; i++)
        if (stage->controllers[i].sets_up)
            stage->controllers[i].run(level);
}

void tt_stages_pop(tt_stage_stack *stack)
{
    assert(stack->count > 0);
    stack->count--;
}

void tt_stages_run(const tt_stage_stack *stack, tt_level *level)
{
    const tt_stage *top = stack->items[stack->count - 1];
    level->tick += top->counts_ticks;
    for (int i = 0; i < top->controller_count; i++)
        top->controllers[i].run(level);
}
