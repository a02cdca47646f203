#include "sim/chain/grid.h"

#include <stdlib.h>
#include <string.h>

static int bits_for(int32_t largest)
{
    return largest == 0 ? 0 : 32 - __builtin_clz(largest);
}

static void find_bounds(const int32_t *values, int count, int32_t *low, int32_t *high)
{
    int32_t least = INT32_MAX, most = 0;
    for (int i = 0; i < count; i++) {
        least = tt_min(least, values[i]);
        most = tt_max(most, values[i]);
    }
    *low = least;
    *high = most;
}

static int choose_cells(tt_grid *grid, int count, int cell_bits)
{
    int column_bits = bits_for((grid->high.x - grid->low.x) >> cell_bits);
    int row_bits = bits_for((grid->high.y - grid->low.y) >> cell_bits);
    while (column_bits + row_bits > bits_for(count) + 1) {
        if (column_bits > row_bits)
            column_bits--;
        else
            row_bits--;
    }
    grid->cell_bits = cell_bits;
    grid->column_bits = column_bits;
    grid->column_mask = (1 << column_bits) - 1;
    grid->row_mask = (1 << row_bits) - 1;
    return 1 << (column_bits + row_bits);
}

static void find_cells(tt_grid grid, const int32_t *xs, const int32_t *ys, int count, int32_t *restrict cells)
{
    for (int i = 0; i < count; i++)
        cells[i] = ((ys[i] - grid.low.y) >> grid.cell_bits & grid.row_mask) << grid.column_bits |
                   ((xs[i] - grid.low.x) >> grid.cell_bits & grid.column_mask);
}

void tt_grid_build(tt_grid *grid, const tt_table *entities, tt_slot_run run, const int32_t *reaches,
                   int cell_bits)
{
    const int32_t *xs = entities->columns[TT_X] + run.first, *ys = entities->columns[TT_Y] + run.first;
    int32_t shortest_reach;
    find_bounds(xs, run.count, &grid->low.x, &grid->high.x);
    find_bounds(ys, run.count, &grid->low.y, &grid->high.y);
    find_bounds(reaches + run.first, run.count, &shortest_reach, &grid->longest_reach);
    grid->spots.count = run.count;
    if (run.count == 0)
        return;

    int cell_count = choose_cells(grid, run.count, cell_bits);
    TT_RESERVE(grid->starts, (4 << bits_for(run.count)) / 2 + 1);
    TT_RESERVE(grid->spots, run.count);
    int32_t *cells = entities->spare, *starts = grid->starts.items;
    find_cells(*grid, xs, ys, run.count, cells);

    memset(starts, 0, (cell_count + 1) * sizeof *starts);
    for (int i = 0; i < run.count; i++)
        starts[cells[i]]++;
    for (int cell = 0, end = 0; cell <= cell_count; cell++)
        starts[cell] = end += starts[cell];
    for (int i = run.count; i-- > 0;)
        grid->spots.items[--starts[cells[i]]] =
            (tt_spot){{xs[i], ys[i]}, run.first + i, reaches[run.first + i]};
}

void tt_grid_free(tt_grid *grid)
{
    free(grid->spots.items);
    free(grid->starts.items);
}
