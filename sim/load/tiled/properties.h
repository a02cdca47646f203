/* The custom properties of a layer, a tile or an object. */
#ifndef TT_LOAD_TILED_PROPERTIES_H
#define TT_LOAD_TILED_PROPERTIES_H

#include "sim/load/tiled/tree.h"

typedef struct {
    const char *name, *value;
    tt_place place;
} tt_property;

typedef struct tt_properties {
    const tt_property *items; /* by name */
    int count;
    const struct tt_properties *inherited; /* from a template, a group or a tileset; or NULL */
} tt_properties;

tt_properties tt_properties_of(tt_arena *arena, const tt_element *owner, const tt_properties *inherited);

/* NULL when there is none, or `properties` is NULL. */
const tt_property *tt_property_find(const tt_properties *properties, const char *name);

#endif
