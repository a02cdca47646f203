#include "server/verify/verify.h"

#include "server/cli/cli.h"
#include "server/util/files.h"
#include "sim/load/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef TT_LIST(const char *) path_list;

static bool is_replay_name(const char *name)
{
    return tt_name_is(tt_extension_of(name), ".ttr");
}

/* What cannot be listed is kept as a file, so that it is reported. Links to folders are not followed. */
static void find_replays(tt_arena *arena, const char *path, path_list *found)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) {
        TT_APPEND(*found, path);
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *inside = tt_path_join(arena, path, name);
        struct stat about;
        if (name[0] != '.' &&
            (is_replay_name(name) || (lstat(inside, &about) == 0 && S_ISDIR(about.st_mode))))
            find_replays(arena, inside, found);
        free(entries[i]);
    }
    free(entries);
}

static bool write_junit(const char *path, const json_t *reports)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    tt_reports_write_junit(reports, file);
    return tt_close_written(file);
}

static void print_report(const json_t *report)
{
    ttp_buffer text = {0};
    tt_report_describe(report, &text);
    puts(tt_text(&text));
    fflush(stdout);
    ttp_buffer_free(&text);
}

static int verify_all(const tt_call *call, const path_list *paths, const tt_package *game)
{
    json_t *reports = json_array();
    int status = TT_EXIT_FINE, passed = 0;
    for (int i = 0; i < paths->count; i++) {
        json_t *report = tt_verify_file(paths->items[i], game);
        const char *verdict = tt_report_text(report, "status");
        if (strcmp(verdict, "ok") == 0)
            passed++;
        else
            status =
                tt_max(status, strcmp(verdict, "unreadable") == 0 ? TT_EXIT_BAD_INPUT : TT_EXIT_CHECK_FAILED);
        if (!call->wants_json)
            print_report(report);
        json_array_append_new(reports, report);
    }
    const char *junit = tt_option_text(call, "--junit", NULL);
    if (junit && !write_junit(junit, reports))
        status = tt_fail(call, "cannot write %s: %s", junit, strerror(errno));
    else if (call->wants_json)
        tt_print_json(
            json_pack("{sO si si}", "replays", reports, "passed", passed, "failed", paths->count - passed));
    else
        printf("%d passed, %d failed\n", passed, paths->count - passed);
    json_decref(reports);
    return status;
}

static int verify(tt_call *call)
{
    path_list paths = {0};
    for (int i = 0; i < call->operands.count; i++) {
        int count_before = paths.count;
        find_replays(&call->arena, call->operands.items[i], &paths);
        if (paths.count == count_before) {
            free(paths.items);
            return tt_fail(call, "there is no .ttr file in %s", call->operands.items[i]);
        }
    }
    const char *name = tt_option_text(call, "--game", NULL);
    tt_package *game = name ? tt_open_game(call, name) : NULL;
    int status = name && !game ? TT_EXIT_BAD_INPUT : verify_all(call, &paths, game);
    if (game)
        tt_package_free(game);
    free(paths.items);
    return status;
}

const tt_subcommand tt_verify_subcommand = {
    "verify",
    "PATH...",
    1,
    INT32_MAX,
    "Re-run replays, or folders of them, and check every tick.",
    verify,
    {
        {"--game", "GAME", "use these game files in place of the recorded ones"},
        {"--junit", "FILE", "write a JUnit XML report"},
        TT_JSON_OPTION,
    }};
