#include "server/store/high_scores.h"

#include "server/store/sql.h"

bool tt_high_scores_add(sqlite3 *database, const tt_match_entry *match, int64_t level_run,
                        const ttp_outcome *outcome, tt_error *error)
{
    static const char sql[] =
        "INSERT INTO high_scores (match_id, level_run, team, score, game, level, content_hash, has_bot)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7,"
        "  EXISTS (SELECT 1 FROM seats WHERE match_id = ?1 AND team = ?3 AND bot NOT NULL))";
    if (level_run == 0 && match->level)
        return true;
    const char *level = level_run == 0 ? TT_WHOLE_GAME : outcome->level;
    for (int i = 0; i < outcome->scores.count; i++) {
        ttp_amount score = outcome->scores.items[i];
        if (score.amount > 0 &&
            !tt_sql_execute(database,
                            tt_sql_prepare(database, sql, "titittt", match->id.text, level_run, score.name,
                                           (int64_t)score.amount, match->game, level, match->content_hash),
                            error))
            return false;
    }
    return true;
}

/* Each game, and each board of a game, takes one seek in the index, where DISTINCT would read all of it. */
#define BOARDS                                                                                               \
    "WITH RECURSIVE games (name) AS ("                                                                       \
    "  SELECT min(game) FROM high_scores WHERE game >= coalesce(?1, '')"                                     \
    "  UNION ALL SELECT (SELECT min(game) FROM high_scores WHERE game > name)"                               \
    "  FROM games WHERE name NOT NULL AND ?1 IS NULL),"                                                      \
    " boards (name, title) AS ("                                                                             \
    "  SELECT name, (SELECT min(level) FROM high_scores WHERE game = name)"                                  \
    "  FROM games WHERE name = coalesce(?1, name) COLLATE NOCASE"                                            \
    "  UNION ALL SELECT name, (SELECT min(level) FROM high_scores WHERE game = name AND level > title)"      \
    "  FROM boards WHERE title NOT NULL)"

#define OF_BOARD "SELECT number FROM high_scores WHERE game = name AND level = title"
#define BEST_FIRST " ORDER BY score DESC, number"
#define PAGE BEST_FIRST " LIMIT ?5 OFFSET ?6"

/* Merges the best scores of each revision that starts with ?3, since those may be few among a board's. */
#define OF_REVISIONS                                                                                         \
    "WITH RECURSIVE revisions (revision) AS ("                                                               \
    "  SELECT min(content_hash) FROM high_scores WHERE content_hash >= lower(?3)"                            \
    "  UNION ALL SELECT (SELECT min(content_hash) FROM high_scores WHERE content_hash > revision)"           \
    "  FROM revisions WHERE instr(revision, lower(?3)) = 1),"                                                \
    " crews (with_bot) AS (SELECT 0 UNION ALL SELECT 1 WHERE NOT ?4)"                                        \
    " SELECT number FROM revisions CROSS JOIN crews CROSS JOIN high_scores ON number IN (" OF_BOARD          \
    " AND content_hash = revision AND has_bot = with_bot" BEST_FIRST " LIMIT ?5 + ?6)"                       \
    " WHERE instr(revision, lower(?3)) = 1"

#define ENTRY                                                                                                \
    "json_object('game', entry.game, 'level', nullif(entry.level, ''),"                                      \
    " 'rank', ?6 + row_number() OVER (PARTITION BY name, title ORDER BY score DESC, entry.number),"          \
    " 'score', score, 'team', team,"                                                                         \
    " 'players', json((SELECT json_group_array(json_object('name', seats.name, 'bot', bot))"                 \
    "                  FROM seats WHERE seats.match_id = id AND seats.team = entry.team)),"                  \
    " 'has_bot', json(iif(has_bot, 'true', 'false')), 'outcome', outcome,"                                   \
    " 'content_hash', entry.content_hash, 'started_at', started_at, 'match', id,"                            \
    " 'level_run', nullif(level_run, 0))"

#define ENTRIES(candidates)                                                                                  \
    BOARDS " SELECT " ENTRY " FROM boards"                                                                   \
           " CROSS JOIN high_scores AS entry ON entry.number IN (" candidates PAGE ")"                       \
           " CROSS JOIN results USING (match_id, level_run) CROSS JOIN matches ON id = match_id"             \
           " WHERE title = coalesce(?2, title) COLLATE NOCASE"                                               \
           " ORDER BY name COLLATE NOCASE, title COLLATE NOCASE, score DESC, entry.number"

/* One statement for each filter, so that each gets its index. */
json_t *tt_high_scores_list(sqlite3 *database, const tt_score_filter *filter, tt_error *error)
{
    const char *sql = *filter->content_hash ? ENTRIES(OF_REVISIONS)
                      : filter->omits_bots  ? ENTRIES(OF_BOARD " AND has_bot = 0")
                                            : ENTRIES(OF_BOARD);
    return tt_sql_collect(database,
                          tt_sql_prepare(database, sql, "tttiii", filter->game, filter->level,
                                         filter->content_hash, (int64_t)filter->omits_bots, filter->limit,
                                         filter->skipped),
                          error);
}
