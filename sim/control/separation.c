/* Works out how overlapping bodies push each other. Pushes are summed before anything moves, so the order
 * of the pairs does not matter. */
#include "sim/control/controllers.h"
#include "sim/control/trip.h"

#include <string.h>

enum { WHOLE_PUSH = 4 };

typedef struct {
    tt_entity unit;
    tt_vec heading; /* zero when it stands */
    tt_vec away;    /* from the other body */
    bool runs_into_other;
} body;

static int32_t radius_of(const tt_unit_type *type)
{
    return type->radius;
}

static body body_of(tt_entity unit, tt_vec away)
{
    tt_vec heading = tt_is_walking(unit) ? tt_get_vec(unit, TT_STEP_X) : (tt_vec){0};
    return (body){unit, heading, away, tt_dot(heading, away) < 0};
}

static bool holds_ground(const body *self, const body *other)
{
    if (tt_entity_type(self->unit)->speed == 0)
        return true;
    bool is_fighting = tt_get(self->unit, TT_TARGET) != 0;
    return tt_is_standing(self->unit) && !tt_is_standing(other->unit) &&
           (is_fighting || !tt_team_is_ally(tt_entity_team(self->unit), tt_entity_team(other->unit)));
}

/* In a queue the one behind gives way more, so that pressure does not build up towards the front. */
static int32_t share_of_push(const body *self, const body *other)
{
    if (holds_ground(self, other))
        return 0;
    if (holds_ground(other, self))
        return WHOLE_PUSH;
    bool is_queue = !tt_is_zero(self->heading) && !tt_is_zero(other->heading);
    return WHOLE_PUSH / 2 + (is_queue ? self->runs_into_other - other->runs_into_other : 0);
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

static void feel(const body *self, const body *other, int32_t depth, int32_t turn)
{
    tt_contact *contact = &self->unit.level->contacts.items[self->unit.slot];
    tt_vec away = self->away, direction = {away.x - turn * away.y, away.y + turn * away.x};
    contact->push = tt_add(contact->push, tt_scale(direction, (int64_t)depth * share_of_push(self, other),
                                                   (int64_t)WHOLE_PUSH * tt_rough_length(away)));
    contact->is_touched = true;
    if (self->runs_into_other && tt_is_standing(other->unit)) {
        contact->obstacle_radius = tt_max(contact->obstacle_radius, tt_entity_type(other->unit)->radius);
        contact->meets_settled_groupmate |= is_settled_groupmate(self->unit, other->unit);
    }
}

/* Bodies on the very same point part in a direction that follows from their ids. */
static tt_vec parting_direction(tt_entity a, tt_entity b)
{
    uint64_t bits =
        tt_scramble((uint64_t)tt_get(a, TT_BIRTH) * (uint64_t)tt_get(b, TT_BIRTH) + a.level->tick);
    tt_vec direction = {(int32_t)(bits & 62) - 31, (int32_t)(bits >> 8 & 62) - 31};
    return tt_entity_id(a) < tt_entity_id(b) ? direction : tt_subtract((tt_vec){0}, direction);
}

static void collide(tt_level *level, const tt_spot *first, const tt_spot *second)
{
    tt_entity one = {level, first->slot}, other = {level, second->slot};
    int32_t touching = first->reach + second->reach;
    tt_vec away = tt_subtract(first->at, second->at);
    int32_t depth =
        (int32_t)((tt_square(touching) - tt_dot(away, away)) / (touching + tt_rough_length(away)));
    if (tt_is_zero(away))
        away = parting_direction(one, other);

    body a = body_of(one, away), b = body_of(other, tt_subtract((tt_vec){0}, away));
    int32_t turn = turn_of(&a, &b);
    feel(&a, &b, depth, turn);
    feel(&b, &a, depth, turn);
}

/* A slight overlap is let be, so that a crowd comes to rest. */
static bool overlap(const tt_spot *a, const tt_spot *b)
{
    return tt_distance_squared(a->at, b->at) * 8 < tt_square(a->reach + b->reach) * 7;
}

void tt_control_separation(tt_level *level)
{
    const tt_grid *bodies = &level->bodies;
    int count = level->entities.count;
    TT_RESERVE(level->contacts, count + 1);
    memset(level->contacts.items, 0, count * sizeof *level->contacts.items);
    tt_grid_build(&level->bodies, &level->entities, (tt_slot_run){0, count},
                  tt_level_column_of(level, radius_of), TT_TILE_BITS);

    /* The larger body of a pair finds it, so one huge body does not widen everyone's search. */
    for (int i = 0; i < count; i++) {
        const tt_spot *spot = &bodies->spots.items[i], self = *spot;
        TT_EACH_SPOT (other, bodies, self.at, 2 * self.reach)
            if (other->reach < self.reach + (other > spot) && overlap(&self, other))
                collide(level, spot, other);
    }
}
