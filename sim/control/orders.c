/* Carries out attack orders: a unit stands to fire, chases its target, or goes on to its goal. */
#include "sim/control/controllers.h"
#include "sim/control/trip.h"

enum { CHASE_PERIOD_MS = 400 };

static void stand_and_fight(tt_entity unit)
{
    tt_halt(unit);
    tt_set(unit, TT_CHASING, true);
}

/* A chase keeps its course until the quarry has moved some way, which saves searches and bytes. */
static void chase(tt_entity unit, tt_vec point)
{
    if (tt_get(unit, TT_CHASING) && !tt_is_standing(unit) &&
        tt_is_within(tt_get_vec(unit, TT_END_X), point, TT_TILE / 2))
        return;
    tt_set_out(unit, point);
    tt_set(unit, TT_CHASING, true);
}

/* Well inside the weapon's range, on the line to a target that is out of range. */
static tt_vec firing_point(tt_entity unit, tt_entity target)
{
    tt_vec back = tt_subtract(tt_entity_position(unit), tt_entity_position(target));
    int32_t distance = tt_entity_type(unit)->weapon->range * 3 / 4;
    return tt_add(tt_entity_position(target), tt_scale(back, distance, tt_length(back)));
}

/* A marching unit is not lured round walls: it leaves its way only for a target in a straight line. */
static void approach_on_march(tt_entity unit, tt_entity target)
{
    tt_vec point = firing_point(unit, target);
    if (tt_ground_is_clear(tt_level_ground(unit.level), tt_entity_position(unit), point,
                           tt_entity_type(unit)->radius))
        chase(unit, point);
    else
        tt_resume_march(unit);
}

static void carry_out(tt_entity unit, tt_order order, bool is_time_to_steer)
{
    tt_entity target = tt_entity_target(unit);
    if (!tt_entity_exists(target)) {
        if (order == TT_ORDER_ATTACK)
            tt_become_idle(unit);
    } else if (tt_entity_has_in_range(unit, target)) {
        stand_and_fight(unit);
    } else if ((is_time_to_steer && !tt_is_queuing(unit)) || tt_is_standing(unit)) {
        if (order == TT_ORDER_ATTACK_MOVE)
            approach_on_march(unit, target);
        else if (tt_entity_type(unit)->speed > 0)
            chase(unit, tt_entity_position(target));
        else
            tt_become_idle(unit);
    }
}

void tt_control_orders(tt_level *level)
{
    bool is_time_to_steer = level->tick % tt_level_ticks_in(level, CHASE_PERIOD_MS) == 0;
    const int32_t *orders = level->entities.columns[TT_ORDER];
    for (int32_t slot = 0, count = level->entities.count; slot < count; slot++)
        if (orders[slot] == TT_ORDER_ATTACK || orders[slot] == TT_ORDER_ATTACK_MOVE)
            carry_out((tt_entity){level, slot}, orders[slot], is_time_to_steer);
}
