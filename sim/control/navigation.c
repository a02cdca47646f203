/* Gives a waypoint to each unit that needs one, for as long as its team has work left in this tick. */
#include "sim/chain/sieve.h"
#include "sim/control/controllers.h"
#include "sim/control/trip.h"

enum { SWEEP_PERIOD = 64 };

static bool plan_flight(tt_entity unit, tt_trip *trip)
{
    if (tt_get(unit, TT_GAIT) & TT_NEEDS_PLACE)
        trip->end = tt_add(tt_get_vec(unit, TT_GOAL_X), trip->place);
    trip->waypoint = trip->end = tt_ground_confine(tt_level_ground(unit.level), trip->end, trip->radius);
    return true;
}

static bool plan_walk(tt_entity unit, tt_planner *planner, tt_trip *trip)
{
    if (tt_get(unit, TT_GAIT) & TT_NEEDS_PLACE) {
        if (!tt_planner_find_place(planner, trip, tt_get_vec(unit, TT_GOAL_X)))
            return false;
        tt_set(unit, TT_GAIT, tt_get(unit, TT_GAIT) & ~TT_NEEDS_PLACE);
    } else if (tt_is_walking(unit) && tt_planner_can_go_on(planner, trip)) {
        return true;
    }
    return tt_planner_advance(planner, trip);
}

static void find_waypoint(tt_entity unit, tt_planner *planner)
{
    const tt_unit_type *type = tt_entity_type(unit);
    tt_trip trip = {.from = tt_entity_position(unit),
                    .radius = type->radius,
                    .end = tt_get_vec(unit, TT_END_X),
                    .place = tt_get(unit, TT_CHASING) ? (tt_vec){0} : tt_get_vec(unit, TT_PLACE_X),
                    .route = tt_get(unit, TT_ROUTE),
                    .aim = tt_get(unit, TT_ROUTE_AIM),
                    .waypoint = tt_get_vec(unit, TT_WAYPOINT_X)};
    bool is_found = type->body == TT_IN_AIR ? plan_flight(unit, &trip) : plan_walk(unit, planner, &trip);
    tt_set_vec(unit, TT_END_X, trip.end);
    tt_set(unit, TT_ROUTE, trip.route);
    tt_set(unit, TT_ROUTE_AIM, trip.aim);
    if (!is_found)
        return;
    tt_planner_note(planner, &trip);
    tt_set(unit, TT_GAIT, TT_WALKING);
    tt_set_vec(unit, TT_WAYPOINT_X, trip.waypoint);
    tt_set(unit, TT_STRIDE, 0);
    tt_set(unit, TT_HINDERED, 0);
}

/* Returns false when the work ran out, and remembers whose turn it was. */
static bool serve(tt_team *team, int32_t first_turn, int32_t end_turn)
{
    tt_level *level = tt_team_level(team);
    tt_slot_run turns = {team->slots.first + first_turn, end_turn - first_turn};
    TT_EACH_MARKED (unit, level, turns, level->entities.columns[TT_GAIT], TT_NEEDS_WAYPOINT) {
        if (!tt_planner_can_work(&team->planner)) {
            team->planner.next_turn = unit.slot - team->slots.first;
            return false;
        }
        find_waypoint(unit, &team->planner);
    }
    return true;
}

void tt_control_navigation(tt_level *level)
{
    TT_EACH_TEAM (team, level) {
        tt_planner *planner = &team->planner;
        if (level->tick % SWEEP_PERIOD == 0)
            tt_planner_sweep(planner, level->entities.columns[TT_ROUTE] + team->slots.first,
                             team->slots.count);
        tt_planner_begin_tick(planner, level->game->team_count);
        int32_t first_turn = tt_min(planner->next_turn, team->slots.count);
        if (serve(team, first_turn, team->slots.count))
            serve(team, 0, first_turn);
    }
}
