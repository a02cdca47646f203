/* The terrains of a game's levels. */
#include "sim/load/loader.h"
#include "sim/load/movingai.h"
#include "sim/load/path.h"
#include "sim/load/tiled/walls.h"
#include "sim/path/graph.h"

#include <string.h>

enum { MAX_TILES_IN_GAME = 4 * TT_MAX_MAP_TILES * TT_MAX_MAP_TILES };

enum { MOVING_AI };
static const char *const extensions[] = {[MOVING_AI] = ".map", ".tmx", ".tmj", ".json"};

static bool has_room_for_more(tt_loader *loader, tt_place place)
{
    if (loader->tile_count < MAX_TILES_IN_GAME)
        return true;
    tt_problem_at(loader->problems, place, "the maps before this one reach the limit of %d tiles in a game",
                  MAX_TILES_IN_GAME);
    return false;
}

static tt_findings findings_of(const tt_loaded_map *map, tt_ground ground)
{
    if (!map || !map->tiled)
        return (tt_findings){map ? map->name : NULL, .declared_size = {ground.width, ground.height},
                             .tile_layer_count = map != NULL,
                             .cell_count = map ? (int64_t)ground.width * ground.height : 0};
    const tt_tiled_map *tiled = map->tiled;
    return (tt_findings){.map = map->name,
                         .is_tiled = true,
                         .is_isometric = tiled->is_isometric,
                         .is_infinite = tiled->is_infinite,
                         .declared_size = tiled->declared_size,
                         .origin = tiled->field.corner,
                         .tile_layer_count = tiled->tile_layer_count,
                         .object_count = tiled->object_count,
                         .cell_count = tiled->cell_count,
                         .props = map->cast.props,
                         .prop_count = map->cast.prop_count};
}

static const tt_terrain *add_terrain(tt_loader *loader, const tt_loaded_map *map, const tt_yaml *walls,
                                     tt_ground ground)
{
    tt_terrain *terrain = tt_arena_allocate(&loader->game->arena, 1, sizeof *terrain);
    tt_findings *findings = tt_arena_allocate(&loader->game->arena, 1, sizeof *findings);
    *findings = findings_of(map, ground);
    *terrain = (tt_terrain){ground, .findings = findings};
    if (map && map->tiled) {
        terrain->zones = map->cast.zones;
        tt_tiled_walls(map->tiled, walls, loader->game, &terrain->ground, findings);
    }
    loader->tile_count += (int64_t)ground.width * ground.height;
    TT_APPEND(loader->terrains, (tt_loaded_terrain){map, walls, terrain});
    return terrain;
}

tt_site tt_site_of_size(tt_loader *loader, tt_vec size, tt_place place)
{
    for (int i = 0; i < loader->terrains.count; i++) {
        const tt_loaded_terrain *known = &loader->terrains.items[i];
        if (!known->map && known->terrain->ground.width == size.x && known->terrain->ground.height == size.y)
            return (tt_site){.terrain = known->terrain};
    }
    if (!has_room_for_more(loader, place))
        return (tt_site){0};
    return (tt_site){
        .terrain = add_terrain(loader, NULL, NULL, tt_ground_create(&loader->game->arena, size.x, size.y))};
}

static int format_of(const char *name)
{
    return tt_names_find(TT_NAMES(extensions, TT_COUNT_OF(extensions)), tt_extension_of(name));
}

bool tt_is_map_name(const char *name)
{
    return format_of(name) != TT_NOT_FOUND;
}

static void read_map(tt_loader *loader, tt_loaded_map *map, tt_place place)
{
    if (!tt_is_map_name(map->name)) {
        tt_problem_at(loader->problems, place,
                      "map \"%.200s\" must end in .tmx, .tmj or .json for Tiled, or in .map for Moving AI",
                      map->name);
        return;
    }
    tt_file file = loader->files.read(loader->files.context, map->name);
    if (file.error) {
        tt_problem_at(loader->problems, place, "map \"%.200s\" cannot be read: %s", map->name, file.error);
    } else if (format_of(map->name) == MOVING_AI) {
        if (!tt_movingai_parse(&loader->game->arena, loader->problems, map->name, file, &map->ground))
            map->ground = (tt_ground){0};
    } else if ((map->tiled = tt_tiled_read(&loader->tiled, map->name, file))) {
        map->cast = tt_cast_of(map->tiled, loader->game);
    }
}

static const tt_loaded_map *find_map(tt_loader *loader, const tt_yaml *path)
{
    tt_file_name name;
    if (!tt_resolve_path(loader->problems, path->place, path->text, &name))
        return NULL;
    for (int i = 0; i < loader->maps.count; i++)
        if (strcmp(loader->maps.items[i]->name, name.text) == 0)
            return loader->maps.items[i];
    if (!has_room_for_more(loader, path->place))
        return NULL;
    tt_loaded_map *map = tt_arena_allocate(&loader->scratch, 1, sizeof *map);
    map->name = tt_arena_text(&loader->game->arena, name.text, strlen(name.text));
    TT_APPEND(loader->maps, map);
    read_map(loader, map, path->place);
    return map;
}

static bool is_same_choice(const tt_yaml *a, const tt_yaml *b)
{
    if (!a || !b || a->count != b->count)
        return a == b;
    for (int i = 0; i < a->count; i++)
        if (!tt_name_is(a->items[i].value->text, b->items[i].value->text))
            return false;
    return true;
}

static const tt_terrain *terrain_of(tt_loader *loader, const tt_loaded_map *map, const tt_yaml *walls,
                                    tt_place place)
{
    for (int i = 0; i < loader->terrains.count; i++)
        if (loader->terrains.items[i].map == map && is_same_choice(loader->terrains.items[i].walls, walls))
            return loader->terrains.items[i].terrain;
    if (!map->tiled)
        return add_terrain(loader, map, NULL, map->ground);
    if (!has_room_for_more(loader, place))
        return NULL;
    tt_vec size = map->tiled->field.size;
    return add_terrain(loader, map, walls, tt_ground_create(&loader->game->arena, size.x, size.y));
}

tt_site tt_site_from_map(tt_loader *loader, const tt_yaml *path, const tt_yaml *walls)
{
    const tt_loaded_map *map = find_map(loader, path);
    if (!map || (!map->tiled && !map->ground.open))
        return (tt_site){0};
    return (tt_site){terrain_of(loader, map, map->tiled ? walls : NULL, path->place), map->cast};
}

void tt_prepare_terrains(tt_loader *loader)
{
    tt_game *game = loader->game;
    for (int i = 0; i < loader->terrains.count; i++) {
        tt_terrain *terrain = loader->terrains.items[i].terrain;
        for (const tt_unit_type *type = game->types; type < game->types + game->type_count; type++) {
            int span = tt_span_of(type->radius);
            if (type->speed > 0 && type->body == TT_ON_GROUND && !terrain->graphs[span])
                terrain->graphs[span] = tt_graph_build(&game->arena, &terrain->ground, span);
        }
    }
}
