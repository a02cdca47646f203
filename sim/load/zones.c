/* The zones that a level names by itself, and the uses of those and of its map's. */
#include "sim/load/keys.h"

enum { LONGEST_ROUTE = 1000 };

typedef struct {
    tt_vec from, to, at;
    const tt_yaml *route;
} zone_entry;

const tt_key tt_point_form = {"at", "[x, y] in tiles.", TT_KEY_POINT, TT_ON_A_MAP};

static const tt_key zone_keys[] = {
    {"from", "One corner of a rectangle.", TT_KEY_POINT, offsetof(zone_entry, from), TT_ON_A_MAP},
    {"to", "The opposite corner.", TT_KEY_POINT, offsetof(zone_entry, to), TT_ON_A_MAP},
    {"at", "A point.", TT_KEY_POINT, offsetof(zone_entry, at), TT_ON_A_MAP},
    {"route", "Points, in order.", TT_KEY_LIST, offsetof(zone_entry, route), TT_OF(tt_point_form)},
};

const tt_key tt_zone_form = {"zone", "A rectangle, a point or a route.", TT_KEY_GROUP, TT_HAVING(zone_keys)};

bool tt_read_route(tt_loader *loader, const tt_yaml *list, const char *subject, tt_zone *route)
{
    static const tt_key point_key = {"route", .kind = TT_KEY_POINT, TT_ON_A_MAP};
    if (list->count < 1 || list->count > LONGEST_ROUTE) {
        tt_problem_at(loader->problems, list->place, "\"route\" of %s must be a list of 1 to %d points",
                      subject, LONGEST_ROUTE);
        return false;
    }
    tt_vec *points = tt_arena_allocate(&loader->game->arena, list->count, sizeof *points);
    for (int i = 0; i < list->count; i++)
        if (!tt_read_value(loader, list->items[i].value, subject, &point_key, &points[i]))
            return false;
    *route = tt_zone_make(route->name, TT_ZONE_ROUTE, points[0], points, list->count);
    return true;
}

static void load_zone(tt_loader *loader, const tt_definition *definition, tt_zone *zone)
{
    tt_arena *arena = &loader->game->arena;
    tt_subject subject = tt_subject_named("zone", definition->name);
    const tt_yaml *node = definition->value;
    zone_entry entry = {0};
    *zone = (tt_zone){definition->name, .kind = TT_ZONE_POINT};
    if (!tt_read_keys(loader, node, subject.text, tt_zone_form.inner, &entry))
        return;
    tt_vec from = entry.from, to = entry.to, corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    if (node->count == 1 && entry.route)
        tt_read_route(loader, entry.route, subject.text, zone);
    else if (node->count == 1 && tt_yaml_get(node, "at"))
        *zone = tt_zone_make(zone->name, TT_ZONE_POINT, entry.at,
                             tt_arena_copy(arena, &entry.at, 1, sizeof entry.at), 1);
    else if (node->count == 2 && tt_yaml_get(node, "from") && tt_yaml_get(node, "to") && from.x != to.x &&
             from.y != to.y)
        *zone = tt_zone_make(zone->name, TT_ZONE_AREA, tt_scale(tt_add(from, to), 1, 2),
                             tt_arena_copy(arena, corners, 4, sizeof *corners), 4);
    else
        tt_problem_at(
            loader->problems, node->place,
            "%s needs \"from\" and \"to\" with an area between them, or just \"at\", or just \"route\"",
            subject.text);
}

tt_zones tt_load_zones(tt_loader *loader, const tt_yaml *map)
{
    tt_definition *definitions;
    int count = tt_list_definitions(loader, map, "zone", TT_MAX_DEFINITIONS, &definitions);
    tt_zone *zones = tt_arena_allocate(&loader->game->arena, count, sizeof *zones);
    for (int i = 0; i < count; i++)
        load_zone(loader, &definitions[i], &zones[i]);
    return (tt_zones){zones, count};
}

tt_zones tt_read_zones(tt_loader *loader, const tt_level_rules *level, const tt_yaml *name,
                       const char *subject)
{
    tt_zones named = tt_level_zones_named(level, name->text);
    if (named.count == 0 && level->terrain)
        tt_read_reference(loader, name, subject, "zone", tt_level_zone_names(level));
    return named;
}

const tt_zone *tt_read_zone(tt_loader *loader, const tt_level_rules *level, const tt_yaml *name,
                            const char *subject)
{
    tt_zones named = tt_read_zones(loader, level, name, subject);
    if (named.count > 1)
        tt_problem_at(loader->problems, name->place,
                      "the map has %d zones named \"%.80s\"; rename all but one", named.count, name->text);
    return named.count == 1 ? named.items : NULL;
}
