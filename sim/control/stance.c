#include "sim/control/stance.h"

#include "sim/control/trip.h"

_Static_assert(TT_MAX_TEAMS < 32, "five questions tell the teams apart");

static inline uint32_t answers(uint32_t yes, uint32_t no)
{
    return yes | no << 16;
}

/* Does it head along that axis, or against it? It may do neither. */
static inline uint32_t answer_for_axis(int32_t along, int32_t least)
{
    return answers(along > least, -along > least);
}

/* The heading is zero for one that stands or waits. */
static inline uint32_t stance_of(uint32_t team, tt_vec heading)
{
    int32_t extent = tt_extent(heading);
    return answers(team, ~team & 31) << 5 | answers(extent > 0, extent == 0) << 4 |
           answer_for_axis(2 * heading.x, extent) << 3 | answer_for_axis(2 * heading.y, extent) << 2 |
           answer_for_axis(3 * (heading.x + heading.y), 2 * extent) << 1 |
           answer_for_axis(3 * (heading.x - heading.y), 2 * extent);
}

static int32_t speed_of(const tt_unit_type *type)
{
    return type->speed;
}

/* What cannot give way clashes with all. So does what a seat steers, whose heading is not its step. */
TT_WIDE static void take_stances(const tt_level *level, const int32_t *speeds, uint32_t *restrict stances)
{
    int32_t *const *columns = level->entities.columns;
    const int32_t *teams = columns[TT_TEAM], *seats = columns[TT_SEAT], *gaits = columns[TT_GAIT];
    const int32_t *xs = columns[TT_STEP_X], *ys = columns[TT_STEP_Y];
    for (int slot = 0, count = level->sorted_count; slot < count; slot++) {
        int32_t walks = tt_mask_of_walking(gaits[slot]);
        stances[slot] = stance_of(teams[slot], (tt_vec){walks & xs[slot], walks & ys[slot]}) |
                        tt_mask(speeds[slot] == 0) | tt_mask(seats[slot] != 0);
    }
}

void tt_take_stances(tt_level *level)
{
    TT_RESERVE(level->stances, level->sorted_count);
    take_stances(level, tt_level_column_of(level, speed_of), level->stances.items);
}

TT_WIDE static void unite_threes(const uint32_t *cells, int32_t count, int32_t apart, uint32_t *restrict out)
{
    for (const uint32_t *end = cells + count; cells < end; cells++)
        *out++ = cells[-apart] | cells[0] | cells[apart];
}

const uint32_t *tt_stances_around(tt_level *level, const int32_t *cells)
{
    const tt_grid *bodies = &level->bodies;
    int32_t count = bodies->cell_mask + 1, columns = bodies->columns, margin = columns + 1;
    TT_RESERVE(level->cell_stances, 2 * bodies->starts.capacity);
    uint32_t *own = level->cell_stances.items + margin, *across = own + count + margin + columns;
    const uint32_t *stances = level->stances.items;
    tt_fill((int32_t *)own, count, 0);
#pragma GCC unroll 4
    for (ptrdiff_t slot = 0, end = bodies->count; slot < end; slot++)
        own[cells[slot]] |= stances[slot];
    memcpy(own - margin, own + count - margin, margin * sizeof *own); /* cells wrap round */
    memcpy(own + count, own, margin * sizeof *own);
    unite_threes(own - columns, count + 2 * columns, 1, across - columns);
    unite_threes(across, count, columns, own);
    return own;
}
