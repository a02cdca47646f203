/* The parts that a Tiled map's objects play in a game: units, zones and props. */
#ifndef TT_LOAD_CAST_H
#define TT_LOAD_CAST_H

#include "sim/load/findings.h"
#include "sim/load/tiled/map.h"

typedef struct {
    const tt_tiled_object *object;
    int type;
    tt_vec at;
    tt_zone line; /* for one that can move and is drawn as a polyline or a polygon; else it has no points */
} tt_map_unit;

typedef struct {
    const tt_map_unit *units; /* in the map's order; they last as long as the map */
    int unit_count;
    tt_zones zones; /* the game owns these, and the props */
    const tt_prop *props;
    int prop_count;
} tt_cast;

tt_cast tt_cast_of(const tt_tiled_map *map, tt_game *game);

/* From the object, its template, its tile, its layer or that layer's groups, in that order. */
const tt_property *tt_unit_setting(const tt_tiled_object *object, const char *name);

#endif
