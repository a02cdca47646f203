/* High scores. A board ranks those of one level, or of a game as a whole. */
#ifndef TT_STORE_HIGH_SCORES_H
#define TT_STORE_HIGH_SCORES_H

#include "proto/message/result.h"
#include "server/store/entry.h"

#include <sqlite3.h>

/* No level has this name, and it sorts before them all. */
#define TT_WHOLE_GAME ""

typedef struct {
    const char *game, *level; /* NULL for all */
    const char *content_hash; /* the start of one, or empty */
    bool omits_bots;
    int64_t limit, skipped; /* for each board */
} tt_score_filter;

/* Enters the scores of a stored level run, or with `level_run` 0 of the match, in the open transaction. */
bool tt_high_scores_add(sqlite3 *database, const tt_match_entry *match, int64_t level_run,
                        const ttp_outcome *outcome, tt_error *error);

/* A JSON array, by game, level and rank. NULL on failure. */
json_t *tt_high_scores_list(sqlite3 *database, const tt_score_filter *filter, tt_error *error);

#endif
