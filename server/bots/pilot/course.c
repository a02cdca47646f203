#include "server/bots/pilot/course.h"

enum { HORIZON_MS = 900, MOST_STRIDES = 8 };

/* Costs are lengths: how much further from its goal the pilot would sooner be. */
enum { GRAZE_TILES = 4, HIT_TILES = 40 };

/* The ship keeps a velocity for a time, and then stands. */
typedef struct {
    tt_vec velocity;
    int32_t time_ms;
} move;

typedef struct {
    int32_t distance, time_ms;
} approach;

/* Of a thing that is at `offset` at time 0, within a span of time. */
static approach closest_approach(tt_vec offset, tt_vec velocity, int32_t from_ms, int32_t to_ms)
{
    int64_t speed_squared = tt_dot(velocity, velocity);
    int64_t time_ms = speed_squared > 0 ? -tt_dot(offset, velocity) * TT_SECOND_MS / speed_squared : 0;
    int32_t within_ms = time_ms < from_ms ? from_ms : time_ms > to_ms ? to_ms : (int32_t)time_ms;
    return (approach){tt_rough_length(tt_advance(offset, velocity, within_ms)), within_ms};
}

/* The very start is left out, since no move can change it. */
static approach approach_during(const tt_radar *radar, move plan, const tt_blip *threat)
{
    int32_t from_ms = tt_max(radar->shield_ms, radar->elapsed_ms / 2);
    tt_vec offset = tt_subtract(threat->at, radar->ship.at);
    approach standing = closest_approach(tt_advance(offset, plan.velocity, -plan.time_ms), threat->velocity,
                                         tt_max(from_ms, plan.time_ms), HORIZON_MS);
    if (plan.time_ms <= from_ms)
        return standing;
    approach moving =
        closest_approach(offset, tt_subtract(threat->velocity, plan.velocity), from_ms, plan.time_ms);
    return moving.distance < standing.distance ? moving : standing;
}

static bool is_out_of_reach(const tt_radar *radar, const tt_blip *threat, int32_t margin)
{
    int64_t speeds = (int64_t)radar->type->speed + tt_rough_length(threat->velocity);
    return tt_extent(tt_subtract(threat->at, radar->ship.at)) >
           speeds * HORIZON_MS / TT_SECOND_MS + radar->ship.radius + threat->radius + margin;
}

/* What comes soon counts for more, as there will be less time to think again. */
static int64_t danger_from(const tt_radar *radar, move plan, const tt_blip *threat, int32_t margin)
{
    if (!threat->hurts || is_out_of_reach(radar, threat, margin))
        return 0;
    approach closest = approach_during(radar, plan, threat);
    int64_t gap = closest.distance - radar->ship.radius - threat->radius, tile = radar->scene->game->scale;
    if (gap >= margin)
        return 0;
    int64_t cost = tile * GRAZE_TILES * (margin - gap) / margin + (gap < margin / 4 ? tile * HIT_TILES : 0);
    return cost * (HORIZON_MS + HORIZON_MS / 4 - closest.time_ms) / HORIZON_MS;
}

static int64_t danger_of(const tt_radar *radar, move plan, int32_t margin)
{
    int64_t danger = 0;
    if (radar->shield_ms >= HORIZON_MS)
        return 0;
    for (int i = 0; i < radar->bodies.count; i++)
        danger += danger_from(radar, plan, &radar->bodies.items[i], margin);
    for (int i = 0; i < radar->bullets.count; i++)
        danger += danger_from(radar, plan, &radar->bullets.items[i], margin);
    return danger;
}

static tt_vec end_of(const tt_radar *radar, move plan)
{
    return tt_advance(radar->ship.at, plan.velocity, plan.time_ms);
}

static int64_t cost_of(const tt_radar *radar, const tt_course_wish *wish, move plan)
{
    return danger_of(radar, plan, wish->margin) + tt_length(tt_subtract(wish->goal, end_of(radar, plan)));
}

/* The last stride may end at the window's edge, but none may be wasted there. */
static bool is_possible(const tt_radar *radar, move plan, int32_t stride_ms)
{
    tt_vec almost = end_of(radar, (move){plan.velocity, plan.time_ms - stride_ms / 2});
    return tt_is_same(tt_radar_confine(radar, almost), almost) && !tt_radar_is_blocked(radar, almost);
}

/* The cost of the best move that way, of 1, 2, 4 or 8 strides. */
static int64_t cost_of_heading(const tt_radar *radar, const tt_course_wish *wish, tt_vec heading)
{
    if (tt_is_zero(heading))
        return cost_of(radar, wish, (move){0});
    int64_t least = INT64_MAX;
    move plan = {.velocity = tt_with_length(heading, radar->type->speed)};
    for (int strides = 1; strides <= MOST_STRIDES; strides++) {
        plan.time_ms = tt_min(strides * wish->stride_ms, HORIZON_MS);
        if (!is_possible(radar, plan, wish->stride_ms))
            break;
        int64_t cost = (strides & (strides - 1)) == 0 ? cost_of(radar, wish, plan) : INT64_MAX;
        least = cost < least ? cost : least;
    }
    return least;
}

tt_vec tt_course_choose(const tt_radar *radar, const tt_course_wish *wish)
{
    static const tt_vec compass[] = {{0, 0},  {-1, 0}, {1, 0},   {0, 1}, {0, -1},
                                     {-1, 1}, {1, 1},  {-1, -1}, {1, -1}};
    int32_t habit = radar->type->speed * wish->stride_ms / TT_SECOND_MS / 4;
    tt_vec best = {0};
    int64_t least = INT64_MAX;
    for (int i = 0; i < TT_COUNT_OF(compass); i++) {
        tt_vec heading = tt_scale(compass[i], radar->scene->game->scale, 1);
        int64_t cost = cost_of_heading(radar, wish, heading);
        if (cost < INT64_MAX && tt_is_same(heading, wish->heading))
            cost -= habit;
        if (cost < least) {
            least = cost;
            best = heading;
        }
    }
    return best;
}

bool tt_course_is_safe(const tt_radar *radar, int32_t margin)
{
    return danger_of(radar, (move){radar->ship.velocity, HORIZON_MS / 2}, margin) == 0;
}
