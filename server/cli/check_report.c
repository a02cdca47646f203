/* What `truetick check` found in a level: all of it in JSON, and a summary for people. */
#include "server/cli/check.h"
#include "sim/load/decimal.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_LINES = 40 }; /* of each list in the summary */

static const struct {
    const char *key, *reason;
} wall_rules[TT_WALL_RULES] = {
    [TT_WALL_BY_CHOICE] = {"level", "the level's \"walls\""},
    [TT_WALL_BY_LAYER_NAME] = {"layer_name", "its name"},
    [TT_WALL_BY_LAYER_PROPERTY] = {"layer_property", "its property"},
    [TT_WALL_BY_OBJECT_PROPERTY] = {"object_property", "its objects' properties"},
    [TT_WALL_BY_TILE_PROPERTY] = {"tile_property", "its tiles' properties"},
    [TT_WALL_BY_TILE_SHAPE] = {"tile_shape", "its tiles' collision shapes"},
};

static const char *const zone_kinds[] = {
    [TT_ZONE_AREA] = "area", [TT_ZONE_POINT] = "point", [TT_ZONE_ROUTE] = "route"};

static const char *orientation_of(const tt_findings *found)
{
    return found->is_isometric ? "isometric" : "orthogonal";
}

static json_t *point_json(tt_vec point)
{
    return json_pack("[ff]", tt_in_tiles(point.x), tt_in_tiles(point.y));
}

static json_t *walls_json(const tt_findings *found)
{
    json_t *list = json_array();
    for (int i = 0; i < found->source_count; i++) {
        const tt_wall_source *source = &found->sources[i];
        json_array_append_new(list, json_pack("{ss ss si si}", "layer", source->layer, "rule",
                                              wall_rules[source->rule].key, "count", source->count, "blocked",
                                              source->blocked));
    }
    return list;
}

static json_t *spawns_json(const tt_game *game, const tt_level_rules *level)
{
    json_t *list = json_array();
    for (int i = 0; i < level->spawn_count; i++) {
        const tt_spawn *spawn = &level->spawns[i];
        json_array_append_new(list,
                              json_pack("{ss ss ss* so si}", "unit", game->types[spawn->type].name, "team",
                                        game->teams[spawn->team].name, "name", tt_spawn_name(game, spawn),
                                        "at", point_json(spawn->at), "tick", spawn->tick));
    }
    return list;
}

static json_t *zones_json(const tt_level_rules *level, bool wants_routes)
{
    json_t *list = json_array();
    for (int i = 0; tt_zone_at(level, i); i++) {
        const tt_zone *zone = tt_zone_at(level, i);
        if ((zone->kind == TT_ZONE_ROUTE) != wants_routes)
            continue;
        json_t *points = json_array();
        for (int point = 0; point < zone->point_count; point++)
            json_array_append_new(points, point_json(zone->points[point]));
        json_array_append_new(list,
                              json_pack("{ss ss so so}", "name", zone->name, "kind", zone_kinds[zone->kind],
                                        "at", point_json(zone->at), "points", points));
    }
    return list;
}

static json_t *props_json(const tt_findings *found)
{
    json_t *list = json_array();
    for (int i = 0; i < found->prop_count; i++)
        json_array_append_new(
            list, json_pack("{ss so}", "class", found->props[i].class, "at", point_json(found->props[i].at)));
    return list;
}

/* The game's and then the level's. NULL past the last. */
static const char *script_at(const tt_game *game, const tt_level_rules *level, int index)
{
    int own = index - game->scripts.count;
    if (own >= level->scripts.count)
        return NULL;
    return game->modules[own < 0 ? game->scripts.items[index] : level->scripts.items[own]].file;
}

static json_t *scripts_json(const tt_game *game, const tt_level_rules *level)
{
    json_t *list = json_array();
    for (int i = 0; script_at(game, level, i); i++)
        json_array_append_new(list, tt_json_text(script_at(game, level, i)));
    return list;
}

