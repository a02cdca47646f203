#include "sim/chain/grid.h"

#include <stdlib.h>
#include <string.h>

/* With four cells a side, the eight neighbours of a cell are all different. */
enum { FEWEST_BITS = 2, COARSEST_CELL_BITS = TT_TILE_BITS + 4 };

static int bits_for(int32_t largest)
{
    return largest == 0 ? 0 : 32 - __builtin_clz(largest);
}

TT_WIDE static void find_bounds(const int32_t *values, int count, int32_t *low, int32_t *high)
{
    int32_t least = INT32_MAX, most = 0;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        least = tt_min(least, values[i]);
        most = tt_max(most, values[i]);
    }
    *low = least;
    *high = most;
}

static void choose_cells(tt_grid *grid, int most_bits, int cell_bits)
{
    int column_bits = tt_max(bits_for((grid->high.x - grid->low.x) >> cell_bits), FEWEST_BITS);
    int row_bits = tt_max(bits_for((grid->high.y - grid->low.y) >> cell_bits), FEWEST_BITS);
    while (column_bits + row_bits > most_bits) {
        if (column_bits > row_bits)
            column_bits--;
        else
            row_bits--;
    }
    grid->cell_bits = cell_bits;
    grid->column_bits = column_bits;
    grid->columns = 1 << column_bits;
    grid->rows = 1 << row_bits;
    grid->cell_mask = grid->columns * grid->rows - 1;
}

TT_WIDE static void find_cells(tt_grid grid, const int32_t *xs, const int32_t *ys, int32_t *restrict cells)
{
    for (int i = 0; i < grid.count; i++)
        cells[i] = tt_grid_cell(&grid, (tt_vec){xs[i], ys[i]});
}

static void reserve(tt_grid *grid, int cell_count)
{
    int room = 2 * grid->count + TT_LANES;
    TT_RESERVE(grid->starts, 2 * cell_count);
    TT_RESERVE(grid->memory, 4 * room);
    grid->xs = grid->memory.items;
    grid->ys = grid->xs + room;
    grid->slots = grid->ys + room;
    grid->reaches = grid->slots + room;
}

TT_WIDE static int64_t count_cellmates(const int32_t *counts, int32_t cell_count)
{
    uint32_t sum = 0;
    for (int32_t cell = 0; cell < cell_count; cell++)
        sum += counts[cell] * tt_min(counts[cell] - 1, 255);
    return sum;
}

/* Leaves each cell's start where its spots will end. */
static void count_spots(tt_grid *grid, const int32_t *cells)
{
    int32_t *starts = grid->starts.items, cell_count = grid->cell_mask + 1;
    ptrdiff_t count = grid->count;
    tt_fill(starts, cell_count, 0);
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; i++)
        starts[cells[i]]++;
    grid->cellmates = count_cellmates(starts, cell_count);
#pragma GCC unroll 8
    for (int32_t cell = 0, end = 0; cell < cell_count; cell++)
        starts[cell] = end += starts[cell];
}

static void place_spots(tt_grid grid, const tt_table *entities, int32_t first, const int32_t *reaches)
{
    const int32_t *xs = entities->columns[TT_X], *ys = entities->columns[TT_Y], *cells = entities->spare;
#pragma GCC unroll 4
    for (ptrdiff_t slot = first, end = slot + grid.count; slot < end; slot++) {
        size_t index = (uint32_t)--grid.starts.items[cells[slot]];
        grid.xs[index] = xs[slot];
        grid.ys[index] = ys[slot];
        grid.slots[index] = (int32_t)slot;
        grid.reaches[index] = reaches[slot];
    }
}

static void repeat_first_cells(const tt_grid *grid)
{
    int32_t *starts = grid->starts.items, *repeats = starts + grid->cell_mask + 1;
    int32_t count = grid->count, last = grid->columns + 2;
    for (int32_t cell = 0; cell <= last; cell++)
        repeats[cell] = starts[cell] + count;
    int32_t *columns[] = {grid->xs, grid->ys, grid->slots, grid->reaches};
    for (int i = 0; i < TT_COUNT_OF(columns); i++)
        memcpy(columns[i] + count, columns[i], starts[last] * sizeof *columns[i]);
}

void tt_grid_build(tt_grid *grid, const tt_table *entities, tt_slot_run run, const int32_t *reaches,
                   int cell_bits)
{
    const int32_t *xs = entities->columns[TT_X] + run.first, *ys = entities->columns[TT_Y] + run.first;
    int32_t shortest_reach;
    find_bounds(xs, run.count, &grid->low.x, &grid->high.x);
    find_bounds(ys, run.count, &grid->low.y, &grid->high.y);
    find_bounds(reaches + run.first, run.count, &shortest_reach, &grid->longest_reach);
    grid->count = run.count;
    if (run.count == 0)
        return;

    /* Room for any spread, so that moving about never allocates. */
    int most_bits = tt_max(bits_for(run.count + run.count / 2), 2 * FEWEST_BITS);
    reserve(grid, 1 << most_bits);
    choose_cells(grid, most_bits, cell_bits);
    find_cells(*grid, xs, ys, entities->spare + run.first);
    count_spots(grid, entities->spare + run.first);
    place_spots(*grid, entities, run.first, reaches);
    repeat_first_cells(grid);
}

int tt_grid_next_cell_bits(const tt_grid *grid, int finest, int fewest)
{
    int64_t eighths = 8 * grid->cellmates / tt_max(grid->count, 1);
    return tt_clamp(grid->cell_bits + (eighths < fewest) - (eighths > INT64_C(8) * fewest), finest,
                    COARSEST_CELL_BITS);
}

void tt_grid_free(tt_grid *grid)
{
    free(grid->memory.items);
    free(grid->starts.items);
}

void tt_grids_free(tt_grids *grids)
{
    for (int i = 0; i < grids->capacity; i++)
        tt_grid_free(&grids->items[i]);
    free(grids->items);
}
