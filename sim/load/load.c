#include "sim/load/loader.h"

#include <stdlib.h>
#include <string.h>

static void load_game_file(tt_loader *loader, const char *name)
{
    tt_file file = loader->files.read(loader->files.context, name);
    if (file.error) {
        tt_problem_at(loader->problems, (tt_place){.file = name}, "%s", file.error);
        return;
    }
    const tt_yaml *root = tt_yaml_parse(&loader->scratch, loader->problems, name, file.bytes, file.size);
    if (root)
        tt_load_game(loader, root);
}

static void load_lone_map(tt_loader *loader, const char *name)
{
    tt_game *game = loader->game;
    tt_level_rules *level = tt_arena_allocate(&game->arena, 1, sizeof *level);
    level->name = game->name = tt_arena_text(&game->arena, name, strlen(name));
    level->terrain = tt_site_from_map(loader, &(tt_yaml){.place.file = name, .text = name}, NULL).terrain;
    level->spawns = tt_arena_allocate(&game->arena, 0, sizeof *level->spawns); /* never NULL */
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
    free(loader.scripts.items);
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
