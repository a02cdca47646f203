#include "sim/control/contact.h"

#include "sim/control/trip.h"

enum { WHOLE_PUSH = 4, WEDGED_AFTER = 40 * TT_TILE };

static tt_contact *contact_of(tt_entity unit)
{
    return &unit.level->contacts.items[unit.slot];
}

/* Zero for a unit that stands or waits. */
static tt_vec heading_of(tt_entity unit)
{
    return tt_is_walking(unit) ? tt_get_vec(unit, TT_STEP_X) : (tt_vec){0};
}

static bool are_allies(tt_entity a, tt_entity b)
{
    return tt_team_is_ally(tt_entity_team(a), tt_entity_team(b));
}

static bool is_fixed(tt_entity unit)
{
    return tt_entity_type(unit)->speed == 0;
}

static bool is_holding(tt_entity unit)
{
    return tt_get(unit, TT_ORDER) == TT_ORDER_HOLD;
}

/* Even allies that go the same way can wedge each other between walls. */
static bool is_wedged(tt_entity unit)
{
    return tt_get(unit, TT_STRUGGLE) >= WEDGED_AFTER && tt_failures_of(unit) > 1;
}

/* Where there is no room to pass, a unit that has been held up for a second squeezes through an ally. */
static bool is_impatient(tt_entity unit)
{
    return tt_get(unit, TT_STALLED) >= unit.level->game->tick_rate || tt_failures_of(unit) > 0;
}

/* Two bodies that overlap. */
typedef struct {
    tt_entity a, b;
    tt_vec away; /* from b to a, and never zero */
    int32_t touching;
} pair;

/* Pushes them apart by their shares. With a `turn` of 1 or -1, they also slide that way round each other. */
static inline void push(pair two, int32_t a_share, int32_t b_share, int32_t turn)
{
    tt_vec away = two.away;
    int32_t distance = tt_rough_length(away);
    int32_t depth = (two.touching * two.touching - (int32_t)tt_dot(away, away)) / (two.touching + distance);
    tt_vec part = {(away.x - turn * away.y) * depth / (distance * WHOLE_PUSH),
                   (away.y + turn * away.x) * depth / (distance * WHOLE_PUSH)};
    tt_contact *a = contact_of(two.a), *b = contact_of(two.b);
    a->push = tt_add(a->push, (tt_vec){part.x * a_share, part.y * a_share});
    b->push = tt_subtract(b->push, (tt_vec){part.x * b_share, part.y * b_share});
    a->is_touched = b->is_touched = true;
}

static void squeeze(pair two)
{
    tt_contact *a = contact_of(two.a), *b = contact_of(two.b);
    a->is_touched = b->is_touched = a->is_squeezing = b->is_squeezing = true;
}

static int32_t turn_of(pair two, tt_vec closing)
{
    return tt_cross(two.away, closing) < 0 ? -1 : 1;
}

/* In a queue the one behind gives way more, so that pressure does not build up towards the front. */
static void part_walkers(pair two, tt_vec a_heading, tt_vec b_heading)
{
    bool a_runs_in = tt_dot(a_heading, two.away) < 0;
    bool b_runs_in = tt_dot(b_heading, two.away) > 0;
    bool go_together = tt_dot(a_heading, b_heading) > 0;
    bool are_in_each_others_way = !go_together || (a_runs_in && b_runs_in);
    bool is_stuck = are_in_each_others_way ? is_impatient(two.a) || is_impatient(two.b)
                                           : is_wedged(two.a) && is_wedged(two.b);
    if (is_stuck && are_allies(two.a, two.b)) {
        squeeze(two);
        return;
    }
    int32_t lean = a_runs_in - b_runs_in;
    bool must_pass = !go_together && (a_runs_in || b_runs_in);
    push(two, WHOLE_PUSH / 2 + lean, WHOLE_PUSH / 2 - lean,
         must_pass ? turn_of(two, tt_subtract(a_heading, b_heading)) : 0);
}

