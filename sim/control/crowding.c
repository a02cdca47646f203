/* Applies the tick's pushes, and ends the trip of a unit that has got as near as the crowd lets it. */
#include "sim/chain/sieve.h"
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"
#include "sim/control/yielding.h"

enum { STALL_MS = 50, QUEUE_MS = 1000, STALE_MS = 10000, SETTLE_MS = 1500 };

static void count_stall(tt_entity unit, const tt_contact *contact, tt_vec push)
{
    tt_vec step = tt_get_vec(unit, TT_STEP_X);
    bool is_stalled = contact->meets_loiterer || contact->is_squeezing ||
                      3 * tt_dot(tt_add(step, push), step) < tt_dot(step, step);
    tt_set(unit, TT_STALLED, tt_max(0, tt_get(unit, TT_STALLED) + (is_stalled ? 1 : -1)));
}

/* Returns whether that makes one more failure. A stalled unit may still creep on, but this is the sure sign
 * that it does not: walls hold it too, or it goes in circles. */
static bool count_struggle(tt_entity unit)
{
    int32_t struggle = tt_get(unit, TT_STRUGGLE), failures = tt_failures_of(unit);
    if (struggle == 0)
        tt_set_vec(unit, TT_MARK_X, tt_entity_position(unit));
    tt_set(unit, TT_STRUGGLE, (struggle + 1 + tt_entity_type(unit)->speed / TT_FINE) & INT32_MAX / 2);
    if (tt_failures_of(unit) <= failures)
        return false;
    bool is_in_rut = tt_entity_is_within(unit, tt_get_vec(unit, TT_MARK_X), tt_rut_of(unit));
    if (!is_in_rut)
        tt_set(unit, TT_STRUGGLE, 0);
    return is_in_rut;
}

/* A row of unknown length may bar the way. Chance picks how far to go then, since a count of tries would
 * start again at each new notch in the row. */
static int32_t sidestep_of(tt_entity unit, const tt_contact *contact)
{
    int32_t widths = contact->bars > 1 ? 1 + (int32_t)(tt_scramble(unit.level->tick) % 3) : 1;
    return 3 * widths * (tt_entity_type(unit)->radius + contact->obstacle_radius);
}

/* Sliding has not got it past something that does not give way, so it steps out to one side, and the next
 * time to the other. */
static void step_aside(tt_entity unit, const tt_contact *contact)
{
    const tt_unit_type *type = tt_entity_type(unit);
    const tt_ground *known = tt_planner_ground(&tt_entity_team(unit)->planner);
    tt_vec from = tt_entity_position(unit), ahead = tt_get_vec(unit, TT_STEP_X);
    int32_t side = tt_failures_of(unit) % 2 ? 2 : -2;
    tt_vec way = {-side * ahead.y - ahead.x, side * ahead.x - ahead.y};
    way = tt_scale(way, sidestep_of(unit, contact), tt_length(way));
    if (type->body == TT_ON_GROUND && !tt_ground_is_clear(known, from, tt_add(from, way), type->radius))
        return;
    tt_set_vec(unit, TT_WAYPOINT_X, tt_ground_confine(known, tt_add(from, way), type->radius));
    tt_set(unit, TT_GAIT, tt_get(unit, TT_GAIT) & ~TT_NEEDS_WAYPOINT);
    tt_set(unit, TT_STRIDE, 0);
    tt_set(unit, TT_HINDERED, 0);
}

static bool has_gap_to_pass(tt_entity unit, tt_vec end)
{
    const tt_unit_type *type = tt_entity_type(unit);
    const tt_ground *ground = tt_planner_ground(&tt_entity_team(unit)->planner);
    int32_t width = type->radius + TT_ELBOW_ROOM;
    return type->body == TT_ON_GROUND && tt_ground_fits(ground, end, width) &&
           !tt_ground_is_clear(ground, tt_entity_position(unit), end, width);
}

/* How far from its end a unit is content to stop. Among its own, that grows as it struggles, unless it has
 * a place of its own. A group that walls have cut into needs more room than one that gathers in the open. */
static int32_t slack_of(tt_entity unit, const tt_contact *contact, int32_t width)
{
    int32_t stalled = tt_get(unit, TT_STALLED), patience = tt_level_ticks_in(unit.level, SETTLE_MS);
    int32_t crowd = tt_get(unit, TT_CROWD_RADIUS);
    if (!contact->meets_settled_groupmate)
        return stalled >= patience ? 2 * width + crowd / 2 : 0;
    if (tt_has_own_place(unit))
        return 0;
    int32_t room = (int32_t)((int64_t)crowd * tt_min(stalled, patience) / patience);
    bool is_gathering = tt_is_zero(tt_get_vec(unit, TT_PLACE_X));
    return width + (is_gathering ? room / 2 : room);
}

