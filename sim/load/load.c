#include "sim/load/keys.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TICK_RATE = 20 };

typedef struct {
    const char *name;
    int32_t tick_rate, entity_limit;
    bool fog;
    const tt_yaml *teams, *alliances, *weapons, *units, *levels;
} game_file;

static const tt_key game_keys[] = {
    {"name", TT_KEY_NAME, offsetof(game_file, name), .is_required = true},
    {"tick_rate", TT_KEY_WHOLE, offsetof(game_file, tick_rate), .least = TT_ONE, .most = 240 * TT_ONE},
    {"fog", TT_KEY_FLAG, .offset = offsetof(game_file, fog)},
    {"entity_limit", TT_KEY_WHOLE, offsetof(game_file, entity_limit), .least = TT_ONE,
     .most = TT_MAX_ENTITIES * TT_ONE},
    {"teams", TT_KEY_LIST, offsetof(game_file, teams), .is_required = true},
    {"alliances", TT_KEY_LIST, .offset = offsetof(game_file, alliances)},
    {"weapons", TT_KEY_MAP, .offset = offsetof(game_file, weapons)},
    {"units", TT_KEY_MAP, offsetof(game_file, units), .is_required = true},
    {"levels", TT_KEY_LIST, offsetof(game_file, levels), .is_required = true},
};

static void load_game(tt_loader *loader, const tt_yaml *root)
{
    tt_game *game = loader->game;
    game_file file = {.tick_rate = DEFAULT_TICK_RATE, .entity_limit = TT_MAX_ENTITIES};
    tt_read_keys(loader, root, "the game", TT_KEYS(game_keys), &file);
    game->name = file.name;
    game->tick_rate = file.tick_rate;
    game->fog = file.fog;
    game->entity_limit = file.entity_limit;
    if (file.teams)
        tt_load_teams(loader, file.teams, file.alliances);
    if (file.weapons)
        tt_load_weapons(loader, file.weapons);
    if (file.units)
        tt_load_units(loader, file.units);
    if (file.levels && game->team_count > 0 && file.units)
        tt_load_levels(loader, file.levels);
    if (loader->problems->total == 0)
        tt_prepare_terrains(loader);
}

static void load_game_file(tt_loader *loader, const char *name)
{
    tt_file file = loader->files.read(loader->files.context, name);
    if (file.error) {
        tt_problem_at(loader->problems, (tt_place){.file = name}, "%s", file.error);
        return;
    }
    const tt_yaml *root = tt_yaml_parse(&loader->scratch, loader->problems, name, file.bytes, file.size);
    if (root)
        load_game(loader, root);
}

static void load_lone_map(tt_loader *loader, const char *name)
{
    tt_game *game = loader->game;
    tt_level_rules *level = tt_arena_allocate(&game->arena, 1, sizeof *level);
    level->name = game->name = tt_arena_text(&game->arena, name, strlen(name));
    level->terrain = tt_site_from_map(loader, &(tt_yaml){.place.file = name, .text = name}, NULL).terrain;
    game->levels = level;
    game->level_count = 1;
}

static tt_game *load(tt_file_source files, const char *name, tt_problems *problems,
                     void (*load_file)(tt_loader *loader, const char *name))
{
    tt_loader loader = {.game = tt_allocate(1, sizeof(tt_game)), .files = files, .problems = problems};
    loader.tiled = (tt_tiled_reader){files, &loader.scratch, .problems = problems};
    load_file(&loader, name);
    tt_arena_free(&loader.scratch);
    free(loader.tiled.files.items);
    free(loader.maps.items);
    free(loader.terrains.items);
    free(loader.spawn_names.items);
    if (problems->total == 0)
        return loader.game;
    tt_game_free(loader.game);
    return NULL;
}

tt_game *tt_game_load(tt_file_source files, const char *main_file, tt_problems *problems)
{
    return load(files, main_file, problems, load_game_file);
}

tt_game *tt_game_load_map(tt_file_source files, const char *map, tt_problems *problems)
{
    return load(files, map, problems, load_lone_map);
}

void tt_game_free(tt_game *game)
{
    tt_arena_free(&game->arena);
    free(game);
}

static int compare_definitions(const void *first, const void *second)
{
    const tt_definition *a = first, *b = second;
    int order = tt_name_compare(a->name, b->name);
    if (order == 0)
        order = a->level - b->level;
    return order != 0 ? order : tt_place_compare(a->place, b->place);
}

void tt_sort_definitions(tt_loader *loader, const char *what, tt_definition *definitions, int count)
{
    if (count > 1)
        qsort(definitions, count, sizeof *definitions, compare_definitions);
    for (int i = 1; i < count; i++) {
        const tt_definition *earlier = &definitions[i - 1], *later = &definitions[i];
        if (earlier->level != later->level || !tt_name_is(earlier->name, later->name))
            continue;
        const char *other_file =
            strcmp(earlier->place.file, later->place.file) != 0 ? earlier->place.file : "";
        tt_problem_at(loader->problems, later->place, "%s \"%s\" is already defined on line %d%s%s", what,
                      later->name, earlier->place.line, *other_file ? " of " : "", other_file);
    }
}
