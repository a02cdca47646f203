#include "server/store/store.h"

#include "server/store/archive.h"
#include "server/store/retention.h"
#include "server/util/files.h"
#include "server/util/log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum { CONGESTED_BYTES = 256 << 20, RETENTION_PERIOD_S = 5 };

const char *tt_replay_path(tt_arena *arena, const char *data_folder, const char *match_id)
{
    char name[128];
    snprintf(name, sizeof name, "replays/%s.ttr", match_id);
    return tt_path_join(arena, data_folder, name);
}

/* The system lets go of the lock however the process ends. */
static bool lock_folder(tt_store *store, const char *path, tt_error *error)
{
    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (store->lock < 0)
        return tt_error_set(error, "cannot open %s: %s", path, strerror(errno));
    return lockf(store->lock, F_TLOCK, 0) == 0 ||
           tt_error_set(
               error,
               "another server is using the data folder %s; stop it, or give this one its own with --data",
               store->folder);
}

static bool open_folder(tt_store *store, tt_error *error)
{
    tt_arena scratch = {0};
    const char *replays = tt_path_join(&scratch, store->folder, "replays");
    if (tt_make_folders(store->folder) && tt_make_folders(replays))
        store->replay_folder = open(replays, O_RDONLY | O_CLOEXEC);
    bool is_open = store->replay_folder >= 0
                       ? lock_folder(store, tt_path_join(&scratch, store->folder, "lock"), error)
                       : tt_error_set(error, "cannot make the folder %s: %s", replays, strerror(errno));
    tt_arena_free(&scratch);
    return is_open;
}

tt_store *tt_store_open(const char *folder, const tt_limits *limits, tt_error *error)
{
    tt_store *store = tt_allocate(1, sizeof *store);
    *store = (tt_store){folder, limits, .lock = -1, .replay_folder = -1};
    if (open_folder(store, error))
        store->database = tt_database_open(folder, true, error);
    if (store->database)
        store->library = tt_database_open(folder, false, error);
    if (store->library)
        return store;
    tt_store_close(store, false);
    return NULL;
}

static void measure_space(tt_store *store)
{
    struct statvfs disk;
    bool is_low = fstatvfs(store->replay_folder, &disk) == 0 &&
                  (uint64_t)disk.f_bavail * disk.f_frsize < (uint64_t)store->limits->free_mib << 20;
    if (is_low != store->is_low_on_space)
        tt_log(is_low ? "error" : "info", is_low ? "disk_space_low" : "disk_space_back",
               (const char *[]){"folder", store->folder, NULL});
    store->is_low_on_space = is_low;
}

static void keep_up(void *context)
{
    tt_store *store = context;
    if (store->patrols++ % RETENTION_PERIOD_S == 0)
        tt_prune_replays(store->database, store->folder, store->limits);
    measure_space(store);
}

void tt_store_start(tt_store *store)
{
    store->compressor = ttp_or_abort(ZSTD_createCCtx());
    store->decompressor = ttp_or_abort(ZSTD_createDCtx());
    measure_space(store);
    tt_loop_init(&store->scribe);
    tt_loop_init(&store->clerk);
    tt_loop_init(&store->librarian);
    tt_patrol_start(&store->retry, &store->scribe, tt_archives_retry, store);
    tt_patrol_start(&store->upkeep, &store->clerk, keep_up, store);
    tt_loop_start(&store->scribe);
    tt_loop_start(&store->clerk);
    tt_loop_start(&store->librarian);
}

void tt_store_close(tt_store *store, bool was_started)
{
    if (was_started) {
        tt_loop_stop(&store->scribe);
        tt_loop_stop(&store->clerk);
        tt_loop_stop(&store->librarian);
    }
    sqlite3_close(store->library);
    sqlite3_close(store->database);
    ZSTD_freeCCtx(store->compressor);
    ZSTD_freeDCtx(store->decompressor);
    if (store->replay_folder >= 0)
        close(store->replay_folder);
    if (store->lock >= 0)
        close(store->lock);
    free(store->stuck.items);
    free(store);
}

typedef struct {
    sqlite3 *database;
    tt_store_work *work;
    tt_loop *home;
    tt_letter when_done;
} question;

static void answer(void *context)
{
    question *asked = context;
    asked->work(asked->database, asked->when_done.context);
    tt_loop_post(asked->home, asked->when_done.call, asked->when_done.context);
    free(asked);
}

static void put_to(tt_loop *loop, question asked)
{
    tt_loop_post(loop, answer, memcpy(tt_allocate(1, sizeof asked), &asked, sizeof asked));
}

void tt_store_ask(tt_store *store, tt_store_work *work, tt_loop *home, tt_letter when_done)
{
    put_to(&store->clerk, (question){store->database, work, home, when_done});
}

void tt_store_look_up(tt_store *store, tt_store_work *work, tt_loop *home, tt_letter when_done)
{
    put_to(&store->librarian, (question){store->library, work, home, when_done});
}

bool tt_store_is_congested(const tt_store *store)
{
    return store->waiting_bytes > CONGESTED_BYTES;
}
