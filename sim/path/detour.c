#include "sim/path/detour.h"

#include "sim/path/graph.h"

#include <string.h>

enum { SIDE = 64, CELLS = SIDE * SIDE };

/* Its outermost cells count as walls, so no step needs a bounds check. */
typedef struct {
    tt_vec origin;
    uint64_t open[SIDE], reached[SIDE], closed[SIDE];
    uint16_t cost[CELLS], next[CELLS]; /* of the cells that were reached */
} window;

static bool has(const uint64_t rows[SIDE], int32_t x, int32_t y)
{
    return rows[y] >> x & 1;
}

static uint16_t cell_at(tt_vec place)
{
    return (uint16_t)(place.y * SIDE + place.x);
}

static tt_vec place_of(int32_t cell)
{
    return (tt_vec){cell & (SIDE - 1), cell / SIDE};
}

static void open_window(window *area, const tt_ground *ground, tt_vec middle, int span)
{
    area->origin = (tt_vec){middle.x - SIDE / 2, middle.y - SIDE / 2};
    area->open[0] = area->open[SIDE - 1] = 0;
    for (int y = 1; y < SIDE - 1; y++)
        area->open[y] =
            tt_ground_squares(ground, area->origin.x, area->origin.y + y, span) & UINT64_MAX << 2 >> 1;
    memset(area->closed, 0, sizeof area->closed);
    memset(area->reached, 0, sizeof area->reached);
}

static inline void reach(window *area, tt_heap *open, tt_vec from, tt_vec step, tt_vec sought)
{
    tt_vec to = tt_add(from, step);
    int32_t cost = area->cost[cell_at(from)] + tt_open_cost(step, (tt_vec){0});
    if (has(area->reached, to.x, to.y) && cost >= area->cost[cell_at(to)])
        return;
    area->reached[to.y] |= UINT64_C(1) << to.x;
    area->cost[cell_at(to)] = (uint16_t)cost;
    area->next[cell_at(to)] = cell_at(from);
    /* As in the coarse search, an excess in the estimate favours progress. */
    int32_t left = tt_open_cost(to, sought);
    tt_heap_push(open, 6 * cost + 7 * left, cell_at(to));
}

/* A diagonal step needs both cells beside it. */
static void expand(window *area, tt_heap *open, tt_vec place, tt_vec sought)
{
    for (int32_t down = -1; down <= 1; down++) {
        if (!has(area->open, place.x, place.y + down))
            continue;
        uint64_t free_cells =
            area->open[place.y] & area->open[place.y + down] & ~area->closed[place.y + down];
        for (int32_t across = -1; across <= 1; across++)
            if (free_cells >> (place.x + across) & 1)
                reach(area, open, place, (tt_vec){across, down}, sought);
    }
}

/* Searches backwards, so that `next` leads forwards. */
static bool find_way(window *area, tt_heap *open, tt_vec start, tt_vec end, int32_t *work_left)
{
    open->count = 0;
    area->cost[cell_at(end)] = 0;
    area->reached[end.y] = UINT64_C(1) << end.x;
    tt_heap_push(open, 0, cell_at(end));
    while (open->count > 0) {
        tt_vec place = place_of(tt_heap_pop(open));
        if (tt_is_same(place, start))
            return true;
        if (has(area->closed, place.x, place.y))
            continue;
        area->closed[place.y] |= UINT64_C(1) << place.x;
        *work_left -= TT_WORK_SQUARE;
        expand(area, open, place, start);
    }
    return false;
}

static tt_vec centre_of(const window *area, int32_t cell, int span)
{
    return tt_square_centre(tt_add(area->origin, place_of(cell)), span);
}

static tt_vec furthest_in_line(const tt_detour *detour, const window *area, uint16_t start,
                               int32_t *work_left)
{
    int span = tt_span_of(detour->radius), count = 1;
    uint16_t way[SIDE] = {start};
    for (; count < SIDE && area->cost[way[count - 1]] > 0; count++)
        way[count] = area->next[way[count - 1]];

    int in_line = 0;
    for (int hidden = count; hidden - in_line > 1;) {
        int middle = (in_line + hidden) / 2;
        *work_left -= middle * TT_WORK_ROW;
        if (tt_ground_is_clear(detour->ground, detour->from, centre_of(area, way[middle], span),
                               detour->radius))
            in_line = middle;
        else
            hidden = middle;
    }
    return centre_of(area, way[in_line], span);
}

bool tt_detour_first_corner(const tt_detour *detour, tt_heap *open, int32_t *work_left, tt_vec *corner)
{
    int span = tt_span_of(detour->radius);
    tt_vec start = tt_square_at(detour->from, span), end = tt_square_at(detour->to, span);
    if (tt_extent(tt_subtract(end, start)) > SIDE - 6)
        return false;

    window area;
    open_window(&area, detour->ground, (tt_vec){(start.x + end.x) / 2, (start.y + end.y) / 2}, span);
    *work_left -= SIDE * span * span * TT_WORK_ROW;
    start = tt_subtract(start, area.origin);
    if (!find_way(&area, open, start, tt_subtract(end, area.origin), work_left))
        return false;
    *corner = furthest_in_line(detour, &area, cell_at(start), work_left);
    return true;
}