/* It never stops outside the crowd or before a gap, where it would block those behind it. */
static bool is_near_enough_to_goal(tt_entity unit, const tt_contact *contact, tt_vec end)
{
    if (contact->obstacle_radius == 0 || !tt_is_same(tt_get_vec(unit, TT_WAYPOINT_X), end))
        return false;
    int32_t width = tt_entity_type(unit)->radius + contact->obstacle_radius;
    if (contact->meets_settled_groupmate && tt_entity_is_within(unit, end, width))
        return true;
    return tt_entity_is_within(unit, end, slack_of(unit, contact, width)) && !has_gap_to_pass(unit, end);
}

static bool is_as_near_as_it_gets(tt_entity unit, const tt_contact *contact, bool has_failed_again)
{
    tt_vec end = tt_get_vec(unit, TT_END_X);
    if (has_failed_again && tt_entity_is_within(unit, end, tt_rut_of(unit) + 2 * contact->obstacle_radius))
        return true;
    if (tt_get(unit, TT_CHASING))
        return contact->meets_settled_groupmate && !tt_is_marching(unit);
    return is_near_enough_to_goal(unit, contact, end);
}

/* Behind a line that is fighting, pushing gains nothing. Word of the fight passes down the queue and grows
 * stale, so that units never wait for each other in a circle. */
static bool should_queue(tt_entity unit, const tt_contact *contact)
{
    return contact->fight_ahead_at > 0 &&
           contact->fight_ahead_at > unit.level->tick - tt_level_ticks_in(unit.level, STALE_MS) &&
           !tt_presses_on(unit) && tt_get(unit, TT_STALLED) >= tt_level_ticks_in(unit.level, STALL_MS);
}

static void jostle(tt_entity unit, const tt_contact *contact)
{
    tt_vec push = tt_give_way(unit, contact);
    if (!tt_is_walking(unit) || tt_is_queuing(unit))
        return;
    tt_hinder(unit);
    count_stall(unit, contact, push);
    bool has_failed_again = count_struggle(unit);
    if (is_as_near_as_it_gets(unit, contact, has_failed_again)) {
        tt_arrive(unit);
    } else if (has_failed_again && contact->meets_stranger) {
        step_aside(unit, contact);
    } else if (should_queue(unit, contact)) {
        tt_set(unit, TT_HELD_UP_AT, contact->fight_ahead_at);
        tt_set(unit, TT_HINDERED, 0);
        tt_set_vec(unit, TT_STEP_X, (tt_vec){0});
        tt_set(unit, TT_STRIDE, tt_level_ticks_in(unit.level, QUEUE_MS));
    }
}

/* Those that nothing touches get over their stall, unless they queue, and stop swaying on the beat. */
TT_WIDE static void relax(const tt_level *level, int32_t *restrict stalled, int32_t *restrict sway_xs,
                          int32_t *restrict sway_ys)
{
    const int32_t *touched = level->touched.items, *gaits = level->entities.columns[TT_GAIT];
    const int32_t *xs = level->entities.columns[TT_STEP_X], *ys = level->entities.columns[TT_STEP_Y];
    int count = level->sorted_count;
    for (int slot = 0; slot < count; slot++) {
        int32_t queues = tt_mask_of_walking(gaits[slot]) & tt_mask((xs[slot] | ys[slot]) == 0);
        stalled[slot] = tt_max(0, stalled[slot] - ((touched[slot] | queues) == 0));
    }
    for (int slot = 0; level->is_on_beat && slot < count; slot++) {
        sway_xs[slot] *= touched[slot];
        sway_ys[slot] *= touched[slot];
    }
}

void tt_control_crowding(tt_level *level)
{
    int32_t *const *columns = level->entities.columns;
    relax(level, columns[TT_STALLED], columns[TT_SWAY_X], columns[TT_SWAY_Y]);
    TT_EACH_MARKED (unit, level, tt_level_elders(level), level->touched.items, TT_ANY_BIT) {
        jostle(unit, &level->contacts.items[unit.slot]);
        level->contacts.items[unit.slot] = (tt_contact){0};
        level->touched.items[unit.slot] = false;
    }
}
