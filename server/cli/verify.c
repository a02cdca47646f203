#include "server/cli/suite.h"
#include "server/store/audit.h"
#include "server/util/files.h"
#include "server/util/secret.h"

#include <errno.h>
#include <stdlib.h>

static bool write_junit(const char *path, const json_t *reports)
{
    tt_make_folders_above(path);
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    tt_reports_write_junit(reports, file);
    return tt_close_written(file);
}

static bool wants_annotations(const tt_call *call)
{
    const char *in_actions = getenv("GITHUB_ACTIONS");
    return tt_option_text(call, "--github", NULL) || (in_actions && strcmp(in_actions, "true") == 0);
}

/* GitHub would take a name such as "::error::" for a command, so it is told to take none from the reports. */
static void run_with_annotations(tt_suite *suite)
{
    FILE *log = suite->call->wants_json ? stderr : stdout;
    char token[33];
    tt_random_digits(token, sizeof token - 1);
    fprintf(log, "::stop-commands::%s\n", token);
    tt_suite_run(suite);
    fprintf(log, "::%s::\n", token);
    tt_reports_write_annotations(suite->reports, log);
}

static void print_summary(const tt_suite *suite, int without_replay)
{
    if (!tt_option_text(suite->call, "--game", NULL))
        puts("This used the recorded rules. To check today's game files, add --game GAME.");
    else if (suite->status == TT_EXIT_CHECK_FAILED)
        puts("If the changes are meant, truetick replay update records the replays afresh.");
    if (without_replay > 0)
        printf("%d ended %s not checked.\n", without_replay,
               without_replay == 1 ? "match has no replay, and was" : "matches have no replay, and were");
    printf("%d passed, %d failed\n", suite->passed, suite->subjects.count - suite->passed);
}

static int conclude(const tt_suite *suite, int without_replay)
{
    const tt_call *call = suite->call;
    const char *junit = tt_option_text(call, "--junit", NULL), *game = tt_option_text(call, "--game", NULL);
    if (junit && !write_junit(junit, suite->reports))
        return tt_fail(call, "cannot write %s: %s", junit, strerror(errno));
    if (call->wants_json)
        tt_print_json(json_pack("{sO so si si so*}", "replays", suite->reports, "game", tt_json_text(game),
                                "passed", suite->passed, "failed", suite->subjects.count - suite->passed,
                                "without_replay",
                                tt_option_text(call, "--data", NULL) ? json_integer(without_replay) : NULL));
    else
        print_summary(suite, without_replay);
    return suite->status;
}

static json_t *verify_one(const tt_suite *suite, int index, tt_demands demands)
{
    const char *subject = suite->subjects.items[index], *data = tt_option_text(suite->call, "--data", NULL);
    return data ? tt_audit_match(data, subject, demands) : tt_verify_file(subject, demands);
}

static bool list_matches(tt_suite *suite, const char *data, int *without_replay)
{
    tt_error error;
    json_t *list = tt_audit_list(data, &error);
    const json_t *ids = json_object_get(list, "ids");
    for (size_t i = 0; i < json_array_size(ids); i++)
        TT_APPEND(suite->subjects,
                  tt_arena_string(&suite->call->arena, json_string_value(json_array_get(ids, i))));
    *without_replay = tt_report_number(list, "without_replay");
    if (!list)
        tt_fail(suite->call, "%s; --data names the folder that a server has used", error.text);
    else if (suite->subjects.count == 0)
        tt_fail(suite->call, "there is no ended match with a replay in %s", data);
    json_decref(list);
    return suite->subjects.count > 0;
}

static int verify(tt_call *call)
{
    const char *data = tt_option_text(call, "--data", NULL);
    if (!data == (call->operands.count == 0))
        return tt_fail(call, "verify needs either PATH... or --data DIR; see truetick verify --help");
    if (data && (tt_option_text(call, "--outcome", NULL) || tt_option_text(call, "--allow-incomplete", NULL)))
        return tt_fail(call,
                       "--data proves stored results, so it cannot have --outcome or --allow-incomplete");
    const char *junit = tt_option_text(call, "--junit", "");
    if (tt_is_replay_name(junit))
        return tt_fail(call, "--junit takes the report's file, such as report.xml, and %s is a replay's",
                       junit);
    tt_suite suite = {call, verify_one, .describe = tt_report_describe};
    int status = TT_EXIT_BAD_INPUT, without_replay = 0;
    if (tt_suite_open(&suite) && (!data || list_matches(&suite, data, &without_replay))) {
        (wants_annotations(call) ? run_with_annotations : tt_suite_run)(&suite);
        status = conclude(&suite, without_replay);
    }
    tt_suite_close(&suite);
    return status;
}

const tt_subcommand tt_verify_subcommand = {
    "verify",
    "PATH...",
    0,
    INT32_MAX,
    "Re-run replays, or folders of them, and check every tick.",
    verify,
    {
        {"--game", "GAME", "use these game files in place of the recorded ones"},
        {"--outcome", NULL, "demand only the same winners"},
        {"--allow-incomplete", NULL, "pass a replay that is cut short, if it agrees that far"},
        {"--data", "DIR", "in place of PATH: check a server's stored results and high scores by its replays"},
        {"--junit", "FILE", "write a JUnit XML report"},
        {"--github", NULL, "print annotations for GitHub Actions (default: when it runs there)"},
        TT_JOBS_OPTION,
        TT_JSON_OPTION,
    },
    .examples = {"truetick verify game.ttr", "truetick verify replays --game mygame --junit report.xml",
                 "truetick verify --data /var/lib/truetick"},
};
