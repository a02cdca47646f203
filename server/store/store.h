/* A server's data folder. Three threads serve it, so that no tick waits for the disk: the scribe appends to
 * replays, the clerk does all that has to wait for a sync, which would hold the scribe up, and the librarian
 * answers what anybody may ask, which would hold the clerk up. */
#ifndef TT_STORE_STORE_H
#define TT_STORE_STORE_H

#include "server/net/limits.h"
#include "server/store/database.h"
#include "server/util/loop.h"

#include <stdatomic.h>
#include <zstd.h>

typedef struct tt_archive tt_archive;

typedef struct {
    const char *folder;
    const tt_limits *limits;
    int lock, replay_folder;
    tt_loop scribe, clerk, librarian;

    atomic_llong waiting_bytes; /* for the scribe */
    atomic_int stuck_count;     /* replays that cannot be written */
    atomic_bool is_low_on_space, is_stopping;

    /* The scribe's. */
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    TT_LIST(tt_archive *) stuck;
    tt_patrol retry;

    /* The clerk's, once it has started. */
    sqlite3 *database;
    tt_patrol upkeep;
    int64_t patrols;

    sqlite3 *library; /* the librarian's connection to the same database */
} tt_store;

/* It is refused while another server has the folder. */
tt_store *tt_store_open(const char *folder, const tt_limits *limits, tt_error *error);
void tt_store_start(tt_store *store);

/* Once nobody has more for it. It first does all that waits. */
void tt_store_close(tt_store *store, bool was_started);

typedef void tt_store_work(sqlite3 *database, void *context);

/* Has the clerk do the work, and then makes the call at home. Both get the letter's context. */
void tt_store_ask(tt_store *store, tt_store_work *work, tt_loop *home, tt_letter when_done);

/* The same with the librarian, for work that only reads. It sees all that the clerk has answered for. */
void tt_store_look_up(tt_store *store, tt_store_work *work, tt_loop *home, tt_letter when_done);

/* Whether so much waits for the disk that matches must hold their ticks. */
bool tt_store_is_congested(const tt_store *store);

/* Whether a new match could count on it. */
static inline bool tt_store_is_healthy(const tt_store *store)
{
    return !store->is_low_on_space && store->stuck_count == 0 && !tt_store_is_congested(store);
}

const char *tt_replay_path(tt_arena *arena, const char *data_folder, const char *match_id);

#endif
