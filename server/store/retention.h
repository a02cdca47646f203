#ifndef TT_STORE_RETENTION_H
#define TT_STORE_RETENTION_H

#include "server/net/limits.h"

#include <sqlite3.h>

/* A condition on a row of `matches`. */
#define TT_SQL_HAS_A_TOP_SCORE                                                                               \
    "EXISTS (SELECT 1 FROM high_scores AS own WHERE match_id = id AND own.number IN ("                       \
    "  SELECT number FROM high_scores WHERE game = own.game AND level = own.level"                           \
    "  ORDER BY score DESC, number LIMIT 10))"

/* Deletes some of the oldest replays, if the operator has set a limit that they pass. Results stay, and so do
 * the replays that prove one of the ten best scores of a board. */
void tt_prune_replays(sqlite3 *database, const char *data_folder, const tt_limits *limits);

#endif
