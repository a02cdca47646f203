/* The terrains of a game's levels. */
#include "sim/load/loader.h"
#include "sim/load/movingai.h"
#include "sim/path/graph.h"

#include <string.h>

enum { MAX_TILES_IN_GAME = 4 * TT_MAX_MAP_TILES * TT_MAX_MAP_TILES };

static bool has_room_for_more(tt_loader *loader, tt_place place)
{
    if (loader->tile_count < MAX_TILES_IN_GAME)
        return true;
    tt_problem_at(loader->problems, place, "the maps before this one reach the limit of %d tiles in a game",
                  MAX_TILES_IN_GAME);
    return false;
}

/* A map that failed to load is remembered too, so that its problems are told once. */
static const tt_terrain *remember(tt_loader *loader, const char *map, const tt_ground *ground)
{
    tt_terrain *terrain = NULL;
    if (ground) {
        terrain = tt_arena_allocate(&loader->game->arena, 1, sizeof *terrain);
        terrain->ground = *ground;
        loader->tile_count += (int64_t)ground->width * ground->height;
    }
    TT_APPEND(loader->terrains, (tt_loaded_terrain){map, terrain});
    return terrain;
}

const tt_terrain *tt_terrain_of_size(tt_loader *loader, tt_vec size, tt_place place)
{
    for (int i = 0; i < loader->terrains.count; i++) {
        const tt_loaded_terrain *known = &loader->terrains.items[i];
        if (!known->map && known->terrain->ground.width == size.x && known->terrain->ground.height == size.y)
            return known->terrain;
    }
    if (!has_room_for_more(loader, place))
        return NULL;
    tt_ground ground = tt_ground_create(&loader->game->arena, size.x, size.y);
    return remember(loader, NULL, &ground);
}

static bool read_map(tt_loader *loader, const tt_yaml *map, tt_ground *ground)
{
    const char *extension = strrchr(map->text, '.');
    if (!extension || !tt_name_is(extension, ".map")) {
        tt_problem_at(loader->problems, map->place, "map \"%.200s\" must be a Moving AI map, ending in .map",
                      map->text);
        return false;
    }
    tt_file file = loader->files.read(loader->files.context, map->text);
    if (file.error) {
        tt_problem_at(loader->problems, map->place, "map \"%.200s\" cannot be read: %s", map->text,
                      file.error);
        return false;
    }
    return tt_movingai_parse(&loader->game->arena, loader->problems, map->text, file, ground);
}

const tt_terrain *tt_terrain_from_map(tt_loader *loader, const tt_yaml *map)
{
    for (int i = 0; i < loader->terrains.count; i++)
        if (loader->terrains.items[i].map && strcmp(loader->terrains.items[i].map, map->text) == 0)
            return loader->terrains.items[i].terrain;
    tt_ground ground;
    bool is_read = has_room_for_more(loader, map->place) && read_map(loader, map, &ground);
    return remember(loader, map->text, is_read ? &ground : NULL);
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
