/* What was found in a level's map, for `truetick check` to tell. Play never looks at it. */
#ifndef TT_LOAD_FINDINGS_H
#define TT_LOAD_FINDINGS_H

#include "sim/chain/game.h"

typedef enum {
    TT_NO_WALL,
    TT_WALL_BY_CHOICE, /* the level's "walls" names the layer */
    TT_WALL_BY_LAYER_NAME,
    TT_WALL_BY_LAYER_PROPERTY,
    TT_WALL_BY_OBJECT_PROPERTY,
    TT_WALL_BY_TILE_PROPERTY,
    TT_WALL_BY_TILE_SHAPE,
    TT_WALL_RULES
} tt_wall_rule;

typedef struct {
    const char *layer;
    tt_wall_rule rule;
    int32_t count;   /* of cells or objects */
    int32_t blocked; /* tiles that were still open */
} tt_wall_source;

/* An object with a class that is not a unit type. */
typedef struct {
    const char *class;
    tt_vec at;
} tt_prop;

typedef struct tt_findings {
    const char *map; /* NULL for an empty field */
    bool is_tiled, is_isometric, is_infinite;
    tt_vec declared_size;
    tt_vec origin; /* the tile of the map that is tile (0, 0) of the level */
    int32_t tile_layer_count, object_count;
    int64_t cell_count;
    const tt_wall_source *sources;
    int source_count;
    const tt_prop *props; /* by class */
    int prop_count;
} tt_findings;

#endif
