/* Sends idle wanderers on short strolls round their haunts. */
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

enum { MEAN_REST_S = 3 };

static void stroll_now_and_then(tt_entity unit)
{
    const tt_level *level = unit.level;
    tt_random luck = tt_level_luck_at(level, tt_entity_position(unit));
    if (tt_random_below(&luck, MEAN_REST_S * level->game->tick_rate) > 0)
        return;
    const tt_unit_type *type = tt_entity_type(unit);
    tt_vec way;
    do {
        way.x = tt_random_below(&luck, 2 * type->wander + 1) - type->wander;
        way.y = tt_random_below(&luck, 2 * type->wander + 1) - type->wander;
    } while (!tt_is_within(way, (tt_vec){0}, type->wander));
    tt_vec goal =
        tt_ground_confine(tt_level_ground(level), tt_add(tt_get_vec(unit, TT_HAUNT_X), way), type->radius);
    tt_assign(unit, &(tt_task){TT_ORDER_TRAVEL, goal, .crowd_radius = 2 * type->radius});
}

void tt_control_wandering(tt_level *level)
{
    TT_EACH_TEAM (team, level)
        TT_EACH_WITH (unit, team, TT_WANDERS)
            if (tt_get(unit, TT_ORDER) == TT_ORDER_IDLE && !tt_get(unit, TT_TARGET) && !tt_get(unit, TT_LEG))
                stroll_now_and_then(unit);
}
