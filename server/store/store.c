#include "server/store/store.h"

#include "server/util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CONGESTED_BYTES = 256 << 20 };

typedef struct {
    enum { OPEN, APPEND, CLOSE } kind;
    tt_archive *archive;
    ttp_chunk chunk;
} job;

typedef struct {
    TT_LIST(job) jobs;
    size_t bytes;
} batch;

/* One batch at a time is with the worker, so nothing needs a lock. */
struct tt_store {
    uv_loop_t *loop;
    uv_work_t work;
    batch waiting, working;
    const char *folder;
    int replay_folder;
    sqlite3 *database;
    ZSTD_CCtx *zstd;
    tt_arena arena;
};

const char *tt_replay_path(tt_arena *arena, const char *data_folder, const char *match_id)
{
    char name[128];
    snprintf(name, sizeof name, "replays/%s.ttr", match_id);
    return tt_path_join(arena, data_folder, name);
}

tt_store *tt_store_open(uv_loop_t *loop, const char *folder, tt_error *error)
{
    tt_store *store = tt_allocate(1, sizeof *store);
    *store = (tt_store){loop, .work.data = store, .folder = folder, .replay_folder = -1};
    const char *replays = tt_path_join(&store->arena, folder, "replays");
    if (tt_make_folders(folder) && tt_make_folders(replays))
        store->replay_folder = open(replays, O_RDONLY | O_CLOEXEC);
    if (store->replay_folder < 0)
        tt_error_set(error, "cannot make the folder %s: %s", replays, strerror(errno));
    else
        store->database = tt_database_open(folder, true, error);
    if (!store->database) {
        tt_store_free(store);
        return NULL;
    }
    store->zstd = ttp_or_abort(ZSTD_createCCtx());
    return store;
}

void tt_store_free(tt_store *store)
{
    if (store->replay_folder >= 0)
        close(store->replay_folder);
    sqlite3_close(store->database);
    ZSTD_freeCCtx(store->zstd);
    free(store->waiting.jobs.items);
    free(store->working.jobs.items);
    tt_arena_free(&store->arena);
    free(store);
}

bool tt_store_is_congested(const tt_store *store)
{
    return store->waiting.bytes + store->working.bytes > CONGESTED_BYTES;
}

static void open_archive(const tt_store *store, tt_archive *archive)
{
    tt_arena scratch = {0};
    tt_replay_file_create(&archive->file, tt_replay_path(&scratch, store->folder, archive->match.id),
                          store->zstd);
    tt_arena_free(&scratch);
    tt_database_add_match(store->database, &archive->match, &archive->error);
}

/* The replay is durable before the result that it proves, and without it there is no result. */
static void close_archive(const tt_store *store, tt_archive *archive)
{
    const ttp_outcome *result = &archive->result.overall;
    tt_replay_file_sync(&archive->file);
    tt_replay_file_close(&archive->file);
    fsync(store->replay_folder);
    if (archive->file.error)
        archive->result = (ttp_result){.overall = {result->level, "aborted", "storage_failed",
                                                   .ticks = result->ticks, .hash = result->hash}};
    if (!archive->error.text[0])
        tt_database_add_result(store->database, &archive->match, &archive->result, &archive->error);
}

static void do_jobs(uv_work_t *work)
{
    const tt_store *store = work->data;
    for (int i = 0; i < store->working.jobs.count; i++) {
        job *next = &store->working.jobs.items[i];
        switch (next->kind) {
        case OPEN: open_archive(store, next->archive); break;
        case APPEND: tt_replay_file_append(&next->archive->file, &next->chunk); break;
        case CLOSE: close_archive(store, next->archive); break;
        }
        ttp_buffer_free(&next->chunk.content);
    }
}

static void notice_failure(tt_archive *archive)
{
    if (archive->has_failed || !(archive->file.error || archive->error.text[0]))
        return;
    archive->has_failed = true;
    tt_log("match %s cannot be stored: %s", archive->match.id,
           archive->file.error ? strerror(archive->file.error) : archive->error.text);
}

static void start_work(tt_store *store);

static void after_jobs(uv_work_t *work, int status)
{
    tt_store *store = work->data;
    for (int i = 0; i < store->working.jobs.count; i++) {
        const job *done = &store->working.jobs.items[i];
        notice_failure(done->archive);
        if (done->kind == CLOSE)
            done->archive->on_closed(done->archive);
    }
    store->working.jobs.count = 0;
    store->working.bytes = 0;
    start_work(store);
}

static void start_work(tt_store *store)
{
    if (store->working.jobs.count > 0 || store->waiting.jobs.count == 0)
        return;
    batch empty = store->working;
    store->working = store->waiting;
    store->waiting = empty;
    uv_queue_work(store->loop, &store->work, do_jobs, after_jobs);
}

static void add_job(job next)
{
    tt_store *store = next.archive->store;
    TT_APPEND(store->waiting.jobs, next);
    store->waiting.bytes += next.chunk.content.capacity;
    start_work(store);
}

void tt_archive_open(tt_archive *archive)
{
    add_job((job){OPEN, .archive = archive});
}

void tt_archive_append(void *archive, ttp_chunk *chunk)
{
    add_job((job){APPEND, archive, *chunk});
    chunk->content = (ttp_buffer){0};
}

void tt_archive_close(tt_archive *archive)
{
    add_job((job){CLOSE, .archive = archive});
}
