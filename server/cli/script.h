/* A file of commands for `run`: one JSON object a line, with lengths in tiles. */
#ifndef TT_CLI_SCRIPT_H
#define TT_CLI_SCRIPT_H

#include "server/match/plan.h"

typedef struct {
    int line;
    int32_t level_run, tick;
    int32_t delay; /* in steps after that tick, or 0 for the tick itself */
    tt_verb verb;
    int team;
    ttp_command command;
    bool is_given; /* to the match */
} tt_script_line;

typedef struct {
    TT_LIST(tt_script_line) lines; /* by level run, tick and delay, and then as written */
    bool has_ready;
    tt_arena arena;
} tt_script;

/* Adds a line of text to `errors` for each problem. Free the script either way. */
bool tt_script_load(tt_script *script, const char *path, const tt_game *game, ttp_buffer *errors);
void tt_script_free(tt_script *script);

#endif
