/* The rows of matches that have no result yet. Each call is one transaction, and blocks until that is
 * durable. */
#ifndef TT_STORE_REGISTER_H
#define TT_STORE_REGISTER_H

#include "server/store/entry.h"

#include <sqlite3.h>

bool tt_register_add(sqlite3 *database, const tt_match_entry *match, tt_error *error);
bool tt_register_remove(sqlite3 *database, const char *id, tt_error *error);

/* Notes that play has begun, under which files and version, and the names of the players. */
bool tt_register_start(sqlite3 *database, const tt_match_entry *match, tt_error *error);

/* The same within an open transaction. */
bool tt_register_note_start(sqlite3 *database, const tt_match_entry *match, tt_error *error);

enum { TT_CASTER_SEAT = -1 };

/* `seat` is an index into the entry's seats, or TT_CASTER_SEAT. */
bool tt_register_set_token(sqlite3 *database, const char *id, int seat, const tt_fingerprint *token,
                           tt_error *error);

typedef TTP_ARRAY(tt_match_entry) tt_match_entries;

/* Oldest first. */
bool tt_register_list(sqlite3 *database, tt_arena *arena, tt_match_entries *entries, tt_error *error);

/* The one match that was made with this key, ended or not, or else none. */
bool tt_register_find_key(sqlite3 *database, const char *key, tt_arena *arena, tt_match_entries *entries,
                          tt_error *error);

#endif
