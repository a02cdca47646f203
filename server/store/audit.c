#include "server/store/audit.h"

#include "server/store/database.h"
#include "server/store/register.h"
#include "server/store/results.h"
#include "server/store/retention.h"
#include "server/store/sql.h"
#include "server/store/store.h"
#include "server/verify/check.h"
#include "server/verify/compare.h"

/* A result or a score that no ended match owns is listed too, and then found wanting. */
static const char list_sql[] =
    "WITH due (id, ending) AS ("
    "  SELECT id, ending FROM matches WHERE ending NOT NULL AND (replay_bytes NOT NULL "
    "OR " TT_SQL_HAS_A_TOP_SCORE ")"
    "  UNION SELECT match_id, NULL FROM (SELECT match_id FROM high_scores UNION SELECT match_id FROM results)"
    "  WHERE match_id NOT IN (SELECT id FROM matches WHERE ending NOT NULL))"
    " SELECT json_object('ids', json((SELECT json_group_array(id) FROM (SELECT id FROM due ORDER BY "
    "ending))),"
    "  'without_replay', (SELECT count(ending) FROM matches) - (SELECT count(ending) FROM due))";

/* All that is stored of a match and that its replay can prove. */
static const char ledger_sql[] =
    "SELECT json_object("
    " 'match', json((SELECT json_object('id', id, 'game', lower(game), 'content_hash', content_hash,"
    "    'level', lower(level), 'seed', seed, 'has_ended', ending NOT NULL) FROM matches WHERE id = ?1)),"
    " 'result', (SELECT iif(json_valid(result), json(result), result) FROM matches WHERE id = ?1),"
    " 'seats', json((SELECT json_group_array(json_object('team', team, 'name', name, 'bot', bot, 'player', "
    "player,"
    "    'parameters', parameters)) FROM (SELECT * FROM seats WHERE match_id = ?1 ORDER BY seat))),"
    " 'results', json((SELECT json_group_array(json_object('level_run', level_run, 'level', level,"
    "    'outcome', outcome, 'reason', reason, 'winners', winners, 'scores', scores, 'ticks', ticks, 'hash', "
    "hash))"
    "    FROM (SELECT * FROM results WHERE match_id = ?1 ORDER BY level_run))),"
    " 'high_scores', json((SELECT json_group_array(json_object('level_run', level_run, 'team', team,"
    "    'score', score, 'game', lower(game), 'level', level, 'content_hash', content_hash, 'has_bot', "
    "has_bot))"
    "    FROM (SELECT * FROM high_scores WHERE match_id = ?1 ORDER BY level_run, team))))";

/* Closes the database, which may be NULL after a failure. */
static json_t *read_one(sqlite3 *database, const char *sql, const char *id, tt_error *error)
{
    json_t *rows =
        database ? tt_sql_collect(database, tt_sql_prepare(database, sql, id ? "t" : "", id), error) : NULL;
    json_t *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    sqlite3_close(database);
    return row;
}

json_t *tt_audit_list(const char *data_folder, tt_error *error)
{
    return read_one(tt_database_open(data_folder, false, error), list_sql, NULL, error);
}

/* What the server's own code stores for that replay. */
static json_t *ledger_for(const ttp_replay *replay, const char *id, tt_error *error)
{
    const ttp_replay_header *header = &replay->header;
    tt_arena arena = {0};
    tt_match_entry entry = {.game = header->game.name,
                            header->content_hash,
                            header->level,
                            (int64_t)header->seed,
                            header->seats,
                            tt_arena_allocate(&arena, header->seats.count, sizeof(tt_fingerprint))};
    snprintf(entry.id.text, sizeof entry.id.text, "%s", id);
    sqlite3 *database = tt_database_open_in_memory(error);
    if (database && !(tt_register_add(database, &entry, error) &&
                      tt_results_add(database, &(tt_ending){&entry, .result = &replay->result}, error))) {
        sqlite3_close(database);
        database = NULL;
    }
    tt_arena_free(&arena);
    return read_one(database, ledger_sql, id, error);
}

static json_t *or_null(json_t *value)
{
    return value ? json_incref(value) : json_null();
}

static void compare(const char *path, json_t *stored, json_t *proven, json_t *differences)
{
    char inner[256];
    const char *key;
    json_t *value;
    if (json_is_object(stored) && json_is_object(proven)) {
        json_t *both = json_copy(proven);
        json_object_update(both, stored);
        json_object_foreach (both, key, value) {
            snprintf(inner, sizeof inner, "%.100s%s%.100s", path, *path ? "." : "", key);
            compare(inner, json_object_get(stored, key), json_object_get(proven, key), differences);
        }
        json_decref(both);
    } else if (json_is_object(json_array_get(stored, 0)) &&
               json_array_size(stored) == json_array_size(proven)) {
        for (size_t i = 0; i < json_array_size(stored); i++) {
            snprintf(inner, sizeof inner, "%.200s[%zu]", path, i);
            compare(inner, json_array_get(stored, i), json_array_get(proven, i), differences);
        }
    } else if (!json_equal(stored, proven)) {
        json_array_append_new(differences,
                              tt_difference(json_string("database"), path, or_null(stored), or_null(proven)));
    }
}

static void compare_ledgers(const ttp_replay *replay, const char *id, json_t *stored, json_t *proven,
                            json_t *report)
{
    json_t *differences = json_array();
    if (!replay->header.match || strcmp(replay->header.match, id) != 0)
        json_array_append_new(differences,
                              tt_difference(json_string("database"), "match.id", tt_json_text(id),
                                            tt_json_text(replay->header.match)));
    compare("", stored, proven, differences);
    const ttp_result *result = &replay->result;
    if (json_array_size(differences) > 0)
        tt_report_divergence(report, result->overall.level, result->levels.count,
                             (int32_t)result->levels.items[result->levels.count - 1].ticks,
                             json_incref(differences));
    json_decref(differences);
}

typedef struct {
    const char *data_folder, *id;
} subject;

/* The result is read as it stands in the replay, which has been verified. */
static void check_rows(subject match, ttp_bytes bytes, json_t *report)
{
    ttp_replay replay;
    tt_error error;
    ttp_replay_open(&replay, bytes);
    ttp_replay_peek_index(&replay);
    json_t *stored =
        read_one(tt_database_open(match.data_folder, false, &error), ledger_sql, match.id, &error);
    json_t *proven = stored ? ledger_for(&replay, match.id, &error) : NULL;
    if (proven)
        compare_ledgers(&replay, match.id, stored, proven, report);
    else
        tt_report_conclude(report, "unreadable", error.text);
    json_object_set_new(report, "passed", json_boolean(tt_report_is(report, "ok")));
    json_decref(stored);
    json_decref(proven);
    ttp_replay_close(&replay);
}

static json_t *audit(ttp_bytes replay, const void *match, tt_demands demands)
{
    json_t *report = tt_verify_as(replay, demands);
    if (tt_report_is(report, "ok"))
        check_rows(*(const subject *)match, replay, report);
    return report;
}

json_t *tt_audit_match(const char *data_folder, const char *id, tt_demands demands)
{
    tt_arena arena = {0};
    json_t *report =
        tt_examine_file(tt_replay_path(&arena, data_folder, id), audit, &(subject){data_folder, id}, demands);
    json_object_set_new(report, "match", tt_json_text(id));
    tt_arena_free(&arena);
    return report;
}
