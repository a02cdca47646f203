/* A server's data folder. Jobs run in order on a worker thread, so no tick waits for the disk. */
#ifndef TT_STORE_STORE_H
#define TT_STORE_STORE_H

#include "server/store/database.h"
#include "server/store/replay_file.h"
#include "sim/base/memory.h"

#include <uv.h>

typedef struct tt_store tt_store;

/* One match's replay and rows. Its owner keeps it, and all that it points to, unchanged until `on_closed`. */
typedef struct tt_archive {
    tt_store *store;
    tt_match_entry match;
    ttp_result result;
    void (*on_closed)(struct tt_archive *archive);
    void *owner;
    bool has_failed; /* as far as the loop has heard */

    /* The worker's. */
    tt_replay_file file;
    tt_error error;
} tt_archive;

tt_store *tt_store_open(uv_loop_t *loop, const char *folder, tt_error *error);

/* Once the loop has run dry. */
void tt_store_free(tt_store *store);

/* Whether so much waits for the disk that matches must hold their ticks. */
bool tt_store_is_congested(const tt_store *store);

void tt_archive_open(tt_archive *archive);

/* Fits a tt_chunk_sink. */
void tt_archive_append(void *archive, ttp_chunk *chunk);

/* Calls `on_closed` once the replay and then the result are on the disk, or have failed to get there. */
void tt_archive_close(tt_archive *archive);

const char *tt_replay_path(tt_arena *arena, const char *data_folder, const char *match_id);

#endif
