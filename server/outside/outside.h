/* The outside bots of one match: programs that play seats in lockstep, over JSON lines on their standard
 * streams. It keeps nothing process-wide, so each thread can run matches with its own. docs/bots.md is the
 * manual. */
#ifndef TT_OUTSIDE_OUTSIDE_H
#define TT_OUTSIDE_OUTSIDE_H

#include "server/match/match.h"

typedef struct {
    int64_t step_ms, reserve_ms; /* of each bot */
    FILE *log;                   /* for their standard error, and news of their failures */
} tt_outside_settings;

typedef struct tt_outside tt_outside;

/* A request whose bots may be "exec:COMMAND". Only the local user's own command line may be taken so. */
typedef struct {
    tt_match_plan match; /* in it their `bot` is just "exec", since a command can hold paths and secrets */
    const char *commands[TT_MAX_TEAMS][TT_MAX_SEATS];
} tt_outside_plan;

/* Like tt_match_plan_make(), for the request's `seats`. The plan borrows from the request and the arena. */
bool tt_outside_plan_make(tt_outside_plan *plan, const tt_package *package, const ttp_create *request,
                          tt_arena *arena, tt_error *error);

/* Starts the programs, if there are any, for a match of that plan at step 0. NULL if the system refuses. */
tt_outside *tt_outside_start(tt_match *match, const tt_outside_plan *plan, tt_outside_settings settings,
                             tt_error *error);

/* Kills what is left of them. */
void tt_outside_free(tt_outside *outside);

/* Before each step: shows the bots the last one, waits for them all, and submits their commands. */
void tt_outside_consult(tt_outside *outside);

/* Shows them the end, gives them a moment to exit, and stops them. */
void tt_outside_finish(tt_outside *outside, const ttp_result *result);

/* Adds `bots`, if there are any, with each one's time and failure. */
void tt_outside_add_json(const tt_outside *outside, json_t *result);

/* A line on each one's time. */
void tt_outside_print(const tt_outside *outside, FILE *stream);

#endif
