/* Where the things of a Tiled map lie on the level's field. */
#ifndef TT_LOAD_TILED_OUTLINE_H
#define TT_LOAD_TILED_OUTLINE_H

#include "sim/load/tiled/map.h"

/* In length units. It is meant for reuse: release `points.items` with free() at the end. */
typedef struct {
    TT_LIST(tt_vec) points; /* at least one */
    bool is_closed;
    tt_vec centre;
    tt_place place;
} tt_outline;

/* These return false when the game's shapes are past their limit. */
bool tt_outline_of_object(const tt_tiled_map *map, const tt_tiled_object *object, tt_outline *outline);

/* A collision shape of a tile, where a tile object or a cell has put that tile. */
bool tt_outline_in_object(const tt_tiled_map *map, const tt_tiled_object *object,
                          const tt_tiled_object *shape, tt_outline *outline);
bool tt_outline_in_cell(const tt_tiled_map *map, const tt_layer *layer, tt_vec cell, tt_stamp stamp,
                        const tt_tiled_object *shape, tt_outline *outline);

/* What to add to a cell of the layer to get the tile of the field on which its centre lies. */
tt_vec tt_layer_shift(const tt_tiled_map *map, const tt_layer *layer);

#endif
