/* How controllers start and end a unit's trip. */
#ifndef TT_CONTROL_TRIP_H
#define TT_CONTROL_TRIP_H

#include "sim/base/wide.h"
#include "sim/chain/entity.h"

/* The field TT_GAIT holds these bits. A unit with none stands. */
enum {
    TT_STANDING = 0,
    TT_WALKING = 1,
    TT_NEEDS_WAYPOINT = 2,
    TT_NEEDS_PLACE = 4, /* the trip's end must first be worked out from the group's goal */
};

/* The field TT_CHASING is 0 while a unit's trip leads to its goal. Otherwise it is one of these. */
enum {
    TT_PURSUING = 1, /* if it stands, it has got as near to its quarry as it can */
    TT_STANDING_BY = 2,
};

static inline bool tt_is_standing(tt_entity unit)
{
    return tt_get(unit, TT_GAIT) == TT_STANDING;
}

static inline bool tt_is_walking(tt_entity unit)
{
    return tt_get(unit, TT_GAIT) & TT_WALKING;
}

/* See tt_mask(). */
static inline int32_t tt_mask_of_walking(int32_t gait)
{
    return -(gait & TT_WALKING);
}

/* Zero for a unit that stands or waits. */
static inline tt_vec tt_heading_of(tt_entity unit)
{
    return tt_is_walking(unit) ? tt_get_vec(unit, TT_STEP_X) : (tt_vec){0};
}

/* A stride with no step is a wait. */
static inline bool tt_is_queuing(tt_entity unit)
{
    return tt_is_walking(unit) && tt_is_zero(tt_get_vec(unit, TT_STEP_X));
}

/* Whether a unit that is not on the move fights, or queues behind those who do. */
static inline bool tt_is_engaged(tt_entity unit)
{
    return tt_get(unit, TT_TARGET) || tt_is_walking(unit);
}

/* Not so in a group that gathers, or where walls have moved its place onto others. */
static inline bool tt_has_own_place(tt_entity unit)
{
    tt_vec place = tt_get_vec(unit, TT_PLACE_X);
    return !tt_is_zero(place) &&
           tt_is_same(tt_add(tt_get_vec(unit, TT_GOAL_X), place), tt_get_vec(unit, TT_END_X));
}

static inline void tt_halt(tt_entity unit)
{
    tt_set(unit, TT_GAIT, TT_STANDING);
    tt_set(unit, TT_ROUTE, 0);
    tt_set(unit, TT_HINDERED, 0);
    tt_set(unit, TT_STALLED, 0);
    tt_set(unit, TT_STRUGGLE, 0);
}

static inline void tt_set_out(tt_entity unit, tt_vec end)
{
    tt_halt(unit);
    tt_set(unit, TT_GAIT, TT_NEEDS_WAYPOINT);
    tt_set_vec(unit, TT_END_X, end);
}

static inline void tt_set_out_for_goal(tt_entity unit)
{
    tt_set_out(unit, tt_get_vec(unit, TT_GOAL_X));
    tt_set(unit, TT_GAIT, TT_NEEDS_WAYPOINT | TT_NEEDS_PLACE);
    tt_set(unit, TT_CHASING, false);
}

/* For a unit that has been put somewhere else. */
static inline void tt_lose_way(tt_entity unit)
{
    if (tt_is_walking(unit))
        tt_set(unit, TT_GAIT, (tt_get(unit, TT_GAIT) & ~TT_WALKING) | TT_NEEDS_WAYPOINT);
}

static inline void tt_resume_march(tt_entity unit)
{
    if (tt_get(unit, TT_CHASING))
        tt_set_out_for_goal(unit);
}

static inline int32_t tt_mask_of_marching(int32_t order)
{
    return tt_mask(order == TT_ORDER_ATTACK_MOVE) | tt_mask(order == TT_ORDER_PATROL);
}

static inline bool tt_is_marching(tt_entity unit)
{
    return tt_mask_of_marching(tt_get(unit, TT_ORDER));
}

/* Whether it goes on past any fight. */
static inline bool tt_presses_on(tt_entity unit)
{
    return tt_get(unit, TT_ORDER) == TT_ORDER_MOVE || tt_get(unit, TT_ORDER) == TT_ORDER_TRAVEL;
}

/* A unit that stays this near to its mark is getting nowhere. */
static inline int32_t tt_rut_of(tt_entity unit)
{
    return 2 * tt_entity_type(unit)->radius + TT_TILE / 2;
}

/* How many times it has had long enough to get out of its rut, and has not. */
static inline int32_t tt_failures_of(tt_entity unit)
{
    return tt_get(unit, TT_STRUGGLE) / (4 * tt_rut_of(unit));
}

/* A unit that was put off its line soon aims afresh. If that goes on, it asks for a new waypoint. */
static inline void tt_hinder(tt_entity unit)
{
    enum { PATIENCE_MS = 500 };
    tt_set(unit, TT_STRIDE, tt_min(tt_get(unit, TT_STRIDE), unit.level->beat));
    tt_set_vec(unit, TT_DRIFT_X, (tt_vec){0});
    tt_set(unit, TT_HINDERED, tt_get(unit, TT_HINDERED) + 1);
    if (tt_get(unit, TT_HINDERED) >= tt_level_ticks_in(unit.level, PATIENCE_MS))
        tt_set(unit, TT_GAIT, tt_get(unit, TT_GAIT) | TT_NEEDS_WAYPOINT);
}

/* Moves a unit as far as the walls allow. Returns false when it met one. */
static inline bool tt_displace(tt_entity unit, tt_vec step)
{
    tt_vec from = tt_entity_position(unit), wanted = tt_add(from, step), reached = wanted;
    const tt_unit_type *type = tt_entity_type(unit);
    const tt_ground *ground = tt_level_ground(unit.level);
    if (type->body == TT_IN_AIR)
        reached = tt_ground_confine(ground, wanted, type->radius);
    else if (!tt_step_stays_on_tiles(from, step, type->radius))
        reached = tt_ground_slide(ground, from, step, type->radius);
    tt_set_vec(unit, TT_X, reached);
    return tt_is_same(reached, wanted);
}

#endif
