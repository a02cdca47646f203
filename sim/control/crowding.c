/* Applies the tick's pushes, and ends the trip of a unit that has got as near as the crowd lets it. */
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

enum { TICKS_TO_QUEUE = 3, QUEUE_MS = 1000, SETTLE_MS = 1500, GIVE_UP_MS = 10000 };

static void count_stall(tt_entity unit, const tt_contact *contact, tt_vec push)
{
    tt_vec step = tt_get_vec(unit, TT_STEP_X);
    bool is_stalled = contact->meets_loiterer || contact->is_squeezing ||
                      3 * tt_dot(tt_add(step, push), step) < tt_dot(step, step);
    tt_set(unit, TT_STALLED, tt_max(0, tt_get(unit, TT_STALLED) + (is_stalled ? 1 : -1)));
}

/* The longer a unit has struggled, the further from its place it is content to stop. */
static bool is_as_near_as_it_gets(tt_entity unit, const tt_contact *contact)
{
    tt_vec end = tt_get_vec(unit, TT_END_X);
    int32_t stalled = tt_get(unit, TT_STALLED), patience = tt_level_ticks_in(unit.level, SETTLE_MS);
    if (contact->meets_settled_groupmate && stalled >= tt_level_ticks_in(unit.level, GIVE_UP_MS))
        return true;
    if (contact->obstacle_radius == 0 || !tt_is_same(tt_get_vec(unit, TT_WAYPOINT_X), end))
        return false;
    int32_t width = 2 * (tt_entity_type(unit)->radius + contact->obstacle_radius);
    if (!contact->meets_settled_groupmate)
        return stalled >= patience && tt_entity_is_within(unit, end, width + tt_get(unit, TT_CROWD_RADIUS));
    int64_t slack = (int64_t)tt_get(unit, TT_CROWD_RADIUS) * tt_min(stalled, 2 * patience) / patience;
    return tt_entity_is_within(unit, end, width + (int32_t)slack);
}

/* Behind a line that is fighting, pushing gains nothing. */
static bool should_queue(tt_entity unit, const tt_contact *contact)
{
    return contact->meets_fighter && tt_get(unit, TT_ORDER) != TT_ORDER_MOVE &&
           tt_get(unit, TT_STALLED) >= TICKS_TO_QUEUE;
}

static void jostle(tt_entity unit, const tt_contact *contact)
{
    int32_t most = tt_entity_type(unit)->radius;
    if (tt_is_walking(unit))
        most = tt_max(most, tt_extent(tt_get_vec(unit, TT_STEP_X)));
    int32_t extent = tt_extent(contact->push);
    tt_vec push = extent > most ? tt_scale(contact->push, most, extent) : contact->push;
    tt_displace(unit, push);
    if (!tt_is_walking(unit) || tt_is_queuing(unit))
        return;
    tt_hinder(unit);
    count_stall(unit, contact, push);
    if (!tt_get(unit, TT_CHASING) && is_as_near_as_it_gets(unit, contact)) {
        tt_arrive(unit);
    } else if (should_queue(unit, contact)) {
        tt_set(unit, TT_HINDERED, 0);
        tt_set_vec(unit, TT_STEP_X, (tt_vec){0});
        tt_set(unit, TT_STRIDE, tt_level_ticks_in(unit.level, QUEUE_MS));
    }
}

void tt_control_crowding(tt_level *level)
{
    const tt_contact *contacts = level->contacts.items;
    int32_t *stalled = level->entities.columns[TT_STALLED];
    for (int32_t slot = 0, count = level->entities.count; slot < count; slot++) {
        if (contacts[slot].is_touched)
            jostle((tt_entity){level, slot}, &contacts[slot]);
        else if (stalled[slot] > 0 && !tt_is_queuing((tt_entity){level, slot}))
            stalled[slot]--;
    }
}
