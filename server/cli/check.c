#include "server/cli/check.h"

#include "server/cli/cli.h"
#include "server/match/trial.h"
#include "server/util/files.h"
#include "sim/load/load.h"
#include "sim/load/path.h"

#include <errno.h>
#include <string.h>

static bool write_svg(const tt_game *game, const tt_level_rules *level, const char *path)
{
    FILE *svg = fopen(path, "w");
    if (!svg)
        return false;
    tt_check_draw(game, level, svg);
    return tt_close_written(svg);
}

static void tell_game(const tt_call *call, const tt_game *game, int first, int end)
{
    json_t *levels = json_array();
    for (const tt_level_rules *level = game->levels + first; level < game->levels + end; level++) {
        if (call->wants_json)
            json_array_append_new(levels, tt_check_json(game, level));
        else
            tt_check_print(game, level);
    }
    if (call->wants_json)
        tt_print_json(json_pack("{ss sO}", "game", game->name, "levels", levels));
    json_decref(levels);
}

static int show(const tt_call *call, const tt_game *game, bool is_map)
{
    const char *name = tt_option_text(call, "--level", NULL), *svg = tt_option_text(call, "--svg", NULL);
    tt_error error;
    if (name && is_map)
        return tt_fail(call, "--level is for a game, and this is a map");
    int first = name ? tt_choose(tt_game_level_names(game), "level", name, &error) : 0;
    if (first == TT_NOT_FOUND)
        return tt_fail(call, "%s", error.text);
    if (svg && !write_svg(game, &game->levels[first], svg))
        return tt_fail(call, "cannot write %s: %s", svg, strerror(errno));
    if (is_map && call->wants_json)
        tt_print_json(tt_check_json(game, game->levels));
    else
        tell_game(call, game, first, name ? first + 1 : game->level_count);
    return TT_EXIT_FINE;
}

static bool is_part_of_a_map(const char *path)
{
    static const char *const extensions[] = {".tsx", ".tsj", ".tx", ".tj"};
    return tt_names_find(TT_NAMES(extensions, TT_COUNT_OF(extensions)), tt_extension_of(path)) !=
           TT_NOT_FOUND;
}

static int check(tt_call *call)
{
    const char *path = call->operands.items[0];
    if (is_part_of_a_map(path) && !tt_is_folder(path))
        return tt_fail(call, "%s is a tileset or a template; check a map that uses it", path);
    bool is_map = tt_is_map_name(path) && !tt_is_folder(path);
    ttp_buffer errors = {0};
    tt_package *package = (is_map ? tt_package_open_map : tt_package_open)(path, &errors);
    if (!package)
        return tt_fail_with(call, &errors);
    int status =
        tt_try_scripts(package, &errors) ? show(call, package->game, is_map) : tt_fail_with(call, &errors);
    tt_package_free(package);
    return status;
}

const tt_subcommand tt_check_subcommand = {
    "check",
    "GAME|MAP",
    1,
    1,
    "List the errors of a game or a map, or its walls, spawns, zones and scripts.",
    check,
    {
        {"--level", "NAME", "tell of this level alone"},
        {"--svg", "FILE", "draw the map, or the game's first level, or the one that --level names"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick check mygame", "truetick check skirmish --svg map.svg"},
};
