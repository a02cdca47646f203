#include "server/store/database.h"

#include "server/match/result.h"
#include "server/util/files.h"

#include <stdlib.h>

enum { SCHEMA_VERSION = 1, BUSY_TIMEOUT_MS = 5000 };

static const char schema[] = "CREATE TABLE matches ("
                             "  number INTEGER PRIMARY KEY,"
                             "  id TEXT NOT NULL UNIQUE,"
                             "  game TEXT NOT NULL,"
                             "  content_hash TEXT NOT NULL,"
                             "  seed INTEGER NOT NULL,"
                             "  started_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')));"
                             "CREATE TABLE seats ("
                             "  match_id TEXT NOT NULL REFERENCES matches (id),"
                             "  seat INTEGER NOT NULL,"
                             "  team TEXT NOT NULL,"
                             "  name TEXT,"
                             "  bot TEXT,"
                             "  PRIMARY KEY (match_id, seat)) WITHOUT ROWID;"
                             /* Level run 0 is the match as a whole. Winners are a JSON array. */
                             "CREATE TABLE results ("
                             "  match_id TEXT NOT NULL REFERENCES matches (id),"
                             "  level_run INTEGER NOT NULL,"
                             "  level TEXT NOT NULL,"
                             "  outcome TEXT NOT NULL,"
                             "  reason TEXT NOT NULL,"
                             "  winners TEXT NOT NULL,"
                             "  ticks INTEGER NOT NULL,"
                             "  hash TEXT NOT NULL,"
                             "  PRIMARY KEY (match_id, level_run)) WITHOUT ROWID;"
                             "PRAGMA user_version = 1;";

static bool fail(sqlite3 *database, tt_error *error)
{
    return tt_error_set(error, "%s", sqlite3_errmsg(database));
}

static bool run(sqlite3 *database, const char *sql, tt_error *error)
{
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK || fail(database, error);
}

/* `types` has a letter for each parameter: t for text, which may be NULL, and i for an int64_t. */
static sqlite3_stmt *prepare(sqlite3 *database, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK)
        return NULL;
    va_list values;
    va_start(values, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 't')
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC);
        else
            sqlite3_bind_int64(statement, i + 1, va_arg(values, int64_t));
    }
    va_end(values);
    return statement;
}

static bool execute(sqlite3 *database, sqlite3_stmt *statement, tt_error *error)
{
    bool is_done = (statement && sqlite3_step(statement) == SQLITE_DONE) || fail(database, error);
    sqlite3_finalize(statement);
    return is_done;
}

static bool end_transaction(sqlite3 *database, bool is_sound, tt_error *error)
{
    if (is_sound && run(database, "COMMIT", error))
        return true;
    sqlite3_exec(database, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

static bool check_version(sqlite3 *database, bool may_create, tt_error *error)
{
    sqlite3_stmt *query = prepare(database, "PRAGMA user_version", "");
    bool is_read = (query && sqlite3_step(query) == SQLITE_ROW) || fail(database, error);
    int version = is_read ? sqlite3_column_int(query, 0) : 0;
    sqlite3_finalize(query);
    if (!is_read || version == SCHEMA_VERSION)
        return is_read;
    if (version != 0)
        return tt_error_set(error, "it has schema version %d, and this program knows %d; upgrade the program",
                            version, SCHEMA_VERSION);
    if (!may_create)
        return tt_error_set(error, "it is not a Truetick database");
    return run(database, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE", error) &&
           end_transaction(database, run(database, schema, error), error);
}

sqlite3 *tt_database_open(const char *folder, bool may_create, tt_error *error)
{
    tt_arena scratch = {0};
    /* The "./" keeps a folder named "file:..." from being taken for a URI. */
    const char *path = tt_path_join(&scratch, folder, "truetick.db");
    sqlite3 *database = NULL;
    tt_error cause = {0};
    int flags = SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0);
    bool is_open = (sqlite3_open_v2(tt_path_join(&scratch, ".", path), &database, flags, NULL) == SQLITE_OK ||
                    fail(database, &cause)) &&
                   sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS) == SQLITE_OK &&
                   check_version(database, may_create, &cause) &&
                   run(database, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON", &cause);
    if (!is_open) {
        tt_error_set(error, "%s: %s", path, cause.text);
        sqlite3_close(database);
    }
    tt_arena_free(&scratch);
    return is_open ? database : NULL;
}

bool tt_database_add_match(sqlite3 *database, const tt_match_entry *match, tt_error *error)
{
    bool is_sound =
        run(database, "BEGIN IMMEDIATE", error) &&
        execute(database,
                prepare(database, "INSERT INTO matches (id, game, content_hash, seed) VALUES (?, ?, ?, ?)",
                        "ttti", match->id, match->game, match->content_hash, match->seed),
                error);
    for (int64_t i = 0; is_sound && i < match->seats.count; i++) {
        const ttp_seat *seat = &match->seats.items[i];
        is_sound = execute(database,
                           prepare(database, "INSERT INTO seats VALUES (?, ?, ?, ?, ?)", "tittt", match->id,
                                   i, seat->team, seat->name, seat->bot),
                           error);
    }
    return end_transaction(database, is_sound, error);
}

static bool add_outcome(sqlite3 *database, const char *id, int64_t level_run, const ttp_outcome *outcome,
                        tt_error *error)
{
    json_t *list = tt_texts_json(outcome->winners);
    char *winners = json_dumps(list, JSON_COMPACT);
    bool is_added = execute(database,
                            prepare(database, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                                    "tittttit", id, level_run, outcome->level, outcome->outcome,
                                    outcome->reason, winners, outcome->ticks, outcome->hash),
                            error);
    free(winners);
    json_decref(list);
    return is_added;
}

bool tt_database_add_result(sqlite3 *database, const char *id, const ttp_result *result, tt_error *error)
{
    bool is_sound =
        run(database, "BEGIN IMMEDIATE", error) && add_outcome(database, id, 0, &result->overall, error);
    for (int i = 0; is_sound && i < result->levels.count; i++)
        is_sound = add_outcome(database, id, i + 1, &result->levels.items[i], error);
    return end_transaction(database, is_sound, error);
}

json_t *tt_database_list(sqlite3 *database, int64_t limit, tt_error *error)
{
    static const char sql[] =
        "SELECT json_object('id', id, 'game', game, 'seed', seed, 'started_at', started_at, 'level', level,"
        "  'outcome', outcome, 'reason', reason, 'winners', json(coalesce(winners, '[]')), 'ticks', ticks,"
        "  'hash', hash, 'seats', json((SELECT json_group_array(json_object('team', team, 'name', name, "
        "'bot', bot))"
        "                               FROM seats WHERE seats.match_id = id)))"
        " FROM matches LEFT JOIN results ON results.match_id = id AND level_run = 0 ORDER BY number DESC "
        "LIMIT ?";
    sqlite3_stmt *query = prepare(database, sql, "i", limit);
    json_t *matches = json_array();
    int status = SQLITE_ERROR;
    while (query && (status = sqlite3_step(query)) == SQLITE_ROW)
        json_array_append_new(matches, json_loads((const char *)sqlite3_column_text(query, 0), 0, NULL));
    if (status != SQLITE_DONE) {
        fail(database, error);
        json_decref(matches);
        matches = NULL;
    }
    sqlite3_finalize(query);
    return matches;
}
