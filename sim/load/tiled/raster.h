/* Which tiles a shape blocks: each whose centre it covers and, wherever it passes between two neighbouring
 * centres and covers neither, the nearer of the two. So the thinnest wall has no gap, and a wall that is
 * drawn a little too wide closes no door. A shape that is too small for either blocks the tile it is on. */
#ifndef TT_LOAD_TILED_RASTER_H
#define TT_LOAD_TILED_RASTER_H

#include "sim/load/tiled/outline.h"

/* Where an outline crosses the line through the centres of one row or column. */
typedef TT_LIST(int32_t) tt_crossings;

typedef struct {
    tt_tiled_reader *reader;
    tt_ground *ground;
    TT_LIST(tt_crossings) lines;
} tt_raster;

/* Both pass over what is off the ground. */
void tt_raster_block_tile(tt_raster *raster, tt_vec tile);
void tt_raster_block(tt_raster *raster, const tt_outline *outline);

void tt_raster_free(tt_raster *raster);

#endif
