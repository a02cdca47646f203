/* Matches and their results in SQLite. Every call blocks, so a server makes them off its loop. */
#ifndef TT_STORE_DATABASE_H
#define TT_STORE_DATABASE_H

#include "server/util/text.h"

#include <sqlite3.h>

#define TT_DEFAULT_DATA_FOLDER "truetick-data"

/* Opens the database of a data folder. With `may_create`, it makes one if there is none. */
sqlite3 *tt_database_open(const char *folder, bool may_create, tt_error *error);

/* An empty one, which ends as it is closed. */
sqlite3 *tt_database_open_in_memory(tt_error *error);

#endif
