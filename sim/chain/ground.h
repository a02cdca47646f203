/* Which tiles are open, one bit each. Everything outside the map is a wall.
 * Against walls a body is a square that reaches `radius` from its centre. */
#ifndef TT_CHAIN_GROUND_H
#define TT_CHAIN_GROUND_H

#include "sim/base/fixed.h"
#include "sim/base/memory.h"

#include <stddef.h>

typedef struct {
    int32_t width, height; /* in tiles */
    int32_t wall_count;
    int32_t words_per_row;
    uint64_t *open;
} tt_ground;

/* A rectangle of tiles. */
typedef struct {
    tt_vec corner, size;
} tt_plot;

/* The plot of that size whose centre is nearest to a point. */
static inline tt_plot tt_plot_at(tt_vec point, tt_vec size)
{
    return (tt_plot){
        {tt_tile_of(point.x - (size.x - 1) * TT_TILE / 2), tt_tile_of(point.y - (size.y - 1) * TT_TILE / 2)},
        size};
}

static inline tt_vec tt_plot_centre(tt_plot plot)
{
    return (tt_vec){(2 * plot.corner.x + plot.size.x) * TT_TILE / 2,
                    (2 * plot.corner.y + plot.size.y) * TT_TILE / 2};
}

/* The point of a plot that is nearest to another. */
static inline tt_vec tt_plot_nearest(tt_plot plot, tt_vec point)
{
    return (tt_vec){tt_clamp(point.x, plot.corner.x * TT_TILE, (plot.corner.x + plot.size.x) * TT_TILE),
                    tt_clamp(point.y, plot.corner.y * TT_TILE, (plot.corner.y + plot.size.y) * TT_TILE)};
}

static inline bool tt_plots_overlap(tt_plot a, tt_plot b)
{
    return a.corner.x < b.corner.x + b.size.x && b.corner.x < a.corner.x + a.size.x &&
           a.corner.y < b.corner.y + b.size.y && b.corner.y < a.corner.y + a.size.y;
}

/* The tiles of the box between two points, with a margin of length all round. */
static inline tt_plot tt_plot_round(tt_vec a, tt_vec b, int32_t margin)
{
    tt_vec first = {tt_tile_of(tt_min(a.x, b.x) - margin), tt_tile_of(tt_min(a.y, b.y) - margin)};
    tt_vec last = {tt_tile_of(tt_max(a.x, b.x) + margin), tt_tile_of(tt_max(a.y, b.y) + margin)};
    return (tt_plot){first, {last.x - first.x + 1, last.y - first.y + 1}};
}

/* Ground with no walls. */
tt_ground tt_ground_create(tt_arena *arena, int32_t width, int32_t height);
void tt_ground_block(tt_ground *ground, int32_t tile_x, int32_t tile_y);

/* A terrain's ground with buildings on it. It is a copy only from the first building on. */
typedef struct {
    const tt_ground *bare;
    tt_ground ground;
    TT_LIST(uint64_t) words;
} tt_built_ground;

void tt_built_ground_reset(tt_built_ground *built, const tt_ground *bare);

/* A plot that is built on must be open, and one that is cleared must have been built on. */
void tt_built_ground_mark(tt_built_ground *built, tt_plot plot, bool is_built_on);

static inline uint64_t *tt_ground_row(const tt_ground *ground, int32_t tile_y)
{
    return ground->open + (ptrdiff_t)tile_y * ground->words_per_row;
}

static inline bool tt_ground_is_open(const tt_ground *ground, int32_t tile_x, int32_t tile_y)
{
    return (uint32_t)tile_x < (uint32_t)ground->width && (uint32_t)tile_y < (uint32_t)ground->height &&
           (tt_ground_row(ground, tile_y)[tile_x >> 6] >> (tile_x & 63) & 1);
}

static inline bool tt_ground_contains(const tt_ground *ground, tt_vec point)
{
    return point.x >= 0 && point.y >= 0 && point.x <= ground->width * TT_TILE &&
           point.y <= ground->height * TT_TILE;
}

/* Bit i tells whether the square of `span` tiles whose top left is (tile_x + i, tile_y) is open. */
uint64_t tt_ground_squares(const tt_ground *ground, int32_t tile_x, int32_t tile_y, int span);

bool tt_ground_has_room(const tt_ground *ground, tt_plot plot);

/* The nearest place at which a body is wholly on the map, walls aside. */
static inline tt_vec tt_ground_confine(const tt_ground *ground, tt_vec point, int32_t radius)
{
    tt_vec size = {ground->width * TT_TILE, ground->height * TT_TILE};
    tt_vec margin = {tt_min(radius, size.x / 2), tt_min(radius, size.y / 2)};
    return (tt_vec){tt_clamp(point.x, margin.x, size.x - margin.x),
                    tt_clamp(point.y, margin.y, size.y - margin.y)};
}

bool tt_ground_fits(const tt_ground *ground, tt_vec centre, int32_t radius);

/* Whether a body can go straight from one point to the other. The answer is the number of rows of tiles that
 * it took to tell, and negative for no. */
int32_t tt_ground_rows_clear(const tt_ground *ground, tt_vec from, tt_vec to, int32_t radius);

static inline bool tt_ground_is_clear(const tt_ground *ground, tt_vec from, tt_vec to, int32_t radius)
{
    return tt_ground_rows_clear(ground, from, to, radius) > 0;
}

/* Where a body ends up when it moves by `step` and slides along the walls that it meets. */
tt_vec tt_ground_slide(const tt_ground *ground, tt_vec from, tt_vec step, int32_t radius);

/* Whether a step brings a body onto no tile that it does not touch already, and so can meet no wall. */
static inline bool tt_step_stays_on_tiles(tt_vec from, tt_vec step, int32_t radius)
{
    int32_t front_x = from.x + (step.x < 0 ? -radius : radius - 1);
    int32_t front_y = from.y + (step.y < 0 ? -radius : radius - 1);
    return tt_tile_of((front_x ^ (front_x + step.x)) | (front_y ^ (front_y + step.y))) == 0;
}

/* A body's span is the side, in tiles, of the smallest square of whole tiles that holds it. */
static inline int tt_span_of(int32_t radius)
{
    return (2 * radius + TT_TILE - 1) / TT_TILE;
}

/* The top left tile of the square nearest to a point. It is open wherever a body of that span fits. */
static inline tt_vec tt_square_at(tt_vec point, int span)
{
    int32_t shift = (span - 1) * TT_TILE / 2;
    return (tt_vec){tt_tile_of(point.x - shift), tt_tile_of(point.y - shift)};
}

static inline tt_vec tt_square_centre(tt_vec square, int span)
{
    return (tt_vec){square.x * TT_TILE + span * TT_TILE / 2, square.y * TT_TILE + span * TT_TILE / 2};
}

/* The place nearest to `point` that a body reaches from the centre of an open square. */
static inline tt_vec tt_ground_approach(const tt_ground *ground, tt_vec square, tt_vec point, int32_t radius)
{
    tt_vec centre = tt_square_centre(square, tt_span_of(radius));
    tt_vec way = tt_subtract(point, centre);
    tt_vec inside = {tt_clamp(way.x, -TT_TILE / 2, TT_TILE / 2 - 1),
                     tt_clamp(way.y, -TT_TILE / 2, TT_TILE / 2 - 1)};
    return tt_ground_slide(ground, centre, inside, radius);
}

#endif
