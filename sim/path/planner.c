#include "sim/base/random.h"
#include "sim/path/route.h"

#include <stdlib.h>

/* For all teams together. A unit of work is some 25 instructions. */
enum { WORK_PER_TICK = 1600000 };

void tt_planner_reset(tt_planner *planner, const tt_terrain *terrain)
{
    tt_chart_reset(&planner->chart, terrain);
    planner->routes.count = 0;
    planner->is_searching = false;
    planner->memo = (tt_nearest_memo){0};
    planner->work_left = planner->next_turn = 0;
    planner->route_digest = 0;
}

void tt_planner_free(tt_planner *planner)
{
    tt_chart_free(&planner->chart);
    for (int i = 0; i < planner->routes.capacity; i++)
        free(planner->routes.items[i].points.items);
    free(planner->routes.items);
    free(planner->detour_open.items);
    tt_search_free(&planner->search);
}

uint64_t tt_planner_digest(const tt_planner *planner)
{
    uint64_t turn_and_debt = (uint64_t)planner->next_turn << 32 | (uint32_t)tt_min(planner->work_left, 0);
    return tt_digest(planner->route_digest + planner->chart.digest, turn_and_debt);
}

void tt_planner_begin_tick(tt_planner *planner, int team_count)
{
    /* Work that overran the last tick's budget is paid back. */
    planner->work_left = WORK_PER_TICK / tt_max(team_count, 2) + tt_min(planner->work_left, 0);
    tt_route_continue_search(planner);
}

static tt_vec nearest_square(tt_planner *planner, const tt_graph *graph, int32_t region, tt_vec wanted)
{
    tt_nearest_memo *memo = &planner->memo;
    if (memo->span != graph->span || memo->region != region || !tt_is_same(memo->wanted, wanted))
        *memo = (tt_nearest_memo){graph->span, region, wanted,
                                  tt_graph_nearest(graph, region, wanted, &planner->work_left)};
    return memo->nearest;
}

/* Regions tell at once whether the end can be reached, with no search. Returns NULL when it has to wait. */
static const tt_graph *make_end_reachable(tt_planner *planner, tt_trip *trip)
{
    int span = tt_span_of(trip->radius);
    const tt_graph *graph = tt_chart_graph(&planner->chart, span, &planner->work_left);
    /* A unit that was just put where its team thinks a building stands sees otherwise within the tick. */
    int32_t start = graph ? tt_graph_node_at(graph, tt_square_at(trip->from, span)) : TT_NO_NODE;
    if (start == TT_NO_NODE)
        return NULL;
    tt_vec square = tt_square_at(trip->end, span);
    int32_t end = tt_graph_node_at(graph, square), region = graph->nodes.items[start].region;
    if (end == TT_NO_NODE || graph->nodes.items[end].region != region)
        square = nearest_square(planner, graph, region, square);
    trip->end = tt_ground_approach(tt_planner_ground(planner), square, trip->end, trip->radius);
    return graph;
}

/* As far from the goal towards the place as a body can go straight. */
static tt_vec reach_out(tt_planner *planner, const tt_trip *body, tt_vec goal, tt_vec place)
{
    if (tt_is_in_line(planner, body, goal, tt_add(goal, place)))
        return tt_add(goal, place);
    tt_vec end = goal;
    for (tt_vec part = tt_scale(place, 1, 2); tt_extent(part) > TT_TILE / 4; part = tt_scale(part, 1, 2))
        if (tt_is_in_line(planner, body, goal, tt_add(end, part)))
            end = tt_add(end, part);
    return end;
}

bool tt_planner_find_place(tt_planner *planner, tt_trip *trip, tt_vec goal)
{
    tt_trip body = {trip->from, trip->radius, .end = goal};
    if (!make_end_reachable(planner, &body))
        return false;
    /* With room at the goal, no place lies in or behind a gap that the others still have to pass. */
    if (tt_ground_fits(tt_planner_ground(planner), body.end, trip->radius + TT_ELBOW_ROOM))
        body.radius += TT_ELBOW_ROOM;
    trip->end = reach_out(planner, &body, body.end, trip->place);
    trip->route = 0;
    return true;
}

bool tt_planner_can_go_on(tt_planner *planner, const tt_trip *trip)
{
    return !tt_is_within(trip->from, trip->waypoint, 4 * TT_TILE) &&
           tt_is_in_line(planner, trip, trip->from, trip->waypoint);
}

void tt_planner_note(tt_planner *planner, const tt_trip *trip)
{
    planner->route_digest =
        tt_digest(tt_digest(planner->route_digest, tt_vec_bits(trip->end)), tt_vec_bits(trip->waypoint));
}

static bool go_straight(tt_planner *planner, tt_trip *trip)
{
    if (!tt_is_in_line(planner, trip, trip->from, trip->end))
        return false;
    trip->waypoint = trip->end;
    return true;
}

bool tt_planner_advance(tt_planner *planner, tt_trip *trip)
{
    planner->work_left -= TT_WORK_SQUARE;
    if (go_straight(planner, trip) || (trip->route && tt_route_follow(planner, trip)))
        return true;
    trip->route = 0;
    const tt_graph *graph = make_end_reachable(planner, trip);
    return graph && (go_straight(planner, trip) ||
                     (tt_route_find(planner, graph, trip) && tt_route_follow(planner, trip)));
}
