/* A file of commands for `run`: one JSON object a line, with lengths in tiles. */
#ifndef TT_CLI_COMMAND_FILE_H
#define TT_CLI_COMMAND_FILE_H

#include "server/match/plan.h"

typedef struct {
    int line;
    int32_t level_run, tick;
    int32_t delay;       /* in steps after that tick, or 0 for the tick itself */
    bool may_come_early; /* as soon as play stands still before its tick */
    int team;
    ttp_command command;
} tt_timed_command;

typedef struct {
    TT_LIST(tt_timed_command) lines; /* by level run, tick and delay, and then as written */
    bool has_ready;                  /* so that players are not made ready at once */
    bool loops;                      /* if the game does */
    tt_arena arena;
} tt_command_file;

/* Adds a line of text to `errors` for each problem. Free the file either way. */
bool tt_command_file_load(tt_command_file *file, const char *path, const tt_game *game, ttp_buffer *errors);
void tt_command_file_free(tt_command_file *file);

/* Drops the lines up to that tick, but not those that are delayed after it. Returns how many. */
int tt_command_file_drop_until(tt_command_file *file, int32_t level_run, int32_t tick);

#endif
