/* The Lua files that a game names, and those that they require. All are compiled as the game loads. */
#include "sim/load/keys.h"
#include "sim/load/path.h"
#include "sim/script/source.h"

#include <string.h>

enum { MAX_FILES = 256, MAX_FILE_KIB = 256, MAX_TOTAL_KIB = 1024 };

/* Its index. It is compiled with the rest, by tt_compile_scripts(). */
static int32_t add_file(tt_loader *loader, const char *name, tt_place named_at)
{
    for (int i = 0; i < loader->scripts.count; i++)
        if (strcmp(loader->scripts.items[i].name, name) == 0)
            return i;
    if (loader->scripts.count == MAX_FILES) {
        tt_problem_at(loader->problems, named_at, "a game has at most %d scripts", MAX_FILES);
        return 0;
    }
    TT_APPEND(loader->scripts, (tt_definition){tt_arena_string(&loader->scratch, name), .place = named_at});
    return loader->scripts.count - 1;
}

tt_choices tt_read_scripts(tt_loader *loader, const tt_yaml *names)
{
    int32_t *modules = tt_arena_allocate(&loader->game->arena, tt_yaml_count(names), sizeof *modules);
    tt_choices scripts = {modules, 0};
    for (int i = 0; i < tt_yaml_count(names) && tt_loader_is_listening(loader); i++) {
        const tt_yaml *path = tt_yaml_at(names, i);
        tt_file_name name;
        if (!tt_name_is(tt_extension_of(path->text), ".lua"))
            tt_problem_at(loader->problems, path->place, "script \"%.200s\" must end in .lua", path->text);
        else if (tt_resolve_path(loader->problems, path->place, path->text, &name))
            modules[scripts.count++] = add_file(loader, name.text, path->place);
    }
    return scripts;
}

static void add_required(void *context, const char *name, tt_place place)
{
    tt_loader *loader = context;
    tt_module_file file = tt_module_file_of(name);
    if (*file.text)
        add_file(loader, file.text, place);
    else
        tt_problem_at(
            loader->problems, place,
            "\"%.200s\" names no file within the game's folder; for lib/waves.lua, require \"lib.waves\"",
            name);
}

static tt_module compile(tt_loader *loader, tt_definition script, size_t *total_bytes)
{
    tt_file file = loader->files.read(loader->files.context, script.name);
    *total_bytes += file.size;
    if (file.error)
        tt_problem_at(loader->problems, script.place, "script \"%.200s\" cannot be read: %s", script.name,
                      file.error);
    else if (file.size > MAX_FILE_KIB << 10 || *total_bytes > MAX_TOTAL_KIB << 10)
        tt_problem_at(loader->problems, script.place,
                      "with \"%.200s\", scripts pass their limit of %d KiB each and %d KiB together",
                      script.name, MAX_FILE_KIB, MAX_TOTAL_KIB);
    else
        return tt_compile(script.name, file.bytes, file.size, (tt_require_listener){add_required, loader},
                          &loader->game->arena, loader->problems);
    return (tt_module){0};
}

void tt_compile_scripts(tt_loader *loader)
{
    tt_game *game = loader->game;
    if (loader->scripts.count == 0)
        return;
    tt_module *modules = tt_arena_allocate(&game->arena, MAX_FILES, sizeof *modules);
    size_t total_bytes = 0;
    for (int i = 0; i < loader->scripts.count; i++)
        modules[i] = compile(loader, loader->scripts.items[i], &total_bytes);
    game->modules = modules;
    game->module_count = loader->scripts.count;
    game->prelude = tt_compile_prelude(&game->arena, loader->problems);
    game->traits |= TT_IS_SHIELDED;
}
