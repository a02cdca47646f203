#include "server/store/database.h"

#include "server/store/sql.h"
#include "server/util/files.h"

#include <fcntl.h>
#include <unistd.h>

enum { SCHEMA_VERSION = 1, BUSY_TIMEOUT_MS = 5000 };

static const char schema[] =
    "CREATE TABLE matches ("
    "  number INTEGER PRIMARY KEY,"
    "  id TEXT NOT NULL UNIQUE,"
    "  game TEXT NOT NULL COLLATE NOCASE,"
    "  content_hash TEXT NOT NULL,"
    "  level TEXT,"
    "  seed INTEGER NOT NULL,"
    "  is_open INTEGER NOT NULL,"
    "  is_official INTEGER NOT NULL,"
    "  invitation_hash TEXT NOT NULL,"
    "  caster_hash TEXT,"
    "  idempotency_key TEXT UNIQUE,"
    "  request_hash TEXT NOT NULL,"
    "  simulation INTEGER,"
    "  started_at TEXT,"
    /* Matches are numbered again as they end, so that a reader of results misses none. */
    "  ending INTEGER UNIQUE,"
    "  ended_at TEXT,"
    "  result TEXT,"
    "  replay_bytes INTEGER);"
    "CREATE INDEX endings_by_game ON matches (game, ending);"
    "CREATE INDEX kept_replays ON matches (ending, replay_bytes) WHERE replay_bytes NOT NULL;"
    "CREATE TABLE seats ("
    "  match_id TEXT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,"
    "  seat INTEGER NOT NULL,"
    "  team TEXT NOT NULL,"
    "  name TEXT,"
    "  bot TEXT,"
    "  player TEXT,"
    "  parameters TEXT,"
    "  token_hash TEXT NOT NULL,"
    "  was_claimed INTEGER NOT NULL,"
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
    /* It repeats what boards are chosen by, so that an index can rank and filter them. */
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
    "CREATE INDEX ranking ON high_scores (game, level, score DESC, number);"
    "CREATE INDEX ranking_without_bots ON high_scores (game, level, has_bot, score DESC, number)"
    "  WHERE has_bot = 0;"
    "CREATE INDEX ranking_by_revision ON high_scores (content_hash, has_bot, game, level, score DESC, "
    "number);"
    "CREATE INDEX scores_by_match ON high_scores (match_id);"
    /* Results and replays that the webhook has not taken yet. */
    "CREATE TABLE deliveries ("
    "  match_id TEXT NOT NULL REFERENCES matches (id),"
    "  is_replay INTEGER NOT NULL,"
    "  tries INTEGER NOT NULL DEFAULT 0,"
    "  due_at INTEGER NOT NULL DEFAULT 0,"
    "  PRIMARY KEY (match_id, is_replay));"
    "CREATE INDEX deliveries_by_time ON deliveries (is_replay, due_at);"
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
    return tt_sql_run(database, "BEGIN IMMEDIATE", error) &&
           tt_sql_end_transaction(database, tt_sql_run(database, schema, error), error);
}

/* It holds seeds and player ids, and the folder may be open to all. SQLite's other files copy its mode. */
static void create_for_owner(const char *path)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
        close(file);
}

sqlite3 *tt_database_open(const char *folder, bool may_create, tt_error *error)
{
    tt_arena scratch = {0};
    /* The "./" keeps a folder named "file:..." from being taken for a URI. */
    const char *path = tt_path_join(&scratch, folder, "truetick.db");
    sqlite3 *database = NULL;
    tt_error cause = {0};
    if (may_create)
        create_for_owner(path);
    int flags = SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0);
    bool is_open = (sqlite3_open_v2(tt_path_join(&scratch, ".", path), &database, flags, NULL) == SQLITE_OK ||
                    tt_sql_fail(database, &cause)) &&
                   sqlite3_busy_timeout(database, BUSY_TIMEOUT_MS) == SQLITE_OK &&
                   check_version(database, may_create, &cause) &&
                   /* At each start, since a backup may not have kept it. */
                   (!may_create || tt_sql_run(database, "PRAGMA journal_mode = WAL", &cause)) &&
                   tt_sql_run(database, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON", &cause);
    if (!is_open) {
        tt_error_set(error, "%s: %s", path, cause.text);
        sqlite3_close(database);
    }
    tt_arena_free(&scratch);
    return is_open ? database : NULL;
}

sqlite3 *tt_database_open_in_memory(tt_error *error)
{
    sqlite3 *database = NULL;
    if ((sqlite3_open(":memory:", &database) == SQLITE_OK || tt_sql_fail(database, error)) &&
        tt_sql_run(database, schema, error))
        return database;
    sqlite3_close(database);
    return NULL;
}
