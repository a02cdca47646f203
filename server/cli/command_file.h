/* A file of commands for `run`: one JSON object a line, with lengths in tiles. */
#ifndef TT_CLI_COMMAND_FILE_H
#define TT_CLI_COMMAND_FILE_H

#include "server/match/plan.h"

typedef struct {
    int line;
    int32_t level_run, tick;
    int32_t delay; /* in steps after that tick, or 0 for the tick itself */
    tt_verb verb;
    int team;
    ttp_command command;
} tt_timed_command;

typedef struct {
    TT_LIST(tt_timed_command) lines; /* by level run, tick and delay, and then as written */
    bool has_ready;
    tt_arena arena;
} tt_command_file;

/* Adds a line of text to `errors` for each problem. Free the file either way. */
bool tt_command_file_load(tt_command_file *file, const char *path, const tt_game *game, ttp_buffer *errors);
void tt_command_file_free(tt_command_file *file);

#endif
