/* The few ways in which the store talks to SQLite. What returns false or NULL has set the error. */
#ifndef TT_STORE_SQL_H
#define TT_STORE_SQL_H

#include "server/util/text.h"

#include <sqlite3.h>

#define TT_SQL_NOW "strftime('%Y-%m-%dT%H:%M:%SZ', 'now')"

/* Sets the error to the database's last one, and returns false. */
bool tt_sql_fail(sqlite3 *database, tt_error *error);

/* Statements with no parameters. */
bool tt_sql_run(sqlite3 *database, const char *sql, tt_error *error);

/* `types` has a letter for each parameter: t for text, which may be NULL, and i for an int64_t.
 * A failure shows when the statement is used. */
sqlite3_stmt *tt_sql_prepare(sqlite3 *database, const char *sql, const char *types, ...);

/* These two use up the statement. The rows of a query are each one JSON text, and come as an array. */
bool tt_sql_execute(sqlite3 *database, sqlite3_stmt *statement, tt_error *error);
json_t *tt_sql_collect(sqlite3 *database, sqlite3_stmt *query, tt_error *error);

/* Takes over the value. Release the text with free(). */
char *tt_sql_json_text(json_t *value);

bool tt_sql_begin(sqlite3 *database, tt_error *error);

/* Commits, or else rolls back. */
bool tt_sql_end_transaction(sqlite3 *database, bool is_sound, tt_error *error);

#endif
