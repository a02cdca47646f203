#include "server/games/package.h"

#include "server/games/bundled.h"
#include "server/util/files.h"
#include "sim/load/load.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char main_file[] = "game.yaml";
static const char starter_file[] = "blank/game.yaml"; /* there to be copied, with nothing in it to play */

/* Where a game's files come from. */
typedef struct {
    const char *folder;
    ttp_files given; /* with none, files come from the disk */
    tt_file_witness witness;
} origin;

/* Finds the files that the loader asks for, and keeps a copy of each for replays. */
typedef struct {
    tt_package *package;
    origin from;
    TT_LIST(ttp_file) kept;
    size_t total_bytes;
    tt_error error;
} collector;

const ttp_file *tt_find_file(ttp_files files, const char *name)
{
    for (int i = 0; i < files.count; i++)
        if (strcmp(files.items[i].name, name) == 0)
            return &files.items[i];
    return NULL;
}

static tt_file keep(collector *files, const char *name, ttp_bytes content)
{
    tt_arena *arena = &files->package->arena;
    files->total_bytes += content.size;
    if (files->total_bytes > TT_MAX_GAME_BYTES)
        return (tt_file){.error = "the game's files are together larger than the limit of 96 MiB"};
    const char *copy = tt_arena_text(arena, (const char *)content.data, content.size);
    TT_APPEND(files->kept,
              (ttp_file){tt_arena_text(arena, name, strlen(name)), {(const uint8_t *)copy, content.size}});
    return (tt_file){copy, content.size, NULL};
}

static tt_file collect(void *context, const char *name)
{
    collector *files = context;
    const ttp_file *known = tt_find_file((ttp_files){files->kept.items, files->kept.count}, name);
    if (known)
        return (tt_file){(const char *)known->content.data, known->content.size, NULL};
    const char *path = tt_path_join(&files->package->arena, files->from.folder, name);
    if (files->from.given.count > 0) {
        const ttp_file *given = tt_find_file(files->from.given, path);
        return given ? keep(files, name, given->content)
                     : (tt_file){.error = "it is not among the game's files"};
    }
    if (files->from.witness.hear)
        files->from.witness.hear(files->from.witness.context, path);
    ttp_buffer content = {0};
    tt_file file = {.error = files->error.text};
    if (tt_read_file(path, TT_MAX_GAME_BYTES, &content, &files->error))
        file = keep(files, name, ttp_buffer_bytes(&content));
    ttp_buffer_free(&content);
    return file;
}

/* As happens when levels share a map, or objects a template. */
static bool repeats_another(const tt_problems *problems, const tt_problem *problem)
{
    for (const tt_problem *other = problems->items; other < problem; other++)
        if (tt_place_compare(other->place, problem->place) == 0 &&
            strcmp(other->place.file, problem->place.file) == 0 &&
            strcmp(other->message, problem->message) == 0)
            return true;
    return false;
}

static void report(tt_problems *problems, const char *folder, ttp_buffer *errors)
{
    for (const tt_problem *problem = problems->items; problem < problems->items + problems->count;
         problem++) {
        if (repeats_another(problems, problem))
            continue;
        tt_text_add_line(errors, "%s", tt_path_join(&problems->arena, folder, problem->place.file));
        if (problem->place.line > 0)
            tt_text_add(errors, ":%d:%d", problem->place.line, problem->place.column);
        tt_text_add(errors, ": %s", problem->message);
    }
    if (problems->total > problems->count)
        tt_text_add_line(errors, "and %d more problems", problems->total - problems->count);
}

typedef tt_game *game_loader(tt_file_source files, const char *name, tt_problems *problems);

static tt_package *read_package(game_loader *load_game, origin from, const char *name, ttp_buffer *errors)
{
    tt_package *package = tt_allocate(1, sizeof *package);
    collector files = {package, .from = from};
    tt_problems problems = {0};
    package->beside = tt_arena_string(&package->arena, from.folder);
    package->game = load_game((tt_file_source){collect, &files}, name, &problems);
    package->files = (ttp_files){files.kept.items, files.kept.count};
    report(&problems, from.folder, errors);
    tt_problems_free(&problems);
    if (package->game)
        return package;
    tt_package_free(package);
    return NULL;
}

