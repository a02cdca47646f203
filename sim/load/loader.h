/* What the parts of the loader share. */
#ifndef TT_LOAD_LOADER_H
#define TT_LOAD_LOADER_H

#include "sim/load/cast.h"
#include "sim/load/load.h"
#include "sim/load/yaml.h"

/* A map's file. One that failed to load is remembered too, so that its problems are told once. */
typedef struct {
    const char *name;
    tt_ground ground;          /* of a Moving AI map */
    const tt_tiled_map *tiled; /* of a Tiled map, with its cast */
    tt_cast cast;
} tt_loaded_map;

typedef struct {
    const tt_loaded_map *map; /* NULL for an empty field */
    const tt_yaml *walls;     /* the layers that a level chose, or NULL */
    tt_terrain *terrain;
} tt_loaded_terrain;

/* What a level's size or map gives it. */
typedef struct {
    const tt_terrain *terrain; /* NULL after a problem */
    tt_cast cast;
} tt_site;

/* A name where it is defined. */
typedef struct {
    const char *name;
    tt_place place;
    const tt_yaml *value;
    int level;
    int32_t *number; /* of a spawn name: where its number goes once all are sorted */
} tt_definition;

typedef struct {
    tt_game *game;
    tt_file_source files;
    tt_problems *problems;
    tt_arena scratch;
    tt_tiled_reader tiled;
    TT_LIST(const tt_loaded_map *) maps;
    TT_LIST(tt_loaded_terrain) terrains;
    int64_t tile_count, spawn_count; /* over all levels */
    TT_LIST(tt_definition) spawn_names;
} tt_loader;

static inline bool tt_loader_is_listening(const tt_loader *loader)
{
    return loader->problems->count < TT_MAX_PROBLEMS;
}

/* Sorts definitions by name, and reports each that repeats one of the same level. */
void tt_sort_definitions(tt_loader *loader, const char *what, tt_definition *definitions, int count);

void tt_load_teams(tt_loader *loader, const tt_yaml *teams, const tt_yaml *alliances);
void tt_load_weapons(tt_loader *loader, const tt_yaml *weapons);
void tt_load_units(tt_loader *loader, const tt_yaml *units);
void tt_load_levels(tt_loader *loader, const tt_yaml *levels);

/* Those of the map, then those of the list, which may be NULL. */
void tt_load_spawns(tt_loader *loader, const tt_cast *cast, const tt_yaml *list, tt_level_rules *level);
void tt_number_spawn_names(tt_loader *loader);

/* Levels with the same size, or the same map and walls, share one terrain. */
tt_site tt_site_from_map(tt_loader *loader, const tt_yaml *path, const tt_yaml *walls);
tt_site tt_site_of_size(tt_loader *loader, tt_vec size, tt_place place);

/* Builds what searches need, for each span that walks in the game. */
void tt_prepare_terrains(tt_loader *loader);

#endif
