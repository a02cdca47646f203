/* Matches and their results in SQLite. Every call blocks, so a server makes them off its loop. */
#ifndef TT_STORE_DATABASE_H
#define TT_STORE_DATABASE_H

#include "proto/message/result.h"
#include "proto/replay/records.h"
#include "server/util/text.h"

#include <sqlite3.h>

#define TT_DEFAULT_DATA_FOLDER "truetick-data"

typedef struct {
    const char *id, *game, *content_hash;
    int64_t seed;
    ttp_seats seats;
    bool plays_all_levels;
} tt_match_entry;

/* Opens the database of a data folder. With `may_create`, it makes one if there is none. */
sqlite3 *tt_database_open(const char *folder, bool may_create, tt_error *error);

bool tt_database_add_match(sqlite3 *database, const tt_match_entry *match, tt_error *error);

/* Its high scores go in with it. */
bool tt_database_add_result(sqlite3 *database, const tt_match_entry *match, const ttp_result *result,
                            tt_error *error);

/* The newest matches, as a JSON array. NULL on failure. */
json_t *tt_database_list(sqlite3 *database, int64_t limit, tt_error *error);

#endif
