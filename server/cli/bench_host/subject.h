/* The server that is measured: `truetick serve` in a process of its own, with a temporary data folder. All
 * that is known of it comes from its HTTP API and from the system. */
#ifndef TT_CLI_BENCH_HOST_SUBJECT_H
#define TT_CLI_BENCH_HOST_SUBJECT_H

#include "server/games/package.h"
#include "server/outside/process.h"
#include "server/util/web.h"

typedef struct {
    const char *folder, *game_folder, *data_folder;
    char admin_token[33];
    bool has_process;
    tt_process process;
    int pid, port;
    tt_web *web;
    tt_arena arena;
} tt_subject;

enum { TT_ANY_CORE = -1 };

/* Has it serve the game of these files. Given a core, it keeps to that, and this process to the others. Close
 * it either way. */
bool tt_subject_start(tt_subject *subject, ttp_files game, int core, tt_error *error);
void tt_subject_close(tt_subject *subject);

/* Both ask as the admin. The second takes over the body, and gives NULL on failure. */
bool tt_subject_get(tt_subject *subject, const char *path, ttp_buffer *answer, tt_error *error);
json_t *tt_subject_post(tt_subject *subject, const char *path, json_t *body, tt_error *error);

#endif
