#ifndef TT_STORE_RETENTION_H
#define TT_STORE_RETENTION_H

#include "server/net/limits.h"

#include <sqlite3.h>

/* Deletes some of the oldest replays, if the operator has set a limit that they pass. Results stay, and so do
 * the replays that prove one of the ten best scores of a board. */
void tt_prune_replays(sqlite3 *database, const char *data_folder, const tt_limits *limits);

#endif
