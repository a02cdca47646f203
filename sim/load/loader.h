/* What the parts of the loader share. */
#ifndef TT_LOAD_LOADER_H
#define TT_LOAD_LOADER_H

#include "sim/chain/fields.h"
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
    tt_amounts stock;                /* what teams start with, unless a level says otherwise */
    tt_level_look level_look;        /* the same for how levels look */
    size_t sprite_bytes;
    TT_LIST(tt_definition) spawn_names, scripts;
} tt_loader;

static inline bool tt_loader_is_listening(const tt_loader *loader)
{
    return loader->problems->count < TT_MAX_PROBLEMS;
}

/* Sorts definitions by name, and reports each that repeats one of the same level. */
void tt_sort_definitions(tt_loader *loader, const char *what, tt_definition *definitions, int count);

/* Each of these needs those before it. Where a key is optional, its node may be NULL. */
void tt_load_game(tt_loader *loader, const tt_yaml *root);
void tt_load_teams(tt_loader *loader, const tt_yaml *teams, const tt_yaml *alliances);
void tt_load_armours(tt_loader *loader, const tt_yaml *units);
void tt_load_weapons(tt_loader *loader, const tt_yaml *weapons);
void tt_load_units(tt_loader *loader, const tt_yaml *units);
void tt_load_default_parameters(tt_loader *loader, const tt_yaml *map);
void tt_load_fields(tt_loader *loader, const tt_yaml *node);
void tt_load_commands(tt_loader *loader, const tt_yaml *map);
void tt_load_events(tt_loader *loader, const tt_yaml *map);
void tt_load_levels(tt_loader *loader, const tt_yaml *levels);
void tt_compile_scripts(tt_loader *loader);
void tt_lay_out_tables(tt_game *game);

tt_variables tt_load_arguments(tt_loader *loader, const tt_yaml *map);
tt_choices tt_read_scripts(tt_loader *loader, const tt_yaml *names);

/* Whether clients or replays know a field of that name already. */
bool tt_is_built_in_field(tt_holder holder, const char *name);

/* NULL without a node. */
const tt_unit_look *tt_load_unit_look(tt_loader *loader, const tt_yaml *node, const char *subject,
                                      bool moves);

/* What the node leaves out is as the game has it. */
tt_level_look tt_load_level_look(tt_loader *loader, const tt_yaml *node, const char *subject);

tt_zones tt_load_zones(tt_loader *loader, const tt_yaml *map);
tt_scroll tt_load_scroll(tt_loader *loader, const tt_yaml *node, const char *subject,
                         const tt_ground *ground);

/* All the zones of a level that have a name, or else the only one. They report it when there is none. */
tt_zones tt_read_zones(tt_loader *loader, const tt_level_rules *level, const tt_yaml *name,
                       const char *subject);
const tt_zone *tt_read_zone(tt_loader *loader, const tt_level_rules *level, const tt_yaml *name,
                            const char *subject);

/* The conditions that the value of a `when` names. The game gains those that are new. */
tt_condition_set tt_read_when(tt_loader *loader, const tt_yaml *node);

/* From a list of points. The route keeps its name. */
bool tt_read_route(tt_loader *loader, const tt_yaml *list, const char *subject, tt_zone *route);

/* Those of the map, then those of the list, which may be NULL. */
void tt_load_spawns(tt_loader *loader, const tt_cast *cast, const tt_yaml *list, tt_level_rules *level);
void tt_number_spawn_names(tt_loader *loader);
void tt_load_victory(tt_loader *loader, const tt_yaml *node, tt_level_rules *level);

/* Levels with the same size, or the same map and walls, share one terrain. */
tt_site tt_site_from_map(tt_loader *loader, const tt_yaml *path, const tt_yaml *walls);
tt_site tt_site_of_size(tt_loader *loader, tt_vec size, tt_place place);

/* Builds what searches need, for each span that walks in the game. */
void tt_prepare_terrains(tt_loader *loader);

#endif
