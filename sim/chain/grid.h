/* A spatial index, rebuilt each tick by counting sort. It has about as many cells as it has entities and
 * wraps round when they spread further, so its cost never depends on the size of the map. */
#ifndef TT_CHAIN_GRID_H
#define TT_CHAIN_GRID_H

#include "sim/chain/table.h"

typedef struct {
    tt_vec at;
    int32_t slot;
    int32_t reach; /* the owner's choice: a radius or a sight */
} tt_spot;

typedef struct {
    TT_LIST(tt_spot) spots;  /* by cell */
    TT_LIST(int32_t) starts; /* each cell's first spot, and then the end */
    tt_vec low, high;        /* the box round all spots */
    int32_t longest_reach;
    int cell_bits, column_bits;
    int32_t column_mask, row_mask;
} tt_grid;

/* Indexes a run of entities in cells of 1 << cell_bits. `reaches` is indexed by slot. */
void tt_grid_build(tt_grid *grid, const tt_table *entities, tt_slot_run run, const int32_t *reaches,
                   int cell_bits);
void tt_grid_free(tt_grid *grid);

/* Walks, a row of cells at a time, over spots that include all those in a box, each once. */
typedef struct {
    const tt_spot *first, *end;
    int32_t row, first_row, end_row;
    int32_t column, end_column, wrapped_columns;
} tt_sweep;

static inline tt_sweep tt_grid_sweep(const tt_grid *grid, tt_vec centre, int32_t reach)
{
    int32_t left = tt_max(centre.x - reach, grid->low.x), right = tt_min(centre.x + reach, grid->high.x);
    int32_t top = tt_max(centre.y - reach, grid->low.y), bottom = tt_min(centre.y + reach, grid->high.y);
    if (left > right || top > bottom)
        return (tt_sweep){0};
    int32_t column = (left - grid->low.x) >> grid->cell_bits, row = (top - grid->low.y) >> grid->cell_bits;
    int32_t columns = 1 + tt_min(((right - grid->low.x) >> grid->cell_bits) - column, grid->column_mask);
    int32_t rows = 1 + tt_min(((bottom - grid->low.y) >> grid->cell_bits) - row, grid->row_mask);
    column &= grid->column_mask;
    int32_t end_column = tt_min(column + columns, grid->column_mask + 1);
    return (tt_sweep){.row = row,
                      .first_row = row,
                      .end_row = row + rows,
                      .column = column,
                      .end_column = end_column,
                      .wrapped_columns = column + columns - end_column};
}

static inline bool tt_sweep_next(tt_sweep *sweep, const tt_grid *grid)
{
    if (sweep->row == sweep->end_row) {
        if (sweep->wrapped_columns == 0)
            return false;
        sweep->row = sweep->first_row;
        sweep->column = 0;
        sweep->end_column = sweep->wrapped_columns;
        sweep->wrapped_columns = 0;
    }
    const int32_t *starts = grid->starts.items + ((sweep->row++ & grid->row_mask) << grid->column_bits);
    sweep->first = grid->spots.items + starts[sweep->column];
    sweep->end = grid->spots.items + starts[sweep->end_column];
    return true;
}

/* The order of the walk depends on hidden entities, so no result may depend on it. */
#define TT_EACH_SPOT(spot, grid, centre, reach)                                                              \
    for (tt_sweep sweep = tt_grid_sweep(grid, centre, reach); tt_sweep_next(&sweep, grid);)                  \
        for (const tt_spot *spot = sweep.first; spot < sweep.end; spot++)

#endif
