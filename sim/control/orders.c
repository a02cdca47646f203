/* Carries out the orders that concern another entity: a unit stands to fire, chases, or follows. */
#include "sim/chain/sieve.h"
#include "sim/control/aim.h"
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

enum { CHASE_PERIOD_MS = 500 };

static void stand_by(tt_entity unit)
{
    tt_halt(unit);
    tt_set(unit, TT_CHASING, TT_STANDING_BY);
}

/* Until the quarry has moved some way, a chaser keeps its course, or stays where its trip has ended. */
static void chase(tt_entity unit, tt_vec point)
{
    bool is_on_course =
        tt_get(unit, TT_CHASING) == TT_PURSUING && !(tt_is_marching(unit) && tt_is_standing(unit));
    if (is_on_course && tt_is_within(tt_get_vec(unit, TT_QUARRY_X), point, TT_TILE / 2))
        return;
    tt_set_out(unit, point);
    tt_set(unit, TT_CHASING, TT_PURSUING);
    tt_set_vec(unit, TT_QUARRY_X, point);
}

/* How near the unit's centre can come to the point that its range is measured to. */
static int32_t closest_approach(tt_entity unit, tt_entity target)
{
    const tt_unit_type *own = tt_entity_type(unit), *other = tt_entity_type(target);
    if (other->body == TT_BUILDING && own->body == TT_ON_GROUND)
        return own->radius * 3 / 2; /* at a corner too */
    return own->layer == other->layer && own->layer != TT_NO_LAYER ? own->radius + other->radius - 1 : 0;
}

/* A distance that is well within range, or else as near as the target's body allows. */
static int32_t firing_distance(tt_entity unit, tt_entity target)
{
    const tt_weapon *weapon = tt_entity_type(unit)->weapon;
    return tt_max(weapon->range - (weapon->range - weapon->min_range + 3) / 4,
                  closest_approach(unit, target));
}

static tt_vec place_at_distance(tt_entity unit, tt_entity target, int32_t distance)
{
    tt_vec from = tt_entity_position(unit), aim = tt_entity_point_from(target, from);
    tt_vec back =
        tt_is_same(from, aim) ? tt_subtract(tt_level_middle(unit.level), aim) : tt_subtract(from, aim);
    return tt_add(aim, tt_scale(back, distance, tt_max(tt_length(back), 1)));
}

/* A marching unit is not lured round walls: it leaves its way only for a place in a straight line. */
static void approach_on_march(tt_entity unit, tt_entity target)
{
    const tt_unit_type *type = tt_entity_type(unit);
    const tt_ground *known = tt_planner_ground(&tt_entity_team(unit)->planner);
    int32_t distance = firing_distance(unit, target);
    tt_vec point = place_at_distance(unit, target, distance);
    if (distance < type->weapon->range &&
        (type->body == TT_IN_AIR || tt_ground_is_clear(known, tt_entity_position(unit), point, type->radius)))
        chase(unit, point);
    else
        tt_resume_march(unit);
}

/* Out of range but within it means too near. */
static tt_vec place_to_attack(tt_entity unit, tt_entity target)
{
    const tt_unit_type *type = tt_entity_type(unit);
    if (!tt_entity_is_within(unit, tt_entity_point_from(target, tt_entity_position(unit)),
                             type->weapon->range))
        return tt_entity_position(target);
    return tt_ground_confine(tt_level_ground(unit.level),
                             place_at_distance(unit, target, firing_distance(unit, target)), type->radius);
}

static bool may_steer(tt_entity unit, bool is_time_to_steer)
{
    return (is_time_to_steer && !tt_is_queuing(unit)) || tt_is_standing(unit);
}

static void march(tt_entity unit, bool is_time_to_steer)
{
    tt_entity target = tt_entity_target(unit);
    if (tt_has_in_range(unit, target))
        stand_by(unit);
    else if (may_steer(unit, is_time_to_steer))
        approach_on_march(unit, target);
}

static void attack(tt_entity unit, bool is_time_to_steer)
{
    tt_entity target = tt_entity_target(unit);
    if (tt_entity_exists(target) && tt_has_in_range(unit, target))
        stand_by(unit);
    else if (!tt_entity_exists(target) || tt_entity_type(unit)->speed == 0)
        tt_finish_order(unit);
    else if (may_steer(unit, is_time_to_steer))
        chase(unit, place_to_attack(unit, target));
}

/* A leader that dies and one that goes under the fog are lost alike. */
static void follow(tt_entity unit, bool is_time_to_steer)
{
    tt_entity leader = tt_entity_leader(unit);
    if (!tt_entity_exists(leader) || !tt_entity_is_seen_by(leader, tt_entity_team(unit))) {
        tt_finish_order(unit);
        return;
    }
    const tt_unit_type *type = tt_entity_type(leader);
    int32_t gap =
        tt_max(type->radius, tt_extent(type->footprint) * TT_TILE * 3 / 4) + tt_get(unit, TT_CROWD_RADIUS);
    /* It lets the leader draw a little further off before it starts, so that it does not twitch. */
    if (tt_entity_is_within(unit, tt_entity_position(leader),
                            gap + (tt_is_standing(unit) ? TT_TILE : TT_TILE / 4))) {
        stand_by(unit);
    } else if (may_steer(unit, is_time_to_steer)) {
        tt_set(unit, TT_TARGET, 0);
        chase(unit, tt_entity_position(leader));
    }
}

/* `marks` comes with the sure shots. One that has stopped to take such a shot has nothing to change. */
TT_WIDE static void mark_concerned(const tt_level *level, int32_t *restrict marks)
{
    int32_t *const *columns = level->entities.columns;
    const int32_t *orders = columns[TT_ORDER], *targets = columns[TT_TARGET];
    const int32_t *gaits = columns[TT_GAIT], *chasing = columns[TT_CHASING];
    for (int slot = 0, count = level->sorted_count; slot < count; slot++) {
        int32_t fights =
            tt_mask(orders[slot] == TT_ORDER_ATTACK) | (tt_mask_of_marching(orders[slot]) & targets[slot]);
        int32_t has_stopped = tt_mask(gaits[slot] == TT_STANDING) & tt_mask(chasing[slot] == TT_STANDING_BY);
        marks[slot] = (fights & ~(marks[slot] & has_stopped)) | tt_mask(orders[slot] == TT_ORDER_FOLLOW);
    }
}

void tt_control_orders(tt_level *level)
{
    bool is_time_to_steer = level->tick % tt_level_ticks_in(level, CHASE_PERIOD_MS) == 0;
    mark_concerned(level, tt_mark_sure_shots(level));
    TT_EACH_MARKED (unit, level, tt_level_elders(level), tt_marks_of(level), TT_ANY_BIT) {
        if (tt_get(unit, TT_ORDER) == TT_ORDER_ATTACK)
            attack(unit, is_time_to_steer);
        else if (tt_get(unit, TT_ORDER) == TT_ORDER_FOLLOW)
            follow(unit, is_time_to_steer);
        else
            march(unit, is_time_to_steer);
    }
}