json_t *tt_check_json(const tt_game *game, const tt_level_rules *level)
{
    const tt_terrain *terrain = level->terrain;
    const tt_findings *found = terrain->findings;
    json_t *told = json_pack("{so so ss sb si si s[ii] s[ii] si sI si si}", "name", tt_json_text(level->name),
                             "map", tt_json_text(found->map), "orientation", orientation_of(found),
                             "infinite", found->is_infinite, "width", found->declared_size.x, "height",
                             found->declared_size.y, "size", terrain->ground.width, terrain->ground.height,
                             "origin", found->origin.x, found->origin.y, "tile_layers",
                             found->tile_layer_count, "cells", (json_int_t)found->cell_count, "objects",
                             found->object_count, "blocked", terrain->ground.wall_count);
    json_object_set_new(told, "walls", walls_json(found));
    json_object_set_new(told, "spawns", spawns_json(game, level));
    json_object_set_new(told, "zones", zones_json(level, false));
    json_object_set_new(told, "routes", zones_json(level, true));
    json_object_set_new(told, "props", props_json(found));
    json_object_set_new(told, "scripts", scripts_json(game, level));
    return told;
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* Counts a line of a list, and tells whether to print it. */
static bool has_room(int *lines)
{
    if (++*lines == MOST_LINES + 1)
        puts("    and more, which --json lists");
    return *lines <= MOST_LINES;
}

static void print_map(const tt_terrain *terrain)
{
    const tt_findings *found = terrain->findings;
    if (!found->is_tiled)
        return;
    printf("  %s, %d tile layer%s, %" PRId64 " cell%s, %d object%s\n", orientation_of(found),
           found->tile_layer_count, plural(found->tile_layer_count), found->cell_count,
           plural(found->cell_count), found->object_count, plural(found->object_count));
    if (found->is_infinite)
        printf("  infinite: tile (0, 0) here is tile (%d, %d) in Tiled\n", found->origin.x, found->origin.y);
}

static void print_walls(const tt_terrain *terrain)
{
    const tt_findings *found = terrain->findings;
    printf("  walls: %d tile%s\n", terrain->ground.wall_count, plural(terrain->ground.wall_count));
    for (int i = 0, lines = 0; i < found->source_count && has_room(&lines); i++)
        tt_say(stdout, "    %d from layer \"%s\", by %s", found->sources[i].blocked, found->sources[i].layer,
               wall_rules[found->sources[i].rule].reason);
    if (found->is_tiled && found->source_count == 0)
        puts("    to get some, name a layer \"walls\", or give tiles collision shapes or a true \"solid\"");
}

static void print_spawns(const tt_game *game, const tt_level_rules *level)
{
    int cells = (game->team_count + 1) * game->type_count, *counts = tt_allocate(cells, sizeof *counts),
        lines = 0;
    for (int i = 0; i < level->spawn_count; i++)
        counts[level->spawns[i].team * game->type_count + level->spawns[i].type]++;
    printf("  spawns: %d\n", level->spawn_count);
    for (int i = 0; i < cells; i++)
        if (counts[i] > 0 && has_room(&lines))
            tt_say(stdout, "    %d %s of team %s", counts[i], game->types[i % game->type_count].name,
                   game->teams[i / game->type_count].name);
    for (const tt_spawn *spawn = level->spawns; spawn < level->spawns + level->spawn_count; spawn++)
        if (spawn->name && has_room(&lines))
            tt_say(stdout, "    \"%s\" is the %s at [%s, %s]", tt_spawn_name(game, spawn),
                   game->types[spawn->type].name, tt_length_format(spawn->at.x).text,
                   tt_length_format(spawn->at.y).text);
    free(counts);
}

static void print_zones(const tt_level_rules *level)
{
    printf("  zones and routes: %d\n", level->zones.count + level->terrain->zones.count);
    for (int i = 0, lines = 0; tt_zone_at(level, i) && has_room(&lines); i++) {
        const tt_zone *zone = tt_zone_at(level, i);
        tt_say(stdout, "    %s \"%s\" %s [%s, %s]", zone_kinds[zone->kind], zone->name,
               zone->kind == TT_ZONE_ROUTE ? "from" : "at", tt_length_format(zone->at.x).text,
               tt_length_format(zone->at.y).text);
    }
}

static void print_props(const tt_findings *found, bool has_unit_types)
{
    if (found->prop_count > 0)
        puts(has_unit_types ? "  classes that are not unit types:"
                            : "  classes, which spawn if a game has such units:");
    for (int first = 0, end = 0, lines = 0; first < found->prop_count && has_room(&lines); first = end) {
        while (end < found->prop_count && tt_name_is(found->props[end].class, found->props[first].class))
            end++;
        tt_say(stdout, "    %d %s", end - first, found->props[first].class);
    }
}

static void print_scripts(const tt_game *game, const tt_level_rules *level)
{
    if (tt_has_scripts(game, level))
        printf("  scripts that start without an error: %d\n", game->scripts.count + level->scripts.count);
    for (int i = 0, lines = 0; script_at(game, level, i) && has_room(&lines); i++)
        tt_say(stdout, "    %s", script_at(game, level, i));
}

void tt_check_print(const tt_game *game, const tt_level_rules *level)
{
    const tt_terrain *terrain = level->terrain;
    const char *map = terrain->findings->map ? terrain->findings->map : "an open field";
    bool is_game = game->team_count > 0;
    if (is_game)
        tt_say(stdout, "level \"%s\": %s, %d by %d tiles", level->name, map, terrain->ground.width,
               terrain->ground.height);
    else
        tt_say(stdout, "%s: %d by %d tiles", map, terrain->ground.width, terrain->ground.height);
    print_map(terrain);
    print_walls(terrain);
    if (is_game)
        print_spawns(game, level);
    print_zones(level);
    print_props(terrain->findings, is_game);
    print_scripts(game, level);
}
