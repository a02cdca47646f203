/* Turns a shared route into one unit's next waypoint. */
#include "sim/path/detour.h"
#include "sim/path/route.h"

enum { FURTHEST_SHORTCUT = 16 }; /* in points of the route */

static void look_ahead(tt_planner *planner, const tt_route *route, tt_trip *trip)
{
    const tt_vec *points = route->points.items;
    int32_t last = route->points.count - 1;
    while (trip->aim < last && tt_is_nearby(trip->from, points[trip->aim + 1]))
        trip->aim++;
    for (int32_t ahead = FURTHEST_SHORTCUT; ahead > 0 && trip->aim < last; ahead /= 2) {
        int32_t further = tt_min(trip->aim + ahead, last);
        if (tt_is_in_line(planner, trip, trip->from, points[further])) {
            trip->aim = further;
            return;
        }
    }
}

/* Each unit of a group walks as far to the side of the route as its own end lies. */
static tt_vec lane_of(const tt_route *route, const tt_trip *trip)
{
    const tt_vec *points = route->points.items;
    tt_vec along =
        tt_subtract(points[tt_min(trip->aim + 1, route->points.count - 1)], points[tt_max(trip->aim - 2, 0)]);
    if (tt_is_zero(along))
        return along;
    return tt_scale((tt_vec){-along.y, along.x}, tt_cross(along, tt_subtract(trip->end, route->middle_lane)),
                    tt_dot(along, along));
}

/* Half-way to its aim, a unit looks again and so cuts the corner that a node's middle would make. */
static tt_vec half_way(const tt_planner *planner, const tt_trip *trip, tt_vec aim)
{
    tt_vec way = tt_subtract(aim, trip->from), middle = tt_add(trip->from, tt_scale(way, 1, 2));
    bool is_far = tt_extent(way) > TT_BLOCK * TT_TILE;
    return is_far && tt_ground_fits(tt_planner_ground(planner), middle, trip->radius) ? middle : aim;
}

/* The route's next point must be nearby from there, or the unit's aim would not advance. */
static bool can_walk_to(tt_planner *planner, const tt_route *route, const tt_trip *trip, tt_vec point)
{
    const tt_vec *points = route->points.items;
    return tt_is_nearby(point, points[tt_min(trip->aim + 1, route->points.count - 1)]) &&
           tt_is_in_line(planner, trip, points[trip->aim], point) &&
           tt_is_in_line(planner, trip, trip->from, point);
}

/* Where walls leave no room for its lane, a unit moves in towards the route. */
static bool keep_lane(tt_planner *planner, const tt_route *route, tt_trip *trip)
{
    tt_vec aim = route->points.items[trip->aim], lane = lane_of(route, trip);
    while (!can_walk_to(planner, route, trip, tt_add(aim, lane))) {
        if (tt_is_zero(lane))
            return false;
        lane = tt_extent(lane) > TT_TILE ? tt_scale(lane, 1, 2) : (tt_vec){0};
    }
    trip->waypoint = half_way(planner, trip, tt_add(aim, lane));
    return true;
}

bool tt_route_follow(tt_planner *planner, tt_trip *trip)
{
    const tt_route *route = &planner->routes.items[trip->route - 1];
    int32_t count = route->points.count;
    look_ahead(planner, route, trip);
    /* The aim only ever advances. Were it to go back, two detours could send the unit to and fro. */
    if (trip->aim == count - 1 && tt_is_nearby(trip->from, route->points.items[trip->aim]))
        trip->aim = count;
    if (trip->aim < count && keep_lane(planner, route, trip))
        return true;
    tt_vec aim = trip->aim < count ? route->points.items[trip->aim] : trip->end;
    tt_detour detour = {tt_planner_ground(planner), trip->from, aim, trip->radius};
    return tt_detour_first_corner(&detour, &planner->detour_open, &planner->work_left, &trip->waypoint);
}
