#include "server/cli/suite.h"

#include "server/util/files.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <uv.h>

/* Links to folders could go round for ever, and a pipe or a device need never end. A broken link is taken, so
 * that it is reported. */
static bool is_worth_a_look(const char *path)
{
    struct stat about;
    if (lstat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return true;
    return tt_is_replay_name(path) && (stat(path, &about) != 0 || S_ISREG(about.st_mode));
}

/* What cannot be listed is kept as a file, so that it is reported. */
static void find_replays(tt_suite *suite, const char *path)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) {
        TT_APPEND(suite->subjects, path);
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *inside = tt_path_join(&suite->call->arena, path, name);
        if (name[0] != '.' && is_worth_a_look(inside))
            find_replays(suite, inside);
        free(entries[i]);
    }
    free(entries);
}

bool tt_suite_open(tt_suite *suite)
{
    tt_call *call = suite->call;
    suite->reports = json_array();
    for (int i = 0; i < call->operands.count; i++) {
        int count_before = suite->subjects.count;
        find_replays(suite, call->operands.items[i]);
        if (suite->subjects.count == count_before) {
            tt_fail(call, "there is no .ttr file in %s", call->operands.items[i]);
            return false;
        }
    }
    const char *game = tt_option_text(call, "--game", NULL);
    return tt_option_number(call, "--jobs", 1, TT_MOST_THREADS, &suite->thread_count) &&
           (!game || (suite->game = tt_open_game(call, game)));
}

static void *examine(void *context, int index, tt_job_progress *progress)
{
    const tt_suite *suite = context;
    tt_demands demands = {suite->game, tt_option_text(suite->call, "--outcome", NULL),
                          tt_option_text(suite->call, "--allow-incomplete", NULL), progress};
    uint64_t start_ns = uv_hrtime();
    json_t *report = suite->examine(suite, index, demands);
    json_object_set_new(report, "seconds", json_real((double)(uv_hrtime() - start_ns) / 1e9));
    return report;
}

static void take_report(void *context, int index, void *report)
{
    tt_suite *suite = context;
    if (tt_report_has_passed(report))
        suite->passed++;
    else
        suite->status = tt_max(suite->status,
                               tt_report_is(report, "unreadable") ? TT_EXIT_BAD_INPUT : TT_EXIT_CHECK_FAILED);
    if (!suite->call->wants_json) {
        ttp_buffer text = {0};
        suite->describe(report, index > 0 ? json_array_get(suite->reports, index - 1) : NULL, &text);
        puts(tt_text(&text));
        fflush(stdout);
        ttp_buffer_free(&text);
    }
    json_array_append_new(suite->reports, report);
}

void tt_suite_run(tt_suite *suite)
{
    tt_do_in_parallel(
        (tt_jobs){suite->subjects.count, (int)suite->thread_count, suite, examine, take_report});
}

void tt_suite_close(tt_suite *suite)
{
    if (suite->game)
        tt_package_free(suite->game);
    free(suite->subjects.items);
    json_decref(suite->reports);
}
