/* Walks units to their waypoints. A unit repeats one whole-number step for a stride of many ticks, which
 * the packed encoding sends for nothing. The next stride makes up for the rounding. */
#include "sim/chain/sieve.h"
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
    tt_vec step = tt_add(tt_get_vec(unit, TT_STEP_X), tt_get_vec(unit, TT_SWAY_X));
    tt_vec wanted = tt_add(tt_entity_position(unit), step);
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

static int32_t ground_radius_of(const tt_unit_type *type)
{
    return type->body == TT_ON_GROUND ? type->radius : 0;
}

/* Moves those that are in the middle of a stride and can meet nothing, and marks the others that move. */
TT_WIDE static void coast(const tt_level *level, const int32_t *radii, int32_t *restrict xs,
                          int32_t *restrict ys, int32_t *restrict strides, int32_t *restrict marks)
{
    int32_t *const *columns = level->entities.columns;
    const int32_t *gaits = columns[TT_GAIT], *step_xs = columns[TT_STEP_X], *step_ys = columns[TT_STEP_Y];
    const int32_t *sway_xs = columns[TT_SWAY_X], *sway_ys = columns[TT_SWAY_Y];
    const int32_t *waypoint_xs = columns[TT_WAYPOINT_X], *waypoint_ys = columns[TT_WAYPOINT_Y];
    for (int slot = 0, count = level->sorted_count; slot < count; slot++) {
        int32_t walks = tt_mask_of_walking(gaits[slot]);
        tt_vec from = {xs[slot], ys[slot]};
        tt_vec step = {(walks & step_xs[slot]) + sway_xs[slot], (walks & step_ys[slot]) + sway_ys[slot]};
        tt_vec left = {waypoint_xs[slot] - from.x - step.x, waypoint_ys[slot] - from.y - step.y};
        int32_t may_meet_wall = tt_mask(!tt_step_stays_on_tiles(from, step, radii[slot])) |
                                (tt_mask(radii[slot] == 0) & (step.x | step.y));
        int32_t mark = may_meet_wall | (walks & (tt_mask(strides[slot] == 0) | tt_mask(tt_is_zero(left))));
        int32_t coasts = tt_mask(mark == 0);
        xs[slot] += coasts & step.x;
        ys[slot] += coasts & step.y;
        strides[slot] += coasts & walks;
        marks[slot] = mark;
    }
}

void tt_control_movement(tt_level *level)
{
    int32_t *const *columns = level->entities.columns;
    coast(level, tt_level_column_of(level, ground_radius_of), columns[TT_X], columns[TT_Y],
          columns[TT_STRIDE], tt_marks_of(level));
    TT_EACH_MARKED (unit, level, tt_level_elders(level), tt_marks_of(level), TT_ANY_BIT) {
        if (tt_is_walking(unit))
            walk(unit);
        else
            tt_displace(unit, tt_get_vec(unit, TT_SWAY_X));
    }
}
