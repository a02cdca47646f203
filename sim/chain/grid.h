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

/* Cells are numbered row by row, and the numbers wrap. The first cells are repeated after the last, so
 * that neighbours in a row are always one run of spots. */
typedef struct {
    TT_LIST(tt_spot) spots;  /* by cell; `count` leaves out the repeats */
    TT_LIST(int32_t) starts; /* each cell's first spot */
    tt_vec low, high;        /* the box round all spots */
    int32_t longest_reach;
    int32_t widest; /* the most that a body reaches from its spot; for the owner to set */
    int cell_bits, column_bits;
    int32_t columns, rows, cell_mask;
} tt_grid;

typedef TT_LIST(tt_grid) tt_grids;

/* Indexes a run of entities in cells of 1 << cell_bits. `reaches` is indexed by slot. */
void tt_grid_build(tt_grid *grid, const tt_table *entities, tt_slot_run run, const int32_t *reaches,
                   int cell_bits);
void tt_grid_free(tt_grid *grid);
void tt_grids_free(tt_grids *grids);

static inline int32_t tt_grid_cell(const tt_grid *grid, tt_vec point)
{
    int32_t row = (point.y - grid->low.y) >> grid->cell_bits,
            column = (point.x - grid->low.x) >> grid->cell_bits;
    return ((row << grid->column_bits) + column) & grid->cell_mask;
}

static inline const tt_spot *tt_grid_first_in(const tt_grid *grid, int32_t cell)
{
    return grid->spots.items + grid->starts.items[cell];
}

/* False when the point is out of every spot's reach, as far as the box round them tells. */
static inline bool tt_grid_may_reach(const tt_grid *grid, tt_vec point)
{
    int32_t reach = grid->longest_reach;
    return point.x + reach >= grid->low.x && point.x - reach <= grid->high.x &&
           point.y + reach >= grid->low.y && point.y - reach <= grid->high.y;
}

/* The cells that cover a box, each once. */
typedef struct {
    int32_t cell, columns, rows;
} tt_sweep;

static inline tt_sweep tt_grid_sweep(const tt_grid *grid, tt_vec centre, int32_t reach)
{
    int32_t left = tt_max(centre.x - reach, grid->low.x), right = tt_min(centre.x + reach, grid->high.x);
    int32_t top = tt_max(centre.y - reach, grid->low.y), bottom = tt_min(centre.y + reach, grid->high.y);
    if (left > right || top > bottom)
        return (tt_sweep){0};
    int32_t columns =
        ((right - grid->low.x) >> grid->cell_bits) - ((left - grid->low.x) >> grid->cell_bits) + 1;
    int32_t rows = ((bottom - grid->low.y) >> grid->cell_bits) - ((top - grid->low.y) >> grid->cell_bits) + 1;
    /* What reaches past the end of a row lies in the rows below. */
    return (tt_sweep){tt_grid_cell(grid, (tt_vec){left, top}), tt_min(columns, grid->columns),
                      tt_min(rows + ((columns - 1) >> grid->column_bits), grid->rows)};
}

/* Visits at least the spots within `reach`. Their order depends on hidden entities, so no result may. */
#define TT_EACH_SPOT(spot, grid, centre, reach)                                                              \
    for (tt_sweep sweep = tt_grid_sweep(grid, centre, reach); sweep.rows-- > 0;                              \
         sweep.cell = (sweep.cell + (grid)->columns) & (grid)->cell_mask)                                    \
        for (const tt_spot *spot = tt_grid_first_in(grid, sweep.cell),                                       \
                           *spot##_end = tt_grid_first_in(grid, sweep.cell + sweep.columns);                 \
             spot < spot##_end; spot++)

#endif
