/* Applies the tick's pushes, and ends the trip of a unit that has got as near as the crowd lets it. */
#include "sim/control/controllers.h"
#include "sim/control/trip.h"

enum { GIVE_UP_MS = 1500 };

static void count_stall(tt_entity unit, tt_vec push)
{
    tt_vec step = tt_get_vec(unit, TT_STEP_X);
    bool is_stalled = 3 * tt_dot(tt_add(step, push), step) < tt_dot(step, step);
    tt_set(unit, TT_STALLED, tt_max(0, tt_get(unit, TT_STALLED) + (is_stalled ? 1 : -1)));
}

static bool is_as_near_as_it_gets(tt_entity unit, const tt_contact *contact)
{
    tt_vec end = tt_get_vec(unit, TT_END_X);
    int32_t crowd_radius = tt_get(unit, TT_CROWD_RADIUS);
    bool has_given_up = tt_get(unit, TT_STALLED) >= tt_level_ticks_in(unit.level, GIVE_UP_MS);
    if (contact->meets_settled_groupmate)
        return has_given_up || tt_entity_is_within(unit, end, crowd_radius);
    return has_given_up && contact->obstacle_radius > 0 &&
           tt_entity_is_within(unit, end, crowd_radius + 2 * contact->obstacle_radius + TT_TILE);
}

static void jostle(tt_entity unit, const tt_contact *contact)
{
    int32_t most = tt_entity_type(unit)->radius;
    if (tt_is_walking(unit))
        most = tt_max(most, tt_extent(tt_get_vec(unit, TT_STEP_X)));
    int32_t extent = tt_extent(contact->push);
    tt_vec push = extent > most ? tt_scale(contact->push, most, extent) : contact->push;
    tt_displace(unit, push);
    if (!tt_is_walking(unit))
        return;
    tt_hinder(unit);
    count_stall(unit, push);
    if (!tt_get(unit, TT_CHASING) && is_as_near_as_it_gets(unit, contact))
        tt_arrive(unit);
}

void tt_control_crowding(tt_level *level)
{
    const tt_contact *contacts = level->contacts.items;
    for (int32_t slot = 0, count = level->entities.count; slot < count; slot++)
        if (contacts[slot].is_touched)
            jostle((tt_entity){level, slot}, &contacts[slot]);
}
