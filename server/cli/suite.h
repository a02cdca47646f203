/* What `verify` and `replay update` share: finding replays, and going through them on all cores. */
#ifndef TT_CLI_SUITE_H
#define TT_CLI_SUITE_H

#include "server/cli/cli.h"
#include "server/verify/report.h"
#include "server/verify/verify.h"
#include "sim/load/path.h"

typedef struct tt_suite tt_suite;

struct tt_suite {
    tt_call *call;
    json_t *(*examine)(const tt_suite *suite, int index, tt_demands demands); /* on any thread */
    void (*describe)(const json_t *report, const json_t *previous, ttp_buffer *text);

    TT_LIST(const char *) subjects; /* paths, or the ids of matches */
    tt_package *game;
    int64_t thread_count;

    json_t *reports;
    int passed;
    int status; /* to exit with */
};

static inline bool tt_is_replay_name(const char *path)
{
    return tt_name_is(tt_extension_of(path), ".ttr");
}

/* From the operands, --game and --jobs. Returns false after telling what is wrong. Close it either way. */
bool tt_suite_open(tt_suite *suite);

/* Prints each report as it comes, unless JSON is wanted. */
void tt_suite_run(tt_suite *suite);
void tt_suite_close(tt_suite *suite);

#define TT_JOBS_OPTION                                                                                       \
    {                                                                                                        \
        "--jobs", "N", "use this many threads (default: one a core)"                                         \
    }

#endif
