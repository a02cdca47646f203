/* One team's pathfinding. A route is a list of coarse points that a group shares; each unit then finds its
 * own next corner along it. A team has a fixed amount of work for each tick, and never lends it. */
#ifndef TT_PATH_PLANNER_H
#define TT_PATH_PLANNER_H

#include "sim/path/chart.h"
#include "sim/path/search.h"

/* Where a body has less than this to spare on either side, it is in a gap or at a wall. */
enum { TT_ELBOW_ROOM = TT_TILE * 3 / 4 };

typedef struct {
    int span;               /* 0 while the route is free */
    TT_LIST(tt_vec) points; /* the middles of its nodes */
    tt_vec middle_lane;     /* a trip with this end keeps to the points, and others beside them */
    bool is_used;           /* since the last sweep */
} tt_route;

/* The last answer to "how near can this region get to that square?". A group asks it many times. */
typedef struct {
    int span;
    int32_t region;
    tt_vec wanted, nearest;
} tt_nearest_memo;

typedef struct {
    tt_chart chart;
    TT_LIST(tt_route) routes;
    tt_search search;
    tt_vec search_lane;
    bool is_searching;
    tt_heap detour_open;
    tt_nearest_memo memo;
    int32_t work_left;
    int32_t next_turn; /* the unit, counted within its team, that is served first */
    uint64_t route_digest;
} tt_planner;

typedef struct {
    tt_vec from;
    int32_t radius;
    tt_vec end;      /* moved to the nearest point that can be reached */
    tt_vec place;    /* in its group, counted from the middle */
    int32_t route;   /* 1 + an index into `routes`, or 0 */
    int32_t aim;     /* the point of the route that it is heading for; past the last, its end */
    tt_vec waypoint; /* the result: a point to walk straight to */
} tt_trip;

void tt_planner_reset(tt_planner *planner, const tt_terrain *terrain);
void tt_planner_free(tt_planner *planner);

/* Grants the team's equal share of the tick's work, and spends it first on a search that is under way. */
void tt_planner_begin_tick(tt_planner *planner, int team_count);

static inline bool tt_planner_can_work(const tt_planner *planner)
{
    return planner->work_left > 0;
}

static inline const tt_ground *tt_planner_ground(const tt_planner *planner)
{
    return &planner->chart.known.ground;
}

/* Both return false when they have to wait for another tick's work. */

/* Sets the trip's end to its place beside a group's goal, as far from it as the walls allow. */
bool tt_planner_find_place(tt_planner *planner, tt_trip *trip, tt_vec goal);

/* Finds the trip's next waypoint. */
bool tt_planner_advance(tt_planner *planner, tt_trip *trip);

/* Whether a unit that was pushed about can keep its waypoint. Near it, a new one avoids the crush there. */
bool tt_planner_can_go_on(tt_planner *planner, const tt_trip *trip);

/* Takes a planned trip into the digest. */
void tt_planner_note(tt_planner *planner, const tt_trip *trip);

/* Frees the routes that are neither among `routes_held` nor new since the last sweep. */
void tt_planner_sweep(tt_planner *planner, const int32_t *routes_held, int count);

/* After the chart has changed: drops what was worked out, of the routes only those that pass a plot.
 * Their holders must let go of them before the planner is next used. */
void tt_planner_forget(tt_planner *planner, tt_plot plot);

static inline bool tt_planner_has_route(const tt_planner *planner, int32_t route)
{
    return route && planner->routes.items[route - 1].span;
}

uint64_t tt_planner_digest(const tt_planner *planner);

#endif
