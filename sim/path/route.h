/* What the parts of the planner share: routes, and the way along them. */
#ifndef TT_PATH_ROUTE_H
#define TT_PATH_ROUTE_H

#include "sim/path/planner.h"

/* The middles of two neighbouring nodes are never further apart. */
enum { TT_NEARBY = 2 * TT_BLOCK * TT_TILE };

static inline bool tt_is_nearby(tt_vec a, tt_vec b)
{
    return tt_extent(tt_subtract(a, b)) <= TT_NEARBY;
}

/* Whether the trip's unit could walk straight between two points, of which it fits the first. */
static inline bool tt_is_in_line(tt_planner *planner, const tt_trip *trip, tt_vec from, tt_vec to)
{
    const tt_ground *ground = tt_planner_ground(planner);
    if (ground->wall_count == 0)
        return tt_ground_fits(ground, to, trip->radius);
    int32_t rows = tt_ground_rows_clear(ground, from, to, trip->radius);
    planner->work_left -= (2 + tt_abs(rows)) * TT_WORK_ROW;
    return rows > 0;
}

/* Joins a route that serves, or else searches for one. Returns false when it has to wait. */
bool tt_route_find(tt_planner *planner, const tt_graph *graph, tt_trip *trip);

void tt_route_continue_search(tt_planner *planner);

/* Sets the waypoint. Returns false when the unit has strayed too far from its route. */
bool tt_route_follow(tt_planner *planner, tt_trip *trip);

#endif
