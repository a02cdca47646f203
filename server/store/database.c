#include "server/store/database.h"

#include "server/match/result.h"
#include "server/store/high_scores.h"
#include "server/store/sql.h"
#include "server/util/files.h"

#include <stdlib.h>

enum { SCHEMA_VERSION = 1, BUSY_TIMEOUT_MS = 5000 };

static const char schema[] =
    "CREATE TABLE matches ("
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
    /* Level run 0 is the match as a whole. Winners and scores are JSON. */
    "CREATE TABLE results ("
    "  match_id TEXT NOT NULL REFERENCES matches (id),"
    "  level_run INTEGER NOT NULL,"
    "  level TEXT NOT NULL,"
    "  outcome TEXT NOT NULL,"
    "  reason TEXT NOT NULL,"
    "  winners TEXT NOT NULL,"
    "  scores TEXT NOT NULL,"
    "  ticks INTEGER NOT NULL,"
    "  hash TEXT NOT NULL,"
    "  PRIMARY KEY (match_id, level_run)) WITHOUT ROWID;"
    /* It repeats what boards are chosen by, so that one index ranks and filters them. */
    "CREATE TABLE high_scores ("
    "  number INTEGER PRIMARY KEY,"
    "  match_id TEXT NOT NULL,"
    "  level_run INTEGER NOT NULL,"
    "  team TEXT NOT NULL,"
    "  score INTEGER NOT NULL,"
    "  game TEXT NOT NULL COLLATE NOCASE,"
    "  level TEXT NOT NULL COLLATE NOCASE,"
    "  content_hash TEXT NOT NULL,"
    "  has_bot INTEGER NOT NULL,"
    "  FOREIGN KEY (match_id, level_run) REFERENCES results);"
    "CREATE INDEX ranking ON high_scores (game, level, score DESC, number, has_bot, content_hash);"
    "PRAGMA user_version = 1;";

static bool check_version(sqlite3 *database, bool may_create, tt_error *error)
{
    sqlite3_stmt *query = tt_sql_prepare(database, "PRAGMA user_version", "");
    bool is_read = (query && sqlite3_step(query) == SQLITE_ROW) || tt_sql_fail(database, error);
    int version = is_read ? sqlite3_column_int(query, 0) : 0;
    sqlite3_finalize(query);
    if (!is_read || version == SCHEMA_VERSION)
        return is_read;
    if (version != 0)
        return tt_error_set(error, "it has schema version %d, and this program knows %d; upgrade the program",
                            version, SCHEMA_VERSION);
    if (!may_create)
        return tt_error_set(error, "it is not a Truetick database");
    return tt_sql_run(database, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE", error) &&
           tt_sql_end_transaction(database, tt_sql_run(database, schema, error), error);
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
                    tt_sql_fail(database, &cause)) &&
                   sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS) == SQLITE_OK &&
                   check_version(database, may_create, &cause) &&
                   tt_sql_run(database, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON", &cause);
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
        tt_sql_run(database, "BEGIN IMMEDIATE", error) &&
        tt_sql_execute(
            database,
            tt_sql_prepare(database, "INSERT INTO matches (id, game, content_hash, seed) VALUES (?, ?, ?, ?)",
                           "ttti", match->id, match->game, match->content_hash, match->seed),
            error);
    for (int64_t i = 0; is_sound && i < match->seats.count; i++) {
        const ttp_seat *seat = &match->seats.items[i];
        is_sound = tt_sql_execute(database,
                                  tt_sql_prepare(database, "INSERT INTO seats VALUES (?, ?, ?, ?, ?)",
                                                 "tittt", match->id, i, seat->team, seat->name, seat->bot),
                                  error);
    }
    return tt_sql_end_transaction(database, is_sound, error);
}

/* Takes over the value. Release the text with free(). */
static char *text_of(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text;
}

static bool add_outcome(sqlite3 *database, const tt_match_entry *match, int64_t level_run,
                        const ttp_outcome *outcome, tt_error *error)
{
    char *winners = text_of(tt_texts_json(outcome->winners)),
         *scores = text_of(tt_scores_json(outcome->scores));
    bool is_added =
        tt_sql_execute(database,
                       tt_sql_prepare(database, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                                      "titttttit", match->id, level_run, outcome->level, outcome->outcome,
                                      outcome->reason, winners, scores, outcome->ticks, outcome->hash),
                       error);
    free(winners);
    free(scores);
    return is_added && tt_high_scores_add(database, match, level_run, outcome, error);
}

bool tt_database_add_result(sqlite3 *database, const tt_match_entry *match, const ttp_result *result,
                            tt_error *error)
{
    bool is_sound = tt_sql_run(database, "BEGIN IMMEDIATE", error) &&
                    add_outcome(database, match, 0, &result->overall, error);
    for (int i = 0; is_sound && i < result->levels.count; i++)
        is_sound = add_outcome(database, match, i + 1, &result->levels.items[i], error);
    return tt_sql_end_transaction(database, is_sound, error);
}

json_t *tt_database_list(sqlite3 *database, int64_t limit, tt_error *error)
{
    static const char sql[] =
        "SELECT json_object('id', id, 'game', game, 'seed', seed, 'started_at', started_at, 'level', level,"
        "  'outcome', outcome, 'reason', reason, 'winners', json(coalesce(winners, '[]')),"
        "  'scores', json(coalesce(scores, '{}')), 'ticks', ticks, 'hash', hash,"
        "  'seats', json((SELECT json_group_array(json_object('team', team, 'name', name, 'bot', bot))"
        "                 FROM seats WHERE seats.match_id = id)))"
        " FROM matches LEFT JOIN results ON results.match_id = id AND level_run = 0"
        " ORDER BY number DESC LIMIT ?";
    return tt_sql_collect(database, tt_sql_prepare(database, sql, "i", limit), error);
}
