/* A spatial index, rebuilt each tick by counting sort. It has about as many cells as it has entities and
 * wraps round when they spread further, so its cost never depends on the size of the map. */
#ifndef TT_CHAIN_GRID_H
#define TT_CHAIN_GRID_H

#include "sim/base/wide.h"
#include "sim/chain/table.h"

typedef struct {
    tt_vec at;
    int32_t slot;
    int32_t reach; /* the owner's choice: a radius or a sight */
} tt_spot;

/* Cells are numbered row by row, and the numbers wrap. The first cells are repeated after the last, so
 * that neighbours in a row are always one run of spots. */
typedef struct {
    int32_t *xs, *ys, *slots, *reaches; /* of the spots, by cell */
    int32_t count;                      /* leaves out the repeats */
    TT_LIST(int32_t) memory;
    TT_LIST(int32_t) starts; /* each cell's first spot */
    tt_vec low, high;        /* the box round all spots */
    int32_t longest_reach;
    int64_t cellmates; /* the sum, over the spots, of the others in their cells */
    int32_t widest;    /* the most that a body reaches from its spot; for the owner to set */
    int cell_bits, column_bits;
    int32_t columns, rows, cell_mask;
} tt_grid;

typedef TT_LIST(tt_grid) tt_grids;

/* Indexes a run of entities in cells of 1 << cell_bits. `reaches` is indexed by slot. It leaves the cell of
 * each in the table's spare column. */
void tt_grid_build(tt_grid *grid, const tt_table *entities, tt_slot_run run, const int32_t *reaches,
                   int cell_bits);

/* For the next build: cells that are `finest` or coarser, in which a spot has from `fewest` to some eight
 * times as many cellmates, in eighths. They only ever change the time that a search takes. */
int tt_grid_next_cell_bits(const tt_grid *grid, int finest, int fewest);

void tt_grid_free(tt_grid *grid);
void tt_grids_free(tt_grids *grids);

static inline int32_t tt_grid_cell(const tt_grid *grid, tt_vec point)
{
    int32_t row = (point.y - grid->low.y) >> grid->cell_bits,
            column = (point.x - grid->low.x) >> grid->cell_bits;
    return ((row << grid->column_bits) + column) & grid->cell_mask;
}

static inline tt_spot tt_grid_spot(const tt_grid *grid, ptrdiff_t index)
{
    return (tt_spot){{grid->xs[index], grid->ys[index]}, grid->slots[index], grid->reaches[index]};
}

/* False when the point is out of every spot's reach, as far as the box round them tells. */
static inline bool tt_grid_may_reach(const tt_grid *grid, tt_vec point)
{
    int32_t reach = grid->longest_reach;
    return tt_max(tt_max(grid->low.x - point.x, point.x - grid->high.x),
                  tt_max(grid->low.y - point.y, point.y - grid->high.y)) <= reach;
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

enum { TT_LANES = 8 };

/* A bit for each of the next TT_LANES spots before `end` that may be that near. Squares that overflow can
 * only let in one too many. */
static inline uint32_t tt_grid_near(const tt_grid *grid, ptrdiff_t first, ptrdiff_t end, tt_vec centre,
                                    int64_t most_squared)
{
    const int32_t *xs = grid->xs + first, *ys = grid->ys + first;
    uint32_t near = 0, most = most_squared < UINT32_MAX ? (uint32_t)most_squared : UINT32_MAX;
#pragma GCC unroll 1 /* or it is unrolled before it can become one vector step */
    for (int i = 0; i < TT_LANES; i++) {
        uint32_t across = xs[i] - centre.x, down = ys[i] - centre.y;
        near |= tt_lanes[i] & tt_mask(across * across + down * down <= most);
    }
    return end - first < TT_LANES ? near & (tt_lanes[end - first] - 1) : near;
}

#define TT_WITH_SPOT(spot, grid, index)                                                                      \
    for (const tt_spot spot##_copy = tt_grid_spot(grid, index), *spot = &spot##_copy; spot; spot = NULL)

#define TT_EACH_ROW(sweep, grid, centre, reach)                                                              \
    for (tt_sweep sweep = tt_grid_sweep(grid, centre, reach); sweep.rows-- > 0;                              \
         sweep.cell = (sweep.cell + (grid)->columns) & (grid)->cell_mask)

/* The order of the spots depends on hidden entities, so no result may. None of these can `break`. */

/* Visits at least the spots within `reach`, across and down. */
#define TT_EACH_SPOT(spot, grid, centre, reach)                                                              \
    TT_EACH_ROW (sweep, grid, centre, reach)                                                                 \
        for (ptrdiff_t spot##_at = (grid)->starts.items[sweep.cell],                                         \
                       spot##_end = (grid)->starts.items[sweep.cell + sweep.columns];                        \
             spot##_at < spot##_end; spot##_at++)                                                            \
            TT_WITH_SPOT (spot, grid, spot##_at)

/* Of the spots from `first` to `end`, visits those in a circle, and seldom one far outside it. The circle may
 * shrink meanwhile. */
#define TT_EACH_NEAR_AMONG(spot, grid, first, end, centre, most_squared)                                     \
    for (ptrdiff_t spot##_at = (first), spot##_end = (end); spot##_at < spot##_end; spot##_at += TT_LANES)   \
        for (uint32_t spot##_bits = tt_grid_near(grid, spot##_at, spot##_end, centre, most_squared);         \
             spot##_bits; spot##_bits &= spot##_bits - 1)                                                    \
            TT_WITH_SPOT (spot, grid, spot##_at + __builtin_ctz(spot##_bits))

/* The same of all spots, for a circle that is within `reach`. */
#define TT_EACH_NEAR(spot, grid, centre, reach, most_squared)                                                \
    TT_EACH_ROW (sweep, grid, centre, reach)                                                                 \
        TT_EACH_NEAR_AMONG (spot, grid, (grid)->starts.items[sweep.cell],                                    \
                            (grid)->starts.items[sweep.cell + sweep.columns], centre, most_squared)

#endif
