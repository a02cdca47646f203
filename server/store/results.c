#include "server/store/results.h"

#include "server/match/result.h"
#include "server/store/courier.h"
#include "server/store/high_scores.h"
#include "server/store/register.h"
#include "server/store/sql.h"

#include <stdlib.h>

static bool add_outcome(sqlite3 *database, const tt_match_entry *match, int64_t level_run,
                        const ttp_outcome *outcome, tt_error *error)
{
    char *winners = tt_sql_json_text(tt_texts_json(outcome->winners)),
         *scores = tt_sql_json_text(tt_scores_json(outcome->scores));
    bool is_added = tt_sql_execute(
        database,
        tt_sql_prepare(database, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", "titttttit",
                       match->id.text, level_run, outcome->level, outcome->outcome, outcome->reason, winners,
                       scores, outcome->ticks, outcome->hash),
        error);
    free(winners);
    free(scores);
    return is_added && tt_high_scores_add(database, match, level_run, outcome, error);
}

static bool close_match(sqlite3 *database, const tt_ending *ending, tt_error *error)
{
    static const char sql[] = "UPDATE matches SET ending = (SELECT coalesce(max(ending), 0) + 1 FROM "
                              "matches), ended_at = " TT_SQL_NOW ","
                              " content_hash = ?, result = ?, replay_bytes = nullif(?, 0) WHERE id = ?";
    char *result = tt_sql_json_text(tt_result_json(ending->result));
    bool is_closed = tt_sql_execute(database,
                                    tt_sql_prepare(database, sql, "ttit", ending->match->content_hash, result,
                                                   ending->replay_bytes, ending->match->id.text),
                                    error);
    free(result);
    return is_closed;
}

static bool queue_parcel(sqlite3 *database, const tt_match_entry *match, tt_parcel_kind kind, tt_error *error)
{
    static const char sql[] = "INSERT INTO deliveries (match_id, is_replay) VALUES (?, ?)";
    return tt_sql_execute(database, tt_sql_prepare(database, sql, "ti", match->id.text, (int64_t)kind),
                          error);
}

bool tt_results_add(sqlite3 *database, const tt_ending *ending, tt_error *error)
{
    const tt_match_entry *match = ending->match;
    const ttp_result *result = ending->result;
    bool is_sound = tt_sql_begin(database, error) &&
                    (!match->simulation || tt_register_note_start(database, match, error)) &&
                    close_match(database, ending, error) &&
                    add_outcome(database, match, 0, &result->overall, error);
    for (int i = 0; is_sound && i < result->levels.count; i++)
        is_sound = add_outcome(database, match, i + 1, &result->levels.items[i], error);
    if (is_sound && ending->delivers_result)
        is_sound = queue_parcel(database, match, TT_RESULT_PARCEL, error);
    if (is_sound && ending->delivers_replay && ending->replay_bytes > 0)
        is_sound = queue_parcel(database, match, TT_REPLAY_PARCEL, error);
    return tt_sql_end_transaction(database, is_sound, error);
}

#define SEAT "json_object('team', team, 'name', name, 'bot', bot)"
#define PRIVATE_SEAT "json_insert(" SEAT ", '$.player', player, '$.parameters', json(parameters))"
#define ENDED_MATCHES                                                                                        \
    "SELECT json_object('id', id, 'number', ending, 'game', game, 'content_hash', content_hash, 'seed', "    \
    "seed,"                                                                                                  \
    "  'stage', 'over', 'tick', coalesce(json_extract(result, '$.levels[#-1].ticks'), 0),"                   \
    "  'started_at', started_at, 'ended_at', ended_at, 'has_replay', json(iif(replay_bytes, 'true', "        \
    "'false')),"                                                                                             \
    "  'seats', json((SELECT json_group_array(json(iif(?1, " PRIVATE_SEAT ", " SEAT                          \
    "))) FROM seats WHERE match_id = id)),"                                                                  \
    "  'result', json(result))"                                                                              \
    " FROM matches WHERE ending < ?2"
#define NEWEST " ORDER BY ending DESC LIMIT ?4"

/* One statement for each filter, so that each gets its index. */
json_t *tt_results_list(sqlite3 *database, const tt_result_filter *filter, tt_error *error)
{
    const char *sql = filter->id     ? ENDED_MATCHES " AND id = ?3" NEWEST
                      : filter->game ? ENDED_MATCHES " AND game = ?3" NEWEST
                                     : ENDED_MATCHES NEWEST;
    return tt_sql_collect(database,
                          tt_sql_prepare(database, sql, "iiti", (int64_t)filter->shows_private,
                                         filter->before > 0 ? filter->before : INT64_MAX,
                                         filter->id ? filter->id : filter->game, filter->limit),
                          error);
}

json_t *tt_results_summarize(sqlite3 *database, int64_t limit, tt_error *error)
{
    static const char sql[] =
        "SELECT json_object('id', id, 'game', game, 'content_hash', content_hash, 'seed', seed,"
        "  'started_at', started_at, 'level', results.level,"
        "  'outcome', outcome, 'reason', reason, 'winners', json(coalesce(winners, '[]')),"
        "  'scores', json(coalesce(scores, '{}')), 'ticks', ticks, 'hash', hash,"
        "  'seats', json((SELECT json_group_array(" PRIVATE_SEAT ") FROM seats WHERE seats.match_id = id)))"
        " FROM matches LEFT JOIN results ON results.match_id = id AND level_run = 0"
        " WHERE started_at NOT NULL ORDER BY number DESC LIMIT ?";
    return tt_sql_collect(database, tt_sql_prepare(database, sql, "i", limit), error);
}
