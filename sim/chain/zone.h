/* The named places of a level: areas, points and routes. Several may share a name. */
#ifndef TT_CHAIN_ZONE_H
#define TT_CHAIN_ZONE_H

#include "sim/base/box.h"

typedef enum { TT_ZONE_AREA, TT_ZONE_POINT, TT_ZONE_ROUTE } tt_zone_kind;

typedef struct {
    const char *name;
    tt_zone_kind kind;
    tt_vec at;            /* its centre, or a route's start */
    const tt_vec *points; /* an area's corners, or a route's in order */
    int point_count;
    tt_box bounds; /* round all that it holds */
} tt_zone;

/* Sorted by name. */
typedef struct {
    const tt_zone *items;
    int count;
} tt_zones;

/* It keeps the points. */
tt_zone tt_zone_make(const char *name, tt_zone_kind kind, tt_vec at, const tt_vec *points, int point_count);

tt_zones tt_zones_named(tt_zones zones, const char *name);

/* An area holds its top and left edges, but not the others, so that neighbours share no point.
 * A point holds the tile that it is on, and a route holds nothing. */
bool tt_zone_contains(const tt_zone *zone, tt_vec point);

#endif
