/* Sends the units of a wave from each point of their route to the next. */
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

static void head_for(tt_entity unit, const tt_role *role, int point)
{
    tt_set(unit, TT_LEG, 2 + point);
    tt_assign(unit, &(tt_task){role->fights ? TT_ORDER_ATTACK_MOVE : TT_ORDER_TRAVEL, role->route[point],
                               tt_get_vec(unit, TT_PLACE_X), .crowd_radius = role->crowd_radius});
}

/* One that has been walled off from the way out does not vanish. It tries again now and then. */
static void leave_at_end(tt_entity unit, const tt_role *role)
{
    const tt_level *level = unit.level;
    int last = role->route_length - 1;
    int32_t slack = tt_length(tt_get_vec(unit, TT_PLACE_X)) + role->crowd_radius +
                    2 * tt_entity_type(unit)->radius + TT_TILE;
    if (tt_entity_is_within(unit, tt_ground_confine(tt_level_ground(level), role->route[last], 0), slack))
        tt_set(unit, TT_LEAVES_AT, level->tick);
    else if (level->tick % level->game->tick_rate == 0)
        head_for(unit, role, last);
}

/* Whether walls have moved the end of its trip. */
static bool is_cut_short(tt_entity unit)
{
    return !tt_is_same(tt_get_vec(unit, TT_END_X),
                       tt_add(tt_get_vec(unit, TT_GOAL_X), tt_get_vec(unit, TT_PLACE_X)));
}

/* One that was walled off from where it is to stay has the last leg before it again once a building falls. */
static void heed_opening(tt_entity unit, const tt_role *role)
{
    if (role->then == TT_THEN_STAY && tt_get(unit, TT_LEG) > role->route_length && is_cut_short(unit))
        tt_set(unit, TT_LEG, role->route_length);
}

static void go_on(tt_entity unit, const tt_role *role)
{
    int point = tt_get(unit, TT_LEG) - 1;
    if (point < role->route_length || role->then == TT_THEN_LOOP)
        head_for(unit, role, point % role->route_length);
    else if (role->then == TT_THEN_LEAVE)
        leave_at_end(unit, role);
    else if (!is_cut_short(unit))
        tt_set(unit, TT_LEG, 0);
}

void tt_control_waves(tt_level *level)
{
    TT_EACH_HAVING (unit, level, TT_LEG) {
        if (tt_entity_team(unit)->planner.chart.has_opened)
            heed_opening(unit, tt_entity_role(unit));
        if (tt_get(unit, TT_ORDER) == TT_ORDER_IDLE)
            go_on(unit, tt_entity_role(unit));
    }
}