/* Whether the other has ended the same trip, or the same chase short of a fight. */
static bool is_settled_groupmate(tt_entity walker, tt_entity other)
{
    if (!tt_is_standing(other) || !tt_entity_is_teammate(walker, other))
        return false;
    if (tt_get(walker, TT_ORDER) == TT_ORDER_FOLLOW)
        return tt_get(other, TT_LEADER) == tt_get(walker, TT_LEADER);
    if (tt_get(walker, TT_ORDER) == TT_ORDER_ATTACK)
        return tt_get(other, TT_CHASING) == TT_PURSUING &&
               tt_get(other, TT_TARGET) == tt_get(walker, TT_TARGET);
    return tt_get(other, TT_ORDER) == TT_ORDER_IDLE &&
           tt_is_same(tt_get_vec(walker, TT_GOAL_X), tt_get_vec(other, TT_GOAL_X));
}

static void note_obstacle(tt_entity walker, tt_entity obstacle)
{
    tt_contact *contact = contact_of(walker);
    contact->obstacle_radius = tt_max(contact->obstacle_radius, tt_entity_type(obstacle)->radius);
    if (tt_is_engaged(obstacle)) {
        int32_t fought_at = tt_is_walking(obstacle) ? tt_get(obstacle, TT_HELD_UP_AT) : walker.level->tick;
        contact->fight_ahead_at = tt_max(contact->fight_ahead_at, fought_at);
    } else {
        contact->meets_loiterer = true;
    }
    contact->meets_settled_groupmate |= is_settled_groupmate(walker, obstacle);
    contact->meets_stranger |= is_fixed(obstacle) || !are_allies(walker, obstacle);
}

/* `a` walks and `b` does not. An idle ally makes way, but not for one that has passed, which would shove it
 * backwards. Nobody squeezes into a firing line that it means to join. */
static void pass_standing(pair two, tt_vec heading)
{
    bool runs_in = tt_dot(heading, two.away) < 0, is_engaged = tt_is_engaged(two.b);
    contact_of(two.b)->meets_walker = true;
    if (runs_in)
        note_obstacle(two.a, two.b);
    bool can_yield = (!is_engaged || tt_presses_on(two.a)) && !is_fixed(two.b) && are_allies(two.a, two.b);
    int32_t yielded = can_yield && runs_in && !is_engaged && !is_holding(two.b) ? WHOLE_PUSH / 2 : 0;
    if (can_yield && is_impatient(two.a))
        squeeze(two);
    else
        push(two, WHOLE_PUSH - yielded, yielded, runs_in ? turn_of(two, heading) : 0);
}

static int firmness_of(tt_entity unit)
{
    return is_fixed(unit) ? 2 : is_holding(unit);
}

static void part_standing(pair two)
{
    int a_firmness = firmness_of(two.a), b_firmness = firmness_of(two.b);
    int32_t lean = WHOLE_PUSH / 2 * ((b_firmness > a_firmness) - (a_firmness > b_firmness));
    if (!(is_fixed(two.a) && is_fixed(two.b)))
        push(two, WHOLE_PUSH / 2 + lean, WHOLE_PUSH / 2 - lean, 0);
}

/* Bodies on the very same point part in a direction that follows from their ids. */
static tt_vec parting_direction(tt_entity a, tt_entity b)
{
    uint64_t bits =
        tt_scramble((uint64_t)tt_get(a, TT_BIRTH) * (uint64_t)tt_get(b, TT_BIRTH) + a.level->tick);
    tt_vec direction = {(int32_t)(bits & 14) - 7, (int32_t)(bits >> 8 & 14) - 7};
    return tt_entity_goes_before(a, b) ? direction : tt_subtract((tt_vec){0}, direction);
}

void tt_collide(tt_level *level, const tt_spot *first, const tt_spot *second)
{
    pair two = {{level, first->slot},
                {level, second->slot},
                tt_subtract(first->at, second->at),
                first->reach + second->reach};
    if (tt_get(two.a, TT_TYPE) != tt_get(two.b, TT_TYPE) &&
        tt_entity_type(two.a)->layer != tt_entity_type(two.b)->layer)
        return;
    if (tt_is_zero(two.away))
        two.away = parting_direction(two.a, two.b);
    tt_vec a_heading = heading_of(two.a), b_heading = heading_of(two.b);
    if (tt_is_zero(a_heading) && tt_is_zero(b_heading))
        part_standing(two);
    else if (tt_is_zero(b_heading))
        pass_standing(two, a_heading);
    else if (tt_is_zero(a_heading))
        pass_standing((pair){two.b, two.a, {-two.away.x, -two.away.y}, two.touching}, b_heading);
    else
        part_walkers(two, a_heading, b_heading);
}
