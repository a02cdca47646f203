/* Works out how overlapping bodies push each other. Pushes are summed before anything moves, so the order
 * of the pairs does not matter. */
#include "sim/control/controllers.h"
#include "sim/control/trip.h"

enum { WHOLE_PUSH = 4 };

typedef struct {
    tt_entity unit;
    tt_vec heading; /* zero when it stands or waits */
    tt_vec away;    /* from the other body */
    bool runs_into_other;
    int32_t share; /* of the push */
} body;

static int32_t radius_of(const tt_unit_type *type)
{
    return type->radius;
}

static inline body body_of(tt_entity unit, tt_vec away)
{
    tt_vec heading = tt_is_walking(unit) ? tt_get_vec(unit, TT_STEP_X) : (tt_vec){0};
    return (body){unit, heading, away, .runs_into_other = tt_dot(heading, away) < 0};
}

static bool are_allies(const body *a, const body *b)
{
    return tt_team_is_ally(tt_entity_team(a->unit), tt_entity_team(b->unit));
}

static inline bool holds_ground(const body *self, const body *other)
{
    if (!tt_is_zero(self->heading))
        return false;
    if (tt_entity_type(self->unit)->speed == 0)
        return true;
    if (tt_get(self->unit, TT_ORDER) == TT_ORDER_HOLD)
        return tt_get(other->unit, TT_ORDER) != TT_ORDER_HOLD;
    /* An idle unit makes way for an ally, but one that has passed must not shove it backwards. */
    return !tt_is_zero(other->heading) &&
           (!other->runs_into_other || tt_is_engaged(self->unit) || !are_allies(self, other));
}

/* Where there is no room to pass, a unit that has long been held up squeezes through an ally. It does not
 * jump a queue, nor push into a firing line that it means to join. */
static inline bool squeezes_past(const body *self, const body *other)
{
    if (tt_is_zero(self->heading) || tt_get(self->unit, TT_STALLED) < self->unit.level->game->tick_rate)
        return false;
    bool is_queue =
        tt_is_zero(other->heading)
            ? tt_is_engaged(other->unit) && tt_get(self->unit, TT_ORDER) != TT_ORDER_MOVE
            : tt_dot(self->heading, other->heading) > 0 && !(self->runs_into_other && other->runs_into_other);
    return !is_queue && are_allies(self, other) && tt_entity_type(other->unit)->speed > 0;
}

/* In a queue the one behind gives way more, so that pressure does not build up towards the front. */
static void share_push(body *a, body *b)
{
    bool a_holds = holds_ground(a, b), b_holds = holds_ground(b, a);
    bool is_queue = !tt_is_zero(a->heading) && !tt_is_zero(b->heading);
    int32_t lean = is_queue ? a->runs_into_other - b->runs_into_other : 0;
    a->share = a_holds ? 0 : b_holds ? WHOLE_PUSH : WHOLE_PUSH / 2 + lean;
    b->share = b_holds ? 0 : WHOLE_PUSH - a->share;
}

/* Which way round each other two bodies turn when they do not go the same way: 1, -1, or 0 for neither. */
static int32_t turn_of(const body *a, const body *b)
{
    if (!(a->runs_into_other || b->runs_into_other) || tt_dot(a->heading, b->heading) > 0)
        return 0;
    return tt_cross(a->away, tt_subtract(a->heading, b->heading)) < 0 ? -1 : 1;
}

static bool is_settled_groupmate(tt_entity unit, tt_entity other)
{
    return tt_entity_is_teammate(unit, other) && tt_get(other, TT_ORDER) == TT_ORDER_IDLE &&
           tt_is_same(tt_get_vec(unit, TT_GOAL_X), tt_get_vec(other, TT_GOAL_X));
}

static int32_t last_fought_at(tt_entity unit)
{
    if (tt_is_walking(unit))
        return tt_get(unit, TT_HELD_UP_AT);
    return tt_get(unit, TT_TARGET) ? unit.level->tick : 0;
}

static inline void feel(const body *self, const body *other, tt_vec push)
{
    tt_contact *contact = &self->unit.level->contacts.items[self->unit.slot];
    contact->push =
        tt_add(contact->push, (tt_vec){push.x * self->share / WHOLE_PUSH, push.y * self->share / WHOLE_PUSH});
    contact->is_touched = true;
    contact->meets_walker |= !tt_is_zero(other->heading);
    if (self->runs_into_other && tt_is_zero(other->heading)) {
        contact->obstacle_radius = tt_max(contact->obstacle_radius, tt_entity_type(other->unit)->radius);
        contact->meets_settled_groupmate |= is_settled_groupmate(self->unit, other->unit);
        contact->fight_ahead_at = tt_max(contact->fight_ahead_at, last_fought_at(other->unit));
        contact->meets_loiterer |= !tt_is_engaged(other->unit);
    }
}

