/* `run --games`: many seeded games with sides swapped. docs/balance.md is the manual. */
#ifndef TT_CLI_SERIES_H
#define TT_CLI_SERIES_H

#include "server/cli/local_match.h"
#include "server/series/criteria.h"

#include <stdatomic.h>

typedef enum { TT_ABORTED_GAMES, TT_GAMES_WITH_FAILED_BOT, TT_TROUBLE_COUNT } tt_trouble;

/* Of each kind, only the first few are described. */
typedef struct {
    int64_t count;
    json_t *first;
} tt_troubles;

typedef struct {
    tt_call *call;
    const tt_local_terms *terms;
    tt_roster roster;
    const char *level; /* or NULL for all */
    int64_t first_seed, seed_count, thread_count;
    TTP_ARRAY(tt_expectation) expectations;
    TTP_ARRAY(tt_criterion) wanted; /* a game that meets one is kept */
    bool wants_all;
    const char *folder;
    int64_t most_kept;

    /* What playing leaves. Other threads only read the atomic ones. */
    tt_tally tally;
    tt_troubles troubles[TT_TROUBLE_COUNT];
    int64_t refused_commands, wanted_count;
    _Atomic int64_t kept_count;
    atomic_bool is_given_up;
    tt_error error; /* why */
} tt_series;

/* Returns the exit status. */
int tt_run_series(tt_call *call, const tt_package *package, const ttp_create *request,
                  const tt_local_terms *terms);

/* Plays on all threads. Fails if a bot cannot be started or a replay cannot be written. */
bool tt_series_play(tt_series *series);

/* Prints the report, and returns whether the series has passed. */
bool tt_series_report(const tt_series *series);

#endif
