/* Plays a match on this machine, at full speed, with a command file and outside bots. Only the first and the
 * last section touch the call; the rest is safe on any thread. */
#ifndef TT_CLI_LOCAL_MATCH_H
#define TT_CLI_LOCAL_MATCH_H

#include "server/cli/cli.h"
#include "server/cli/command_file.h"
#include "server/match/journal.h"
#include "server/outside/outside.h"
#include "server/store/replay_file.h"

/* Playing leaves them as they are, so many matches can share them. */
typedef struct {
    int64_t tick_limit; /* counted from the match's start */
    int64_t bot_step_ms, bot_reserve_ms;
    tt_command_file file;
    const char *file_path;
    bool logs_refusals;
} tt_local_terms;

/* From the options below. Returns false after it has told what is wrong. Free them either way. */
bool tt_local_terms_read(tt_local_terms *terms, const tt_call *call, const tt_game *game);
void tt_local_terms_free(tt_local_terms *terms);

#define TT_LOCAL_OPTIONS                                                                                     \
    {"--ticks", "N", "stop after this many ticks (default: one game hour)"},                                 \
        {"--commands", "FILE", "give the commands in this file of JSON lines"},                              \
        {"--bot-step-ms", "N", "an exec: bot's time for each step (default: 1000)"},                         \
    {                                                                                                        \
        "--bot-reserve-ms", "N", "what it may overrun that by in all, and start with (default: 10000)"       \
    }

/* Starts the replay of a match at step 0, and makes the folders of `path`. Close it either way. */
bool tt_local_record(tt_replay_file *file, tt_match *match, const char *path);

/* Returns whether all was written. If not, the file has the errno. */
bool tt_local_record_close(tt_replay_file *file);

typedef struct {
    tt_match *match; /* borrowed; it may be under way, and may be recording */
    const tt_outside_plan *plan;
    const tt_local_terms *terms;
    FILE *log;                /* for what scripts print, refusals, and outside bots' standard error */
    int32_t steps_since_tick; /* in this level run, for which play has stood still */
    tt_journal *journal;      /* or NULL */
    const char *record_path;  /* for --json to name, or NULL */

    /* What playing leaves. */
    ttp_result result;
    json_t *refused;
    tt_outside *outside;
    tt_arena arena;
} tt_local_match;

/* Plays to the end and finishes the replay. Fails only if the system refuses to start a bot. A match that
 * is under way must already have the viewpoints of the outside bots' teams. */
bool tt_local_match_play(tt_local_match *local, tt_error *error);

/* Before the match is freed. */
void tt_local_match_free(tt_local_match *local);

/* Prints the result, and returns the exit status. */
int tt_local_match_tell(const tt_local_match *local, const tt_call *call);

#endif
