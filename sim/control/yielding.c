#include "sim/control/yielding.h"

#include "sim/control/trip.h"

enum { REST_BEATS = 48 };

/* In a crowd that is jammed, pushes would go back and forth for ever. So once no walker stirs it, they
 * fade out. A unit that stands counts that time in TT_HINDERED. */
static void count_quiet(tt_entity unit, const tt_contact *contact)
{
    const tt_level *level = unit.level;
    if (contact->meets_walker || tt_get(unit, TT_CHASING) == TT_STANDING_BY)
        tt_set(unit, TT_HINDERED, 0);
    else if (level->is_on_beat)
        tt_set(unit, TT_HINDERED, tt_min(tt_get(unit, TT_HINDERED) + 1, REST_BEATS));
}

static inline tt_vec temper(tt_entity unit, tt_vec push, int32_t most)
{
    int32_t extent = tt_max(tt_extent(push), 1);
    int32_t quiet = tt_is_standing(unit) ? tt_get(unit, TT_HINDERED) : 0;
    if (extent > most)
        push = tt_scale(push, most, extent);
    return quiet < REST_BEATS / 2 ? push : tt_scale(push, REST_BEATS - quiet, REST_BEATS / 2);
}

/* Some of the last sway is kept. A packed crowd then spreads in a few beats, and does not shake. */
static tt_vec next_sway(tt_entity unit, const tt_contact *contact)
{
    int32_t beat = unit.level->beat;
    tt_vec last = tt_get_vec(unit, TT_SWAY_X), room = contact->room;
    return (tt_vec){(3 * last.x * beat + 5 * room.x) / (4 * beat),
                    (3 * last.y * beat + 5 * room.y) / (4 * beat)};
}

/* Its friends cannot press it on into a stranger. */
static bool is_pinned(const tt_contact *contact)
{
    return !tt_is_zero(contact->rebound);
}

/* Between two bodies that bar its way, the slides round each would carry it through. */
static tt_vec step_back(tt_entity unit, tt_vec rebound)
{
    tt_vec step = tt_add(tt_heading_of(unit), tt_get_vec(unit, TT_SWAY_X));
    return tt_subtract(tt_dot(rebound, step) <= 0 ? rebound : (tt_vec){0}, step);
}

/* A long slide round one stranger would end deep in the next. */
static tt_vec slide_off(tt_entity unit, tt_vec rebound, int32_t turn)
{
    tt_vec slide = {-turn * rebound.y, turn * rebound.x};
    return tt_add(rebound, temper(unit, slide, tt_entity_type(unit)->radius / 4));
}

static tt_vec push_of(tt_entity unit, const tt_contact *contact, int32_t most)
{
    if (contact->bars > 1 && contact->has_stepped_in)
        return step_back(unit, temper(unit, contact->rebound, most));
    if (is_pinned(contact))
        return slide_off(unit, temper(unit, contact->rebound, 2 * most), tt_clamp(contact->turn, -1, 1));
    return tt_is_zero(contact->push) ? contact->push : temper(unit, contact->push, most);
}

tt_vec tt_give_way(tt_entity unit, const tt_contact *contact)
{
    int32_t most = tt_entity_type(unit)->radius;
    if (tt_is_walking(unit))
        most = tt_max(most, tt_extent(tt_get_vec(unit, TT_STEP_X)));
    else if (tt_is_standing(unit))
        count_quiet(unit, contact);
    tt_vec push = push_of(unit, contact, most);
    if (!tt_is_zero(push))
        tt_displace(unit, push);
    if (is_pinned(contact))
        tt_set_vec(unit, TT_SWAY_X, (tt_vec){0});
    else if (unit.level->is_on_beat)
        tt_set_vec(unit, TT_SWAY_X, temper(unit, next_sway(unit, contact), most / 2));
    return push;
}
