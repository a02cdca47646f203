#include "sim/control/contact.h"

#include "sim/control/trip.h"

enum { WHOLE_PUSH = 4 };

static tt_contact *contact_of(tt_entity unit)
{
    return &unit.level->contacts.items[unit.slot];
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

static pair reversed(pair two)
{
    return (pair){two.b, two.a, {-two.away.x, -two.away.y}, two.touching};
}

static void touch(pair two)
{
    int32_t *touched = two.a.level->touched.items;
    touched[two.a.slot] = touched[two.b.slot] = true;
}

static int32_t depth_of(pair two, int32_t distance)
{
    return (two.touching * two.touching - (int32_t)tt_dot(two.away, two.away)) / (two.touching + distance);
}

/* `a` goes its share of `length` along `way`, which is `distance` long, and `b` the rest against it. */
static inline void share_out(tt_vec *a, tt_vec *b, tt_vec way, int32_t distance, int32_t length,
                             int32_t a_share)
{
    tt_vec part = {way.x * length / (distance * WHOLE_PUSH), way.y * length / (distance * WHOLE_PUSH)};
    int32_t b_share = WHOLE_PUSH - a_share;
    *a = tt_add(*a, (tt_vec){part.x * a_share, part.y * a_share});
    *b = tt_subtract(*b, (tt_vec){part.x * b_share, part.y * b_share});
}

/* Pushes them apart. With a `turn` of 1 or -1, they also slide that way round each other. */
static inline void push(pair two, int32_t a_share, int32_t turn)
{
    int32_t distance = tt_rough_length(two.away);
    tt_vec way = {two.away.x - turn * two.away.y, two.away.y + turn * two.away.x};
    touch(two);
    share_out(&contact_of(two.a)->push, &contact_of(two.b)->push, way, distance, depth_of(two, distance),
              a_share);
}

/* Asks for the room that they would lack at the next beat, if `a` went on moving by `parting` from `b`. */
static inline void make_room(pair two, int32_t a_share, tt_vec parting)
{
    int32_t distance = tt_rough_length(two.away);
    int32_t gain = (int32_t)tt_dot(parting, two.away) / distance * two.a.level->beat;
    touch(two);
    share_out(&contact_of(two.a)->room, &contact_of(two.b)->room, two.away, distance,
              tt_clamp(depth_of(two, distance) - gain, 0, 2 * two.touching), a_share);
}

/* `b` is a stranger who does not yield. `a` only just gets clear of it: if it went further, it would zigzag
 * between two of them, never touch both at once, and so slip through. */
static void rebound(pair two, int32_t turn)
{
    tt_contact *contact = contact_of(two.a);
    int32_t distance = tt_rough_length(two.away);
    int32_t length = tt_max(depth_of(two, distance) - two.touching / 16, 1);
    touch(two);
    contact->rebound = tt_add(contact->rebound, tt_scale(two.away, length, distance));
    contact->turn += turn;
    contact->bars++;
}

static void squeeze(pair two)
{
    touch(two);
    contact_of(two.a)->is_squeezing = contact_of(two.b)->is_squeezing = true;
}

static int32_t turn_of(pair two, tt_vec closing)
{
    return tt_cross(two.away, closing) < 0 ? -1 : 1;
}

/* In a queue the one behind gives way more, so that pressure does not build up towards the front. */
static void part_walkers(pair two, tt_vec a_heading, tt_vec b_heading, bool clash)
{
    bool a_runs_in = tt_dot(a_heading, two.away) < 0;
    bool b_runs_in = tt_dot(b_heading, two.away) > 0;
    int32_t share = WHOLE_PUSH / 2 + a_runs_in - b_runs_in;
    tt_vec parting = tt_subtract(a_heading, b_heading);
    bool must_pass = tt_dot(a_heading, b_heading) <= 0 && (a_runs_in || b_runs_in);
    if (!clash)
        make_room(two, share, parting);
    else if ((is_impatient(two.a) || is_impatient(two.b)) && are_allies(two.a, two.b))
        squeeze(two);
    else
        push(two, share, must_pass ? turn_of(two, parting) : 0);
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

static void note_obstacle(tt_entity walker, tt_entity obstacle, bool is_stranger)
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
    contact->meets_stranger |= is_stranger;
}

/* `a` walks and `b` does not. An idle ally makes way, but not for one that has passed, which would shove it
 * backwards. Nobody squeezes into a firing line that it means to join, or jumps the queue for one. */
static void pass_standing(pair two, tt_vec heading)
{
    bool runs_in = tt_dot(heading, two.away) < 0, is_engaged = tt_is_engaged(two.b);
    contact_of(two.b)->meets_walker = true;
    bool is_stranger = is_fixed(two.b) || !are_allies(two.a, two.b);
    bool has_stepped_in = tt_dot(heading, two.away) < tt_dot(heading, heading);
    if (is_stranger ? has_stepped_in : runs_in)
        note_obstacle(two.a, two.b, is_stranger);
    bool can_yield = (!is_engaged || tt_presses_on(two.a)) && !is_stranger;
    int32_t yielded = can_yield && runs_in && !is_engaged && !is_holding(two.b) ? WHOLE_PUSH / 2 : 0;
    int32_t turn = runs_in ? turn_of(two, heading) : 0;
    contact_of(two.a)->has_stepped_in |= has_stepped_in;
    contact_of(two.a)->bars += runs_in && !is_stranger && !can_yield && tt_is_queuing(two.b);
    if (is_stranger)
        rebound(two, turn);
    else if (can_yield && is_impatient(two.a))
        squeeze(two);
    else
        push(two, WHOLE_PUSH - yielded, turn);
}

static int firmness_of(tt_entity unit)
{
    return is_fixed(unit) ? 2 : is_holding(unit);
}

static void part_standing(pair two, bool clash)
{
    int a_firmness = firmness_of(two.a), b_firmness = firmness_of(two.b);
    int32_t lean = WHOLE_PUSH / 2 * ((b_firmness > a_firmness) - (a_firmness > b_firmness));
    if (!clash)
        make_room(two, WHOLE_PUSH / 2 + lean, (tt_vec){0});
    else if (lean == 0 ? !is_fixed(two.a) : are_allies(two.a, two.b) && !is_fixed(lean > 0 ? two.b : two.a))
        push(two, WHOLE_PUSH / 2 + lean, 0);
    else if (lean != 0)
        rebound(lean > 0 ? two : reversed(two), 0);
}

/* Bodies on the very same point part in a direction that follows from their ids. */
static tt_vec parting_direction(tt_entity a, tt_entity b)
{
    uint64_t bits =
        tt_scramble((uint64_t)tt_get(a, TT_BIRTH) * (uint64_t)tt_get(b, TT_BIRTH) + a.level->tick);
    tt_vec direction = {(int32_t)(bits & 14) - 7, (int32_t)(bits >> 8 & 14) - 7};
    return tt_entity_goes_before(a, b) ? direction : tt_subtract((tt_vec){0}, direction);
}

__attribute__((flatten)) void tt_collide(tt_level *level, int32_t first, int32_t second, tt_vec away,
                                         int32_t touching, bool clash)
{
    pair two = {{level, first}, {level, second}, away, touching};
    if (tt_get(two.a, TT_TYPE) != tt_get(two.b, TT_TYPE) &&
        tt_entity_type(two.a)->layer != tt_entity_type(two.b)->layer)
        return;
    if (tt_is_zero(two.away))
        two.away = parting_direction(two.a, two.b);
    tt_vec a_heading = tt_heading_of(two.a), b_heading = tt_heading_of(two.b);
    bool a_walks = !tt_is_zero(a_heading), b_walks = !tt_is_zero(b_heading);
    if (a_walks != b_walks)
        pass_standing(a_walks ? two : reversed(two), tt_add(a_heading, b_heading));
    else if (a_walks)
        part_walkers(two, a_heading, b_heading, clash);
    else
        part_standing(two, clash);
}