static tt_package *load(origin from, const char *name, ttp_buffer *errors)
{
    tt_package *package = read_package(tt_game_load, from, name, errors);
    if (!package)
        return NULL;
    package->content_hash = ttp_content_hash(package->files);
    tt_package_describe(package);
    return package;
}

tt_package *tt_package_from_files(ttp_files files, ttp_buffer *errors)
{
    return load((origin){"", .given = files}, files.items[0].name, errors);
}

ttp_texts tt_bundled_games(tt_arena *arena)
{
    ttp_texts names = {tt_arena_allocate(arena, tt_bundled_file_count, sizeof *names.items), 0};
    for (int i = 0; i < tt_bundled_file_count; i++) {
        const char *path = tt_bundled_files[i].name, *slash = strchr(path, '/');
        if (strcmp(slash + 1, main_file) == 0 && strcmp(path, starter_file) != 0)
            names.items[names.count++] = tt_arena_text(arena, path, slash - path);
    }
    return names;
}

/* Splits a path into its folder, which it returns, and its name. */
static const char *folder_of(tt_arena *arena, const char *path, const char **name)
{
    const char *slash = strrchr(path, '/');
    *name = slash ? slash + 1 : path;
    return tt_arena_text(arena, path, *name - path);
}

tt_package *tt_package_open_map(const char *path, ttp_buffer *errors)
{
    tt_arena scratch = {0};
    const char *name, *folder = folder_of(&scratch, path, &name);
    tt_package *package = read_package(tt_game_load_map, (origin){.folder = folder}, name, errors);
    tt_arena_free(&scratch);
    return package;
}

/* A game file of another name may lie among anything, so the folder is not taken for its own. */
static tt_package *load_in_folder(origin from, const char *name, ttp_buffer *errors)
{
    tt_package *package = load(from, name, errors);
    if (package && strcmp(name, main_file) == 0) {
        package->folder = tt_arena_string(&package->arena, from.folder);
        package->is_bundled = from.given.count > 0;
    }
    return package;
}

tt_package *tt_package_open_file(const char *path, tt_file_witness witness, ttp_buffer *errors)
{
    tt_arena scratch = {0};
    const char *name, *folder = folder_of(&scratch, path, &name);
    tt_package *package = load_in_folder((origin){folder, .witness = witness}, name, errors);
    if (package)
        package->path = tt_arena_string(&package->arena, path);
    tt_arena_free(&scratch);
    return package;
}

tt_package *tt_package_open(const char *game, ttp_buffer *errors)
{
    tt_arena scratch = {0};
    ttp_files bundled = {(ttp_file *)tt_bundled_files, tt_bundled_file_count};
    const char *inside = tt_path_join(&scratch, game, main_file);
    tt_package *package = NULL;
    if (!tt_is_folder(game) && access(game, F_OK) == 0) {
        package = tt_package_open_file(game, (tt_file_witness){0}, errors);
    } else if (tt_find_file(bundled, inside) && access(inside, F_OK) != 0) {
        package = load_in_folder((origin){game, .given = bundled}, main_file, errors);
    } else if (tt_is_folder(game)) {
        package = tt_package_open_file(inside, (tt_file_witness){0}, errors);
    } else {
        ttp_texts names = tt_bundled_games(&scratch);
        tt_text_add_line(errors, "%s: there is no such file or folder, and no such bundled game; %s", game,
                         tt_hint_for(TT_NAMES(names.items, names.count), game).text);
    }
    tt_arena_free(&scratch);
    return package;
}

void tt_package_free(tt_package *package)
{
    if (package->game)
        tt_game_free(package->game);
    free(package->files.items);
    tt_arena_free(&package->arena);
    free(package);
}
