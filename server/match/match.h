/* A match: commands in, a step, views and the record out. Serving, running, verifying and the benchmarks
 * all advance it through tt_match_advance(). It does no I/O and knows no clock. */
#ifndef TT_MATCH_MATCH_H
#define TT_MATCH_MATCH_H

#include "server/match/plan.h"
#include "server/match/recorder.h"

typedef struct {
    int team, seat;
    tt_bot *bot;
    int32_t first_step; /* that it is shown */
} tt_seated_bot;

typedef struct {
    tt_match_plan plan;
    tt_sim *sim;
    tt_viewpoint *viewpoints[TT_MAX_TEAMS], *picture;
    TT_LIST(tt_seated_bot) bots;
    TT_LIST(tt_level_run) past_runs; /* for the result */
    tt_recorder *recorder;
    tt_arena parameters;
    tt_batch waiting; /* refused, unless a step comes */
    tt_batch applied; /* in the last step, with their verdicts */
} tt_match;

/* The tag of a command whose verdict nobody waits for. */
#define TT_UNANSWERED INT64_MIN

tt_match *tt_match_create(const tt_match_plan *plan);
void tt_match_free(tt_match *match);

/* The viewpoint of a team, or of TT_REPLAY_VIEWER. The first call for each must come before any step. */
tt_viewpoint *tt_match_viewpoint(tt_match *match, int viewer);

/* Starts the replay, before any step. `id` may be NULL. */
void tt_match_record(tt_match *match, tt_chunk_sink sink, const char *id, ttp_seats seats);

/* Queues a command for the next step, which gives the verdict. */
bool tt_match_submit(tt_match *match, int team, int seat, const ttp_command *command, int64_t tag,
                     tt_error *error);

/* Queues the commands that end a seat's steering and firing, if the game has those. */
void tt_match_let_go_of_keys(tt_match *match, int team, int seat);

void tt_match_drop_waiting(tt_match *match);
void tt_match_advance(tt_match *match);

/* Advances with a record's commands in place of those that wait. Returns the one that is refused, or NULL. */
const ttp_command *tt_match_rerun(tt_match *match, const ttp_step_record *record, tt_error *error);

/* The same for any step of its own replay, the first too, whose hash it then must have. */
bool tt_match_retrace(tt_match *match, const ttp_step_record *record, tt_error *error);

/* Whether it is over, or has had that many ticks without being decided. */
bool tt_match_has_run_out(const tt_match *match, int64_t tick_limit);

/* Why a match stops before the game has decided it. */
typedef struct {
    const char *outcome, *reason;
} tt_interruption;

#define TT_AT_TICK_LIMIT ((tt_interruption){"unfinished", "tick_limit"})

/* Only why a match was aborted is taken on trust, and that can name no winner. The arena owns the reason. */
tt_interruption tt_interruption_claimed_by(const ttp_result *result, tt_arena *arena);

/* Ends the replay. The interruption counts only if the match is not decided. The arena owns the result. */
ttp_result tt_match_finish(tt_match *match, tt_interruption interruption, tt_arena *arena);

#endif
