/* What the parts of the loader share. */
#ifndef TT_LOAD_LOADER_H
#define TT_LOAD_LOADER_H

#include "sim/load/load.h"
#include "sim/load/yaml.h"

typedef struct {
    const char *map; /* NULL for an empty field */
    tt_terrain *terrain;
} tt_loaded_terrain;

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
void tt_load_spawns(tt_loader *loader, const tt_yaml *spawns, tt_level_rules *level);
void tt_number_spawn_names(tt_loader *loader);

/* Both return NULL after reporting a problem. Levels with the same map or size share one terrain. */
const tt_terrain *tt_terrain_from_map(tt_loader *loader, const tt_yaml *map);
const tt_terrain *tt_terrain_of_size(tt_loader *loader, tt_vec size, tt_place place);

/* Builds what searches need, for each span that walks in the game. */
void tt_prepare_terrains(tt_loader *loader);

#endif
