#include "server/verify/update.h"

#include "server/cli/suite.h"

static json_t *update_one(const tt_suite *suite, int index, tt_demands demands)
{
    return tt_update_file(suite->subjects.items[index], demands);
}

static int conclude(const tt_suite *suite)
{
    int updated = 0, failed = suite->subjects.count - suite->passed;
    for (int i = 0; i < suite->subjects.count; i++)
        updated += json_is_true(json_object_get(json_array_get(suite->reports, i), "updated"));
    if (suite->call->wants_json)
        tt_print_json(json_pack("{sO si si si}", "replays", suite->reports, "updated", updated, "unchanged",
                                suite->passed - updated, "failed", failed));
    else
        printf("%d updated, %d unchanged, %d failed\n", updated, suite->passed - updated, failed);
    return suite->status;
}

static int update(tt_call *call)
{
    tt_suite suite = {call, update_one, .describe = tt_report_describe_update};
    int status = TT_EXIT_BAD_INPUT;
    if (tt_suite_open(&suite)) {
        tt_suite_run(&suite);
        status = conclude(&suite);
    }
    tt_suite_close(&suite);
    return status;
}

const tt_subcommand tt_update_subcommand = {
    "replay update",
    "PATH...",
    1,
    INT32_MAX,
    "Record replays afresh from their commands, and tell what has changed.",
    update,
    {
        {"--game", "GAME", "use these game files in place of the recorded ones"},
        TT_JOBS_OPTION,
        TT_JSON_OPTION,
    },
    .examples = {"truetick replay update replays --game mygame"},
};
