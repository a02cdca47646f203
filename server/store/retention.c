#include "server/store/retention.h"

#include "server/store/sql.h"
#include "server/store/store.h"
#include "server/util/log.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* A few at a time, since the clerk has other work. */
static const char oldest_sql[] =
    "SELECT json_object('id', id, 'bytes', replay_bytes,"
    "  'is_old', ?1 > 0 AND ended_at < strftime('%Y-%m-%dT%H:%M:%SZ', 'now', -?1 || ' days'))"
    " FROM matches INDEXED BY kept_replays WHERE replay_bytes NOT NULL AND NOT " TT_SQL_HAS_A_TOP_SCORE
    "  AND NOT EXISTS (SELECT 1 FROM deliveries WHERE deliveries.match_id = id AND is_replay)"
    " ORDER BY ending LIMIT 500";

static const char total_sql[] =
    "SELECT json_array(total(replay_bytes)) FROM matches WHERE replay_bytes NOT NULL";

static bool remove_replay(sqlite3 *database, const char *data_folder, const char *id, tt_error *error)
{
    tt_arena scratch = {0};
    bool is_gone = unlink(tt_replay_path(&scratch, data_folder, id)) == 0 || errno == ENOENT ||
                   tt_error_set(error, "%s", strerror(errno));
    tt_arena_free(&scratch);
    if (is_gone)
        TT_LOG_INFO("replay_deleted", "match", id);
    return is_gone &&
           tt_sql_execute(
               database,
               tt_sql_prepare(database, "UPDATE matches SET replay_bytes = NULL WHERE id = ?", "t", id),
               error);
}

static double excess_bytes(sqlite3 *database, int64_t keep_mib, tt_error *error)
{
    json_t *total =
        keep_mib > 0 ? tt_sql_collect(database, tt_sql_prepare(database, total_sql, ""), error) : NULL;
    double excess = json_number_value(json_array_get(json_array_get(total, 0), 0)) - (double)(keep_mib << 20);
    json_decref(total);
    return excess;
}

void tt_prune_replays(sqlite3 *database, const char *data_folder, const tt_limits *limits)
{
    tt_error error = {0};
    double excess = excess_bytes(database, limits->keep_mib, &error);
    if (excess <= 0 && limits->keep_days == 0)
        return;
    json_t *oldest =
        tt_sql_collect(database, tt_sql_prepare(database, oldest_sql, "i", limits->keep_days), &error);
    bool is_sound = oldest && tt_sql_begin(database, &error);
    for (size_t i = 0; is_sound && i < json_array_size(oldest); i++) {
        const json_t *replay = json_array_get(oldest, i);
        if (excess <= 0 && !json_integer_value(json_object_get(replay, "is_old")))
            break;
        is_sound =
            remove_replay(database, data_folder, json_string_value(json_object_get(replay, "id")), &error);
        excess -= json_number_value(json_object_get(replay, "bytes"));
    }
    if (!tt_sql_end_transaction(database, true, &error) || !is_sound)
        TT_LOG_ERROR("pruning_failed", "cause", error.text);
    json_decref(oldest);
}
