/* Walks units to their waypoints. A unit repeats one whole-number step for a stride of many ticks, which
 * the packed encoding sends for nothing. The next stride makes up for the rounding. */
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

enum { LONGEST_STRIDE = 32 };

static void begin_stride(tt_entity unit)
{
    int32_t speed = tt_entity_type(unit)->speed;
    tt_vec way = tt_subtract(tt_get_vec(unit, TT_WAYPOINT_X), tt_entity_position(unit));
    tt_vec drift = tt_get_vec(unit, TT_DRIFT_X), step = way;
    tt_vec fine_way = {way.x * TT_FINE - drift.x, way.y * TT_FINE - drift.y};
    int32_t distance = tt_length(fine_way), ticks = 1;
    if (distance <= tt_max(speed, TT_FINE)) {
        drift = (tt_vec){0};
    } else {
        /* Slow units take short strides, so that the drift stays below half a step. */
        ticks = tt_clamp(tt_min(distance / speed, speed / TT_FINE), 1, LONGEST_STRIDE);
        int32_t fine_ticks = TT_FINE * ticks;
        tt_vec travel = tt_add(tt_scale(fine_way, (int64_t)speed * ticks, distance), drift);
        step = tt_scale(travel, 1, fine_ticks);
        drift = (tt_vec){travel.x - step.x * fine_ticks, travel.y - step.y * fine_ticks};
    }
    tt_set_vec(unit, TT_STEP_X, step);
    tt_set_vec(unit, TT_DRIFT_X, drift);
    tt_set(unit, TT_STRIDE, ticks);
}

/* What a wall took from the step goes into lining up with the waypoint, so that corners and gaps of the
 * unit's own width do not hold it. */
static void edge_along_wall(tt_entity unit, tt_vec wanted)
{
    tt_vec at = tt_entity_position(unit), way = tt_subtract(tt_get_vec(unit, TT_WAYPOINT_X), at);
    tt_vec lost = {tt_abs(wanted.x - at.x), tt_abs(wanted.y - at.y)};
    tt_displace(unit, (tt_vec){tt_clamp(way.x, -lost.y, lost.y), tt_clamp(way.y, -lost.x, lost.x)});
    tt_hinder(unit);
    tt_set(unit, TT_STRIDE, 0);
}

static void walk(tt_entity unit)
{
    if (tt_get(unit, TT_STRIDE) == 0)
        begin_stride(unit);
    tt_set(unit, TT_STRIDE, tt_get(unit, TT_STRIDE) - 1);
    tt_vec step = tt_get_vec(unit, TT_STEP_X), wanted = tt_add(tt_entity_position(unit), step);
    if (!tt_displace(unit, step))
        edge_along_wall(unit, wanted);

    tt_vec at = tt_entity_position(unit);
    if (!tt_is_same(at, tt_get_vec(unit, TT_WAYPOINT_X)))
        return;
    if (tt_is_same(at, tt_get_vec(unit, TT_END_X)) && !(tt_get(unit, TT_GAIT) & TT_NEEDS_PLACE)) {
        tt_arrive(unit);
    } else {
        tt_set(unit, TT_GAIT, tt_get(unit, TT_GAIT) | TT_NEEDS_WAYPOINT);
        tt_set(unit, TT_STRIDE, 0);
    }
}

void tt_control_movement(tt_level *level)
{
    const int32_t *gaits = level->entities.columns[TT_GAIT];
    for (int32_t slot = 0, count = level->sorted_count; slot < count; slot++)
        if (gaits[slot] & TT_WALKING)
            walk((tt_entity){level, slot});
}
