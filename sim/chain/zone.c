#include "sim/chain/zone.h"

#include "sim/base/name.h"

tt_zone tt_zone_make(const char *name, tt_zone_kind kind, tt_vec at, const tt_vec *points, int point_count)
{
    tt_vec corner = {tt_tile_of(at.x) * TT_TILE, tt_tile_of(at.y) * TT_TILE};
    tt_box bounds = {corner, tt_add(corner, (tt_vec){TT_TILE, TT_TILE})};
    for (int i = 0; i < point_count; i++)
        bounds = tt_box_with(bounds, points[i]);
    return (tt_zone){name, kind, at, points, point_count, bounds};
}

tt_zones tt_zones_named(tt_zones zones, const char *name)
{
    int first = tt_names_find_sorted(TT_NAMES(zones.items, zones.count), name), end = first + 1;
    if (first == TT_NOT_FOUND)
        return (tt_zones){0};
    while (first > 0 && tt_name_is(zones.items[first - 1].name, name))
        first--;
    while (end < zones.count && tt_name_is(zones.items[end].name, name))
        end++;
    return (tt_zones){zones.items + first, end - first};
}

static bool passes_right_of(tt_vec from, tt_vec to, tt_vec point)
{
    tt_vec top = from.y <= to.y ? from : to, bottom = from.y <= to.y ? to : from;
    return top.y <= point.y && point.y < bottom.y &&
           tt_cross(tt_subtract(bottom, top), tt_subtract(point, top)) > 0;
}

bool tt_zone_contains(const tt_zone *zone, tt_vec point)
{
    if (zone->kind == TT_ZONE_POINT)
        return tt_tile_of(point.x) == tt_tile_of(zone->at.x) && tt_tile_of(point.y) == tt_tile_of(zone->at.y);
    if (zone->kind == TT_ZONE_ROUTE || !tt_box_contains(zone->bounds, point))
        return false;
    bool is_inside = false;
    for (int i = 0, before = zone->point_count - 1; i < zone->point_count; before = i++)
        is_inside ^= passes_right_of(zone->points[before], zone->points[i], point);
    return is_inside;
}
