/* What the two ways to check a replay share. */
#ifndef TT_VERIFY_CHECK_H
#define TT_VERIFY_CHECK_H

#include "proto/replay/reader.h"
#include "server/match/match.h"
#include "server/verify/report.h"
#include "server/verify/verify.h"

/* A replay, and the match that plays it again. */
typedef struct {
    ttp_replay replay;
    tt_demands demands;
    tt_package *recorded_game; /* NULL when another is given */
    tt_match *match;
    json_t *report;
} tt_check;

/* Returns false when it has concluded the report already. Close it either way. It must stay at its address.
 */
bool tt_check_open(tt_check *check, ttp_bytes replay, tt_demands demands, json_t *report);
void tt_check_close(tt_check *check);

/* Reads the replay's next step. */
bool tt_check_next(tt_check *check);

/* For a replay in which nothing differed: by whether it was whole. */
void tt_check_conclude(tt_check *check);

/* Takes over the differences. The first call gives the place; a later one adds a `visible_tick`. */
void tt_report_divergence(json_t *report, const char *level, int32_t level_run, int32_t tick,
                          json_t *differences);

/* If the re-run has one. */
void tt_report_script_error(json_t *report, const ttp_result *rerun);

/* exact.c: each step's hash and picture, and the result. */
void tt_check_exactly(tt_check *check);

/* outcome.c: plays on whatever differs, and adds to the report who has won. After an exact check has found a
 * divergence, it also adds the commands before that. */
void tt_check_outcome(tt_check *check);

#endif
