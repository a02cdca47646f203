/* A team's routes: found, shared and dropped. */
#include "sim/path/route.h"

#include "sim/base/random.h"

static tt_vec middle_of(const tt_graph *graph, int32_t node)
{
    return tt_square_centre(tt_node_square(&graph->nodes.items[node]), graph->span);
}

static tt_route *free_route(tt_planner *planner)
{
    for (int i = 0; i < planner->routes.count; i++)
        if (!planner->routes.items[i].span)
            return &planner->routes.items[i];
    TT_RESERVE(planner->routes, planner->routes.count + 1);
    return &planner->routes.items[planner->routes.count++];
}

/* The search runs from the trip's end to its start, so its parents lead the right way. */
static const tt_route *continue_search(tt_planner *planner)
{
    const tt_search *search = &planner->search;
    planner->is_searching = !tt_search_continue(&planner->search, &planner->work_left);
    if (planner->is_searching)
        return NULL;
    tt_route *route = free_route(planner);
    route->span = search->graph->span;
    route->middle_lane = planner->search_lane;
    route->is_used = true;
    route->points.count = 0;
    for (int32_t node = search->goal; node != TT_NO_NODE; node = search->visits.items[node].parent) {
        TT_APPEND(route->points, middle_of(search->graph, node));
        planner->route_digest = tt_digest(planner->route_digest, node);
    }
    planner->work_left -= route->points.count * TT_WORK_ROW;
    return route;
}

void tt_route_continue_search(tt_planner *planner)
{
    if (planner->is_searching)
        continue_search(planner);
}

/* Where a unit can step onto a route, or TT_NOT_FOUND. `start` is the middle of its own node. */
static int32_t find_entry(tt_planner *planner, const tt_route *route, tt_vec start, const tt_trip *trip)
{
    const tt_vec *points = route->points.items;
    int32_t entry = 0;
    int64_t least = INT64_MAX;
    planner->work_left -= route->points.count / 2 * TT_WORK_ROW;
    for (int32_t i = 0; i < route->points.count; i++) {
        int64_t distance = tt_distance_squared(points[i], start);
        if (distance == 0)
            return i;
        if (distance < least) {
            least = distance;
            entry = i;
        }
    }
    return tt_is_nearby(trip->from, points[entry]) && tt_is_in_line(planner, trip, trip->from, points[entry])
               ? entry
               : TT_NOT_FOUND;
}

static bool join(tt_planner *planner, tt_trip *trip, tt_vec start, tt_vec end)
{
    int span = tt_span_of(trip->radius);
    planner->work_left -= planner->routes.count / 2 * TT_WORK_ROW;
    for (int i = 0; i < planner->routes.count; i++) {
        const tt_route *route = &planner->routes.items[i];
        tt_vec last = route->points.items[route->points.count - 1];
        if (route->span != span || !tt_is_nearby(last, trip->end))
            continue;
        trip->aim = find_entry(planner, route, start, trip);
        if (trip->aim != TT_NOT_FOUND &&
            (tt_is_same(last, end) || tt_is_in_line(planner, trip, last, trip->end))) {
            trip->route = i + 1;
            return true;
        }
    }
    return false;
}

bool tt_route_find(tt_planner *planner, const tt_graph *graph, tt_trip *trip)
{
    int32_t start = tt_graph_node_at(graph, tt_square_at(trip->from, graph->span));
    int32_t end = tt_graph_node_at(graph, tt_square_at(trip->end, graph->span));
    if (join(planner, trip, middle_of(graph, start), middle_of(graph, end)))
        return true;
    if (planner->is_searching)
        return false;
    /* A group that is too wide for one route has several, each with lanes to both sides. */
    tt_vec inwards = {tt_clamp(trip->place.x, -TT_NEARBY / 2, TT_NEARBY / 2),
                      tt_clamp(trip->place.y, -TT_NEARBY / 2, TT_NEARBY / 2)};
    planner->search_lane = tt_subtract(trip->end, inwards);
    tt_search_begin(&planner->search, graph, end, start);
    const tt_route *found = continue_search(planner);
    trip->route = found ? 1 + (int32_t)(found - planner->routes.items) : 0;
    trip->aim = 0;
    return found;
}

void tt_planner_sweep(tt_planner *planner, const int32_t *routes_held, int count)
{
    for (int i = 0; planner->routes.count > 0 && i < count; i++)
        if (routes_held[i])
            planner->routes.items[routes_held[i] - 1].is_used = true;
    for (int i = 0; i < planner->routes.count; i++) {
        tt_route *route = &planner->routes.items[i];
        if (!route->is_used)
            route->span = 0;
        route->is_used = false;
    }
}

static bool passes(const tt_route *route, tt_plot plot)
{
    for (int i = 0; i < route->points.count; i++)
        if (tt_is_nearby(route->points.items[i], tt_plot_nearest(plot, route->points.items[i])))
            return true;
    return false;
}

void tt_planner_forget(tt_planner *planner, tt_plot plot)
{
    planner->is_searching = false;
    planner->memo = (tt_nearest_memo){0};
    for (int i = 0; i < planner->routes.count; i++)
        if (planner->routes.items[i].span && passes(&planner->routes.items[i], plot))
            planner->routes.items[i].span = 0;
}
