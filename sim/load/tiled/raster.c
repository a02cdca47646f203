#include "sim/load/tiled/raster.h"

#include <stdlib.h>

/* A sweep over rows or, with x and y swapped, over columns. */
typedef struct {
    tt_raster *raster;
    const tt_outline *outline;
    bool is_by_column;
    int32_t first_line, end_line; /* those with crossings */
} sweep;

void tt_raster_block_tile(tt_raster *raster, tt_vec tile)
{
    if (tt_ground_is_open(raster->ground, tile.x, tile.y))
        tt_ground_block(raster->ground, tile.x, tile.y);
}

static void block_run(tt_ground *ground, int32_t first_x, int32_t end_x, int32_t y)
{
    uint64_t *row = tt_ground_row(ground, y);
    int32_t first = tt_max(first_x, 0), last = tt_min(end_x, ground->width) - 1;
    for (int32_t word = first >> 6; first <= last && word <= last >> 6; word++) {
        if (!row[word])
            continue;
        uint64_t run = UINT64_MAX << (word == first >> 6 ? first & 63 : 0) &
                       UINT64_MAX >> (word == last >> 6 ? 63 - (last & 63) : 0);
        ground->wall_count += __builtin_popcountll(row[word] & run);
        row[word] &= ~run;
    }
}

static tt_vec oriented(const sweep *pass, tt_vec v)
{
    return pass->is_by_column ? (tt_vec){v.y, v.x} : v;
}

/* The first tile whose centre is at or past a coordinate. */
static int32_t first_centre_from(int32_t coordinate)
{
    return tt_tile_of(coordinate + TT_TILE / 2 - 1);
}

static bool cross_edge(sweep *pass, tt_vec from, tt_vec to)
{
    tt_raster *raster = pass->raster;
    tt_vec top = from.y <= to.y ? from : to, way = tt_subtract(from.y <= to.y ? to : from, top);
    int32_t line_count = oriented(pass, (tt_vec){raster->ground->width, raster->ground->height}).y;
    int32_t first = tt_max(first_centre_from(top.y), 0),
            end = tt_min(first_centre_from(top.y + way.y), line_count);
    if (way.y == 0 || first >= end)
        return true;
    if (!tt_tiled_spend(raster->reader, TT_BUDGET_STEPS, end - first, pass->outline->place))
        return false;
    TT_RESERVE(raster->lines, end);
    for (int32_t line = first; line < end; line++) {
        /* Rounded up, a crossing compares with a centre just as its exact value would. */
        int64_t across = (int64_t)way.x * (line * TT_TILE + TT_TILE / 2 - top.y);
        TT_APPEND(raster->lines.items[line], top.x + (int32_t)(across / way.y) + (across % way.y > 0));
    }
    pass->first_line = tt_min(pass->first_line, first);
    pass->end_line = tt_max(pass->end_line, end);
    return true;
}

static void block_stretch(const sweep *pass, int32_t line, int32_t from, int32_t to)
{
    int32_t first = first_centre_from(tt_min(from, to)), end = first_centre_from(tt_max(from, to));
    if (first == end)
        tt_raster_block_tile(pass->raster, oriented(pass, (tt_vec){tt_tile_of((from + to) >> 1), line}));
    else if (!pass->is_by_column)
        block_run(pass->raster->ground, first, end, line);
}

static int compare_crossings(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* The crossings of an area pair up. Those of an open line stand alone. */
static void block_line(const sweep *pass, int32_t line, const tt_crossings *crossings)
{
    int pairs = pass->outline->is_closed;
    if (pairs && crossings->count > 2)
        qsort(crossings->items, crossings->count, sizeof *crossings->items, compare_crossings);
    for (int i = 0; i + pairs < crossings->count; i += 1 + pairs)
        block_stretch(pass, line, crossings->items[i], crossings->items[i + pairs]);
}

/* Returns whether the outline crossed any line. */
static bool run_sweep(tt_raster *raster, const tt_outline *outline, bool is_by_column)
{
    sweep pass = {raster, outline, is_by_column, INT32_MAX, 0};
    const tt_vec *points = outline->points.items;
    int count = outline->points.count;
    bool is_whole = true;
    for (int i = 0; is_whole && i < count - !outline->is_closed; i++)
        is_whole = cross_edge(&pass, oriented(&pass, points[i]), oriented(&pass, points[(i + 1) % count]));
    for (int32_t line = pass.first_line; line < pass.end_line; line++) {
        if (is_whole)
            block_line(&pass, line, &raster->lines.items[line]);
        raster->lines.items[line].count = 0;
    }
    return pass.end_line > 0;
}

void tt_raster_block(tt_raster *raster, const tt_outline *outline)
{
    bool crosses_rows = run_sweep(raster, outline, false), crosses_columns = run_sweep(raster, outline, true);
    if (!crosses_rows && !crosses_columns)
        tt_raster_block_tile(raster, (tt_vec){tt_tile_of(outline->centre.x), tt_tile_of(outline->centre.y)});
}

void tt_raster_free(tt_raster *raster)
{
    for (int i = 0; i < raster->lines.capacity; i++)
        free(raster->lines.items[i].items);
    free(raster->lines.items);
}
