#include "server/cli/cli.h"
#include "server/games/copy.h"
#include "server/util/new_folder.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const char *last_part(tt_arena *arena, const char *path)
{
    const char *end = path + strlen(path);
    while (end > path && end[-1] == '/')
        end--;
    const char *start = end;
    while (start > path && start[-1] != '/')
        start--;
    return tt_arena_text(arena, start, end - start);
}

static const char *name_of_folder(tt_arena *arena, const char *folder)
{
    char full[PATH_MAX];
    const char *name = last_part(arena, folder);
    return strcmp(name, ".") == 0 && realpath(folder, full) ? last_part(arena, full) : name;
}

static void add_step(ttp_buffer *steps, const char *subcommand, const char *folder)
{
    tt_text_add_line(steps, "  truetick %s", subcommand);
    tt_text_add_path(steps, folder);
}

static void print_next_steps(const char *folder, const tt_game_copy *copy, const tt_game *game)
{
    ttp_buffer steps = {0};
    tt_text_add(&steps, "Made the game \"%s\" in %s. Edit its game.yaml, and then:", copy->name, folder);
    add_step(&steps, "check", folder);
    add_step(&steps, "run", folder);
    for (int team = 0; team < game->team_count; team++) {
        if (game->teams[team].seats > 0) {
            tt_text_add_word(&steps, "--bot ", game->teams[team].name);
            tt_text_add(&steps, "=%s", tt_bot_kind_at(0)->name);
        }
    }
    add_step(&steps, "serve", folder);
    tt_text_add(&steps, " --watch");
    puts(tt_text(&steps));
    ttp_buffer_free(&steps);
}

static json_t *copy_json(const char *folder, const tt_game_copy *copy)
{
    json_t *names = json_array();
    for (int i = 0; i < copy->files.count; i++)
        json_array_append_new(names, tt_json_text(copy->files.items[i].name));
    return json_pack("{so so so}", "name", tt_json_text(copy->name), "folder", tt_json_text(folder), "files",
                     names);
}

static int copy_game(tt_call *call, const tt_package *original, const char *folder)
{
    tt_game_copy copy;
    tt_error error;
    if (!tt_game_copy_make(&copy, original, name_of_folder(&call->arena, folder), &call->arena, &error))
        return tt_fail(call, "cannot copy \"%s\": %s", original->game->name, error.text);
    signal(SIGXFSZ, SIG_IGN); /* so that a limit on file sizes is a failure like any other */
    if (!tt_fill_new_folder(folder, copy.files, &error))
        return tt_fail(call, "%s", error.text);
    if (call->wants_json)
        tt_print_json(copy_json(folder, &copy));
    else
        print_next_steps(folder, &copy, original->game);
    return TT_EXIT_FINE;
}

static int new_game(tt_call *call)
{
    const char *folder = call->operands.items[0];
    if (!*folder)
        return tt_fail(call, "DIR is empty text; name a folder");
    tt_package *original = tt_open_game(call, tt_option_text(call, "--from", "skirmish"));
    if (!original)
        return TT_EXIT_BAD_INPUT;
    int status = copy_game(call, original, folder);
    tt_package_free(original);
    return status;
}

const tt_subcommand tt_new_subcommand = {
    "new",
    "DIR",
    1,
    1,
    "Start a game of your own, as a copy of another.",
    new_game,
    {
        {"--from", "GAME", "the game to copy; blank is the smallest (default: skirmish)"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick new mygame --from blank"},
};
