/* The tile ids of a layer. They are decoded a chunk at a time, so that memory does not grow with layers. */
#ifndef TT_LOAD_TILED_CELLS_H
#define TT_LOAD_TILED_CELLS_H

#include "sim/load/tiled/map.h"

/* From a layer's "encoding" and "compression". Returns false after reporting a problem. */
bool tt_packing_of(tt_problems *problems, const tt_element *layer, tt_packing *packing);

/* Row by row. Release them with free(). NULL after reporting a problem. */
uint32_t *tt_cells_decode(tt_problems *problems, const tt_layer *layer, const tt_chunk_of_cells *chunk);

#endif
