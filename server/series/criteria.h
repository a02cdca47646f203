/* What --keep and --expect ask about. */
#ifndef TT_SERIES_CRITERIA_H
#define TT_SERIES_CRITERIA_H

#include "server/series/tally.h"

typedef enum {
    TT_IF_PLAYED,
    TT_IF_NEVER,
    TT_IF_DECIDED,
    TT_IF_OUTCOME,
    TT_IF_REASON,
    TT_IF_WON,
    TT_IF_LOST
} tt_test;

typedef struct {
    const char *name;
    int table;
    tt_test test;
    int value; /* the outcome, the reason or the party */
} tt_criterion;

typedef struct {
    const char *text;
    tt_criterion criterion;
    double least_percent, most_percent;
} tt_expectation;

typedef struct {
    int64_t count, out_of;
} tt_share;

/* "all", "none", "[LEVEL/]ENDING", "[LEVEL/]PARTY=won" or "[LEVEL/]PARTY=lost". */
bool tt_criterion_read(tt_criterion *criterion, const char *text, const tt_roster *roster, tt_arena *arena,
                       tt_error *error);
bool tt_criterion_is_met(const tt_criterion *criterion, const tt_round *round, const tt_roster *roster);

/* "[LEVEL/]PARTY=LEAST..MOST" or "[LEVEL/]ENDING=LEAST..MOST", in percent. It borrows the text. */
bool tt_expectation_read(tt_expectation *expectation, const char *text, const tt_roster *roster,
                         tt_arena *arena, tt_error *error);

/* A party's wins of the decided games, or an ending's count of all that were played. */
tt_share tt_expectation_share(const tt_expectation *expectation, const tt_tally *tally);

/* A share of no games meets none. */
bool tt_expectation_is_met(const tt_expectation *expectation, tt_share share);

static inline double tt_percent(tt_share share)
{
    return 100 * (double)share.count / (double)share.out_of;
}

#endif
