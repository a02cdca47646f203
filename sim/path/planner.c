#include "sim/path/planner.h"

#include "sim/base/random.h"
#include "sim/path/detour.h"

#include <stdlib.h>

enum {
    WORK_PER_TICK = 400000,
    NEARBY = 2 * TT_BLOCK * TT_TILE, /* the middles of two neighbouring nodes are never further apart */
    FURTHEST_SHORTCUT = 16,          /* in nodes */
};

void tt_planner_reset(tt_planner *planner, const tt_terrain *terrain)
{
    planner->terrain = terrain;
    planner->routes.count = 0;
    planner->is_searching = false;
    planner->memo = (tt_nearest_memo){0};
    planner->work_left = planner->next_turn = 0;
    planner->route_digest = 0;
}

void tt_planner_free(tt_planner *planner)
{
    for (int i = 0; i < planner->routes.capacity; i++)
        free(planner->routes.items[i].nodes.items);
    free(planner->routes.items);
    free(planner->detour_open.items);
    tt_search_free(&planner->search);
}

uint64_t tt_planner_digest(const tt_planner *planner)
{
    return tt_digest(planner->route_digest,
                     (uint64_t)planner->next_turn << 32 | (uint32_t)tt_min(planner->work_left, 0));
}

static tt_route *free_route(tt_planner *planner)
{
    for (int i = 0; i < planner->routes.count; i++)
        if (!planner->routes.items[i].graph)
            return &planner->routes.items[i];
    TT_RESERVE(planner->routes, planner->routes.count + 1);
    return &planner->routes.items[planner->routes.count++];
}

/* The search runs from the trip's end to its start, so its parents lead the right way. */
static void continue_search(tt_planner *planner)
{
    const tt_search *search = &planner->search;
    planner->is_searching = !tt_search_continue(&planner->search, &planner->work_left);
    if (planner->is_searching)
        return;
    tt_route *route = free_route(planner);
    route->graph = search->graph;
    route->end = planner->search_end;
    route->is_used = true;
    route->nodes.count = 0;
    for (int32_t node = search->goal; node != TT_NO_NODE; node = search->visits.items[node].parent) {
        TT_APPEND(route->nodes, node);
        planner->route_digest = tt_digest(planner->route_digest, node);
    }
}

void tt_planner_begin_tick(tt_planner *planner)
{
    /* Work that overran the last tick's budget is paid back. */
    planner->work_left = WORK_PER_TICK + tt_min(planner->work_left, 0);
    if (planner->is_searching)
        continue_search(planner);
}

void tt_planner_sweep(tt_planner *planner, const int32_t *routes_held, int count)
{
    if (planner->routes.count == 0)
        return;
    for (int i = 0; i < count; i++)
        if (routes_held[i])
            planner->routes.items[routes_held[i] - 1].is_used = true;
    for (tt_route *route = planner->routes.items; route < planner->routes.items + planner->routes.count;
         route++) {
        if (!route->is_used)
            route->graph = NULL;
        route->is_used = false;
    }
}

static bool is_clear(tt_planner *planner, tt_vec from, tt_vec to, int32_t radius)
{
    const tt_ground *ground = &planner->terrain->ground;
    if (ground->wall_count == 0)
        return tt_ground_fits(ground, to, radius);
    planner->work_left -= (2 + tt_tile_of(tt_abs(to.y - from.y)) / 4) * TT_WORK_ROW;
    return tt_ground_is_clear(ground, from, to, radius);
}

static bool is_in_line(tt_planner *planner, const tt_trip *trip, tt_vec point)
{
    return is_clear(planner, trip->from, point, trip->radius);
}

static tt_vec point_on(const tt_route *route, int32_t index)
{
    return tt_square_centre(tt_node_square(&route->graph->nodes[route->nodes.items[index]]),
                            route->graph->span);
}

static bool is_nearby(tt_vec a, tt_vec b)
{
    return tt_extent(tt_subtract(a, b)) <= NEARBY;
}

