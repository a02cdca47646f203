#include "server/bots/pilot/advice.h"

#include <string.h>

static int ship_row(const tt_radar *radar)
{
    return ttp_scene_find(radar->scene, radar->ship.handle);
}

const tt_blip *tt_advised_goal(const tt_radar *radar)
{
    int32_t handle = ttp_scene_number(radar->scene, TTP_ENTITIES, ship_row(radar), "bot_goal");
    for (int i = 0; handle && i < radar->bodies.count; i++)
        if (radar->bodies.items[i].handle == handle)
            return &radar->bodies.items[i];
    return NULL;
}

static bool is_ready(const tt_radar *radar, const ttp_own_command *command)
{
    const ttp_scene *scene = radar->scene;
    bool is_ships = command->units.count > 0;
    return !command->ready_at ||
           radar->tick >= ttp_scene_number(scene, is_ships ? TTP_ENTITIES : TTP_TEAMS,
                                           is_ships ? ship_row(radar) : scene->team, command->ready_at);
}

static ttp_value point_value(tt_vec v)
{
    return (ttp_value){TTP_A_POINT, .point = {v.x, v.y, true}};
}

/* A direction is the way that the ship moves, and a point or an entity is its goal. */
static ttp_value value_for(const tt_radar *radar, const ttp_argument_form *form)
{
    const tt_blip *goal = tt_advised_goal(radar);
    if (strcmp(form->type, "direction") == 0 && !tt_is_zero(radar->ship.velocity))
        return point_value(tt_with_length(radar->ship.velocity, radar->scene->game->scale));
    if (strcmp(form->type, "point") == 0 && goal)
        return point_value(tt_add(goal->at, radar->corner));
    if (strcmp(form->type, "entity") == 0 && goal)
        return (ttp_value){TTP_A_NUMBER, .number = goal->handle};
    return (ttp_value){.kind = TTP_NO_VALUE};
}

static bool find_arguments(const tt_radar *radar, const ttp_own_command *command,
                           tt_advised_arguments *arguments)
{
    arguments->count = 0;
    for (int i = 0; i < command->args.count; i++) {
        const ttp_argument_form *form = &command->args.items[i];
        ttp_argument argument = {form->name, value_for(radar, form)};
        if (argument.value.kind != TTP_NO_VALUE)
            TT_APPEND(*arguments, argument);
        else if (!form->optional)
            return false;
    }
    return true;
}

const ttp_own_command *tt_advised_command(const tt_radar *radar, tt_advised_arguments *arguments)
{
    const char *name = ttp_scene_name(radar->scene, TTP_ENTITIES, ship_row(radar), "bot_command");
    const ttp_own_command *command = ttp_briefing_command(radar->scene->game, name);
    return command && is_ready(radar, command) && find_arguments(radar, command, arguments) ? command : NULL;
}
