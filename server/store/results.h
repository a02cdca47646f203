/* The rows of matches that have ended. */
#ifndef TT_STORE_RESULTS_H
#define TT_STORE_RESULTS_H

#include "proto/message/result.h"
#include "server/store/entry.h"

#include <sqlite3.h>

typedef struct {
    const tt_match_entry *match;
    const ttp_result *result;
    int64_t replay_bytes; /* 0 when it has none */
    bool delivers_result, delivers_replay;
} tt_ending;

/* With its high scores and its places in the webhook's queue, in one transaction. */
bool tt_results_add(sqlite3 *database, const tt_ending *ending, tt_error *error);

typedef struct {
    const char *id, *game; /* NULL for any */
    int64_t before;        /* a `number`, or 0 for the newest */
    int64_t limit;
    bool shows_private; /* players' ids and parameters */
} tt_result_filter;

/* Both give a JSON array, newest first, or NULL on failure. */

/* As the API shows them. */
json_t *tt_results_list(sqlite3 *database, const tt_result_filter *filter, tt_error *error);

/* A line for each match that has begun, whether or not it has ended. */
json_t *tt_results_summarize(sqlite3 *database, int64_t limit, tt_error *error);

#endif