/* Bodies on the very same point part in a direction that follows from their ids. */
static tt_vec parting_direction(tt_entity a, tt_entity b)
{
    uint64_t bits =
        tt_scramble((uint64_t)tt_get(a, TT_BIRTH) * (uint64_t)tt_get(b, TT_BIRTH) + a.level->tick);
    tt_vec direction = {(int32_t)(bits & 14) - 7, (int32_t)(bits >> 8 & 14) - 7};
    return tt_entity_id(a) < tt_entity_id(b) ? direction : tt_subtract((tt_vec){0}, direction);
}

static void collide(tt_level *level, const tt_spot *first, const tt_spot *second)
{
    tt_entity one = {level, first->slot}, other = {level, second->slot};
    tt_body kind = tt_entity_type(one)->body;
    if (kind == TT_BUILDING || kind != tt_entity_type(other)->body)
        return;
    int32_t touching = first->reach + second->reach;
    tt_vec away = tt_subtract(first->at, second->at);
    if (tt_is_zero(away))
        away = parting_direction(one, other);
    body a = body_of(one, away), b = body_of(other, (tt_vec){-away.x, -away.y});
    if (squeezes_past(&a, &b) || squeezes_past(&b, &a))
        level->contacts.items[a.unit.slot].is_squeezing = level->contacts.items[b.unit.slot].is_squeezing =
            true;
    else
        share_push(&a, &b);

    int32_t distance = tt_rough_length(away), turn = turn_of(&a, &b);
    int32_t depth = (touching * touching - (int32_t)tt_dot(away, away)) / (touching + distance);
    tt_vec push = {(away.x - turn * away.y) * depth / distance, (away.y + turn * away.x) * depth / distance};
    feel(&a, &b, push);
    feel(&b, &a, (tt_vec){-push.x, -push.y});
}

/* The squared distance below which bodies push. A slight overlap is let be, so that a crowd comes to rest. */
static int32_t pushing_distance(int32_t radii)
{
    return radii * radii * 7 >> 3;
}

static bool overlap(const tt_spot *a, const tt_spot *b)
{
    return tt_distance_squared(a->at, b->at) < pushing_distance(a->reach + b->reach);
}

static bool is_large(const tt_spot *spot)
{
    return spot->reach > TT_TILE / 2;
}

/* Most of the neighbours ahead are too far right or down, which is quickest to tell. */
static inline void meet_small(tt_level *level, const tt_spot *spot, tt_vec bound, const tt_spot *other,
                              const tt_spot *end)
{
    for (; other < end; other++)
        if (other->at.y < bound.y && other->at.x < bound.x && overlap(spot, other) && !is_large(other))
            collide(level, spot, other);
}

/* Small bodies can touch only within neighbouring cells, and each looks at the half of them ahead. */
static void find_small_pairs(tt_level *level, const tt_grid *bodies, const tt_spot *spot)
{
    int32_t cell = tt_grid_cell(bodies, spot->at), below = cell + bodies->columns;
    int32_t reach = spot->reach + tt_min(bodies->longest_reach, TT_TILE / 2);
    tt_vec bound = tt_add(spot->at, (tt_vec){reach, reach});
    meet_small(level, spot, bound, spot + 1, tt_grid_first_in(bodies, cell + 2));
    meet_small(level, spot, bound, tt_grid_first_in(bodies, below - 1), tt_grid_first_in(bodies, below + 2));
}

/* The larger body of a pair finds it, so one huge body does not widen everyone's search. */
static void find_large_pairs(tt_level *level, const tt_grid *bodies, const tt_spot *spot)
{
    TT_EACH_SPOT (other, bodies, spot->at, 2 * spot->reach)
        if (other->reach < spot->reach + (other->slot > spot->slot) && overlap(spot, other))
            collide(level, spot, other);
}

void tt_control_separation(tt_level *level)
{
    int count = level->entities.count;
    TT_RESERVE(level->contacts, count + 1);

    tt_grid_build(&level->bodies, &level->entities, (tt_slot_run){0, count},
                  tt_level_column_of(level, radius_of), TT_TILE_BITS);
    const tt_grid bodies = level->bodies;
    for (int i = 0; i < count; i++) {
        if (is_large(&bodies.spots.items[i]))
            find_large_pairs(level, &bodies, &bodies.spots.items[i]);
        else
            find_small_pairs(level, &bodies, &bodies.spots.items[i]);
    }
}