/* Regions tell at once whether the end can be reached, with no search. */
static void make_end_reachable(tt_planner *planner, const tt_graph *graph, int32_t region, tt_trip *trip)
{
    tt_vec square = tt_square_at(trip->end, graph->span);
    int32_t node = tt_graph_node_at(graph, square);
    if (node == TT_NO_NODE || graph->nodes[node].region != region) {
        tt_nearest_memo *memo = &planner->memo;
        if (memo->graph != graph || memo->region != region || !tt_is_same(memo->wanted, square)) {
            int32_t blocks = 0;
            *memo =
                (tt_nearest_memo){graph, region, square, tt_graph_nearest(graph, region, square, &blocks)};
            planner->work_left -= blocks * TT_WORK_ROW;
        }
        square = memo->nearest;
    }
    trip->end = tt_ground_approach(&planner->terrain->ground, square, trip->end, trip->radius);
}

/* Where a unit in node `start` can step onto a route, or TT_NOT_FOUND. */
static int32_t find_entry(tt_planner *planner, const tt_route *route, int32_t start, const tt_trip *trip)
{
    int32_t entry = 0;
    int64_t least = INT64_MAX;
    planner->work_left -= route->nodes.count * TT_WORK_ROW;
    for (int32_t i = 0; i < route->nodes.count; i++) {
        if (route->nodes.items[i] == start)
            return i;
        int64_t distance = tt_distance_squared(point_on(route, i), trip->from);
        if (distance < least) {
            least = distance;
            entry = i;
        }
    }
    tt_vec point = point_on(route, entry);
    return is_nearby(trip->from, point) && is_in_line(planner, trip, point) ? entry : TT_NOT_FOUND;
}

static bool ends_by(tt_planner *planner, const tt_route *route, int32_t end, const tt_trip *trip)
{
    tt_vec last = point_on(route, route->nodes.count - 1);
    return route->nodes.items[route->nodes.count - 1] == end ||
           (is_nearby(last, trip->end) && is_clear(planner, last, trip->end, trip->radius));
}

static bool join_route(tt_planner *planner, const tt_graph *graph, int32_t start, int32_t end, tt_trip *trip)
{
    planner->work_left -= planner->routes.count / 4 * TT_WORK_ROW;
    for (int i = 0; i < planner->routes.count; i++) {
        const tt_route *route = &planner->routes.items[i];
        if (route->graph != graph || !ends_by(planner, route, end, trip))
            continue;
        trip->aim = find_entry(planner, route, start, trip);
        if (trip->aim != TT_NOT_FOUND) {
            trip->route = i + 1;
            return true;
        }
    }
    return false;
}

static bool find_route(tt_planner *planner, const tt_graph *graph, int32_t start, tt_trip *trip)
{
    int32_t end = tt_graph_node_at(graph, tt_square_at(trip->end, graph->span));
    if (join_route(planner, graph, start, end, trip))
        return true;
    if (planner->is_searching)
        return false;
    planner->search_end = trip->end;
    tt_search_begin(&planner->search, graph, end, start);
    continue_search(planner);
    return join_route(planner, graph, start, end, trip);
}

/* The units of a group share a route, and each walks as far to its side as its own end lies. */
static tt_vec lane_of(const tt_route *route, const tt_trip *trip)
{
    int32_t last = route->nodes.count - 1;
    tt_vec along =
        tt_subtract(point_on(route, tt_min(trip->aim + 1, last)), point_on(route, tt_max(trip->aim - 2, 0)));
    tt_vec shift = tt_subtract(trip->end, route->end);
    if (tt_is_zero(along))
        return along;
    return tt_scale((tt_vec){-along.y, along.x}, tt_cross(along, shift), tt_dot(along, along));
}

/* Half-way to its aim, a unit looks again and so cuts the corner that the node's middle would make. */
static tt_vec half_way(const tt_planner *planner, const tt_trip *trip, tt_vec aim)
{
    tt_vec way = tt_subtract(aim, trip->from), middle = tt_add(trip->from, tt_scale(way, 1, 2));
    return tt_extent(way) > TT_BLOCK * TT_TILE &&
                   tt_ground_fits(&planner->terrain->ground, middle, trip->radius)
               ? middle
               : aim;
}

static bool keep_lane(tt_planner *planner, const tt_route *route, tt_trip *trip)
{
    tt_vec aim = point_on(route, trip->aim);
    for (tt_vec lane = lane_of(route, trip);;
         lane = tt_extent(lane) > TT_TILE ? tt_scale(lane, 1, 2) : (tt_vec){0}) {
        tt_vec point = tt_add(aim, lane);
        if (is_clear(planner, aim, point, trip->radius) && is_in_line(planner, trip, point)) {
            trip->waypoint = half_way(planner, trip, point);
            return true;
        }
        if (tt_is_zero(lane))
            return false;
    }
}

static void look_ahead(tt_planner *planner, const tt_route *route, tt_trip *trip)
{
    int32_t last = route->nodes.count - 1;
    while (trip->aim < last && is_nearby(trip->from, point_on(route, trip->aim + 1)))
        trip->aim++;
    for (int32_t ahead = FURTHEST_SHORTCUT; ahead > 0 && trip->aim < last; ahead /= 2) {
        int32_t further = tt_min(trip->aim + ahead, last);
        if (is_in_line(planner, trip, point_on(route, further))) {
            trip->aim = further;
            return;
        }
    }
}

/* Returns false when the unit has strayed too far from its route. */
static bool follow_route(tt_planner *planner, tt_trip *trip)
{
    const tt_route *route = &planner->routes.items[trip->route - 1];
    look_ahead(planner, route, trip);
    tt_vec aim = point_on(route, trip->aim);
    if (trip->aim == route->nodes.count - 1 && is_nearby(trip->from, aim))
        aim = trip->end;
    else if (keep_lane(planner, route, trip))
        return true;
    tt_detour detour = {&planner->terrain->ground, trip->from, aim, trip->radius};
    return tt_detour_first_corner(&detour, &planner->detour_open, &planner->work_left, &trip->waypoint);
}

static const tt_graph *graph_for(const tt_planner *planner, const tt_trip *trip)
{
    return planner->terrain->graphs[tt_span_of(trip->radius)];
}

static int32_t start_of(const tt_graph *graph, const tt_trip *trip)
{
    return tt_graph_node_at(graph, tt_square_at(trip->from, graph->span));
}

void tt_planner_find_place(tt_planner *planner, tt_trip *trip, tt_vec place)
{
    const tt_graph *graph = graph_for(planner, trip);
    make_end_reachable(planner, graph, graph->nodes[start_of(graph, trip)].region, trip);
    tt_vec goal = trip->end;
    if (is_clear(planner, goal, tt_add(goal, place), trip->radius)) {
        trip->end = tt_add(goal, place);
        return;
    }
    for (tt_vec part = tt_scale(place, 1, 2); tt_extent(part) > TT_TILE / 4; part = tt_scale(part, 1, 2))
        if (is_clear(planner, goal, tt_add(trip->end, part), trip->radius))
            trip->end = tt_add(trip->end, part);
}

static bool go_straight(tt_planner *planner, tt_trip *trip)
{
    if (!is_in_line(planner, trip, trip->end))
        return false;
    trip->waypoint = trip->end;
    return true;
}

bool tt_planner_advance(tt_planner *planner, tt_trip *trip)
{
    planner->work_left -= TT_WORK_SQUARE;
    if (go_straight(planner, trip) || (trip->route && follow_route(planner, trip)))
        return true;
    const tt_graph *graph = graph_for(planner, trip);
    int32_t start = start_of(graph, trip);
    trip->route = 0;
    make_end_reachable(planner, graph, graph->nodes[start].region, trip);
    return go_straight(planner, trip) ||
           (find_route(planner, graph, start, trip) && follow_route(planner, trip));
}
