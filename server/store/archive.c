#include "server/store/archive.h"

#include "server/store/replay_file.h"
#include "server/util/list.h"
#include "server/util/log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { EXCERPT_BYTES = 64 * 1024 };

struct tt_archive {
    tt_store *store;
    tt_loop *home;
    const char *match_id, *path;
    tt_arena arena;
    atomic_bool is_stuck, is_lost;
    atomic_llong size;
    tt_letter when_synced;

    /* The scribe's. */
    tt_replay_file file;
    bool awaits_sync;
};

typedef struct {
    tt_archive *archive;
    ttp_chunk chunk;
    tt_excerpt *excerpt;
    tt_letter when_done;
} job;

static void post(tt_callback *call, job given)
{
    job *copy = tt_allocate(1, sizeof *copy);
    *copy = given;
    tt_loop_post(&given.archive->store->scribe, call, copy);
}

static void sync_file(sqlite3 *unused, void *context)
{
    tt_archive *archive = context;
    if (fdatasync(archive->file.descriptor) == 0 && fsync(archive->store->replay_folder) == 0)
        return;
    archive->is_lost = true;
    TT_LOG_ERROR("replay_lost", "match", archive->match_id, "cause", strerror(errno));
}

static void answer_sync(void *context)
{
    const tt_archive *archive = context;
    archive->when_synced.call(archive->when_synced.context);
}

static void set_stuck(tt_archive *archive, bool is_stuck)
{
    tt_store *store = archive->store;
    if (is_stuck == archive->is_stuck)
        return;
    archive->is_stuck = is_stuck;
    if (is_stuck)
        TT_APPEND(store->stuck, archive);
    else
        TT_REMOVE(store->stuck, archive);
    store->stuck_count = store->stuck.count;
}

/* A server that is stopping waits for no space. The match goes on from what was written. */
static void write_on(tt_archive *archive)
{
    tt_replay_file *file = &archive->file;
    bool is_written =
        (file->descriptor >= 0 || tt_replay_file_open(file, archive->path)) && tt_replay_file_flush(file);
    if (is_written == archive->is_stuck)
        tt_log(is_written ? "info" : "error", is_written ? "writing_again" : "writing_failed",
               (const char *[]){"match", archive->match_id, "cause",
                                is_written ? NULL : strerror(file->error), NULL});
    set_stuck(archive, !is_written);
    archive->size = (int64_t)file->writer.size;
    if (!archive->awaits_sync || (!is_written && !archive->store->is_stopping))
        return;
    archive->awaits_sync = false;
    if (is_written)
        tt_store_ask(archive->store, sync_file, archive->home, (tt_letter){answer_sync, archive});
    else
        tt_loop_post(archive->home, answer_sync, archive);
}

void tt_archives_retry(void *context)
{
    tt_store *store = context;
    for (int i = store->stuck.count; i-- > 0;)
        write_on(store->stuck.items[i]);
}

tt_archive *tt_archive_open(tt_store *store, tt_loop *home, const char *match_id, ttp_replay_writer writer)
{
    tt_archive *archive = tt_allocate(1, sizeof *archive);
    *archive = (tt_archive){store, home, .file = {-1, .zstd = store->compressor, .writer = writer}};
    archive->match_id = tt_arena_string(&archive->arena, match_id);
    archive->path = tt_replay_path(&archive->arena, store->folder, match_id);
    return archive;
}

static void close_file(void *context)
{
    tt_archive *archive = context;
    set_stuck(archive, false);
    tt_replay_file_close(&archive->file);
    tt_arena_free(&archive->arena);
    free(archive);
}

void tt_archive_close(tt_archive *archive)
{
    tt_loop_post(&archive->store->scribe, close_file, archive);
}

static void append(void *context)
{
    job *next = context;
    tt_archive *archive = next->archive;
    archive->store->waiting_bytes -= (int64_t)next->chunk.content.capacity;
    tt_replay_file_append(&archive->file, &next->chunk);
    write_on(archive);
    ttp_buffer_free(&next->chunk.content);
    free(next);
}

void tt_archive_append(tt_archive *archive, ttp_chunk *chunk)
{
    archive->store->waiting_bytes += (int64_t)chunk->content.capacity;
    post(append, (job){archive, .chunk = *chunk});
    chunk->content = (ttp_buffer){0};
}

static void begin_sync(void *context)
{
    tt_archive *archive = context;
    archive->awaits_sync = true;
    write_on(archive);
}

void tt_archive_sync(tt_archive *archive, tt_letter when_done)
{
    archive->when_synced = when_done;
    tt_loop_post(&archive->store->scribe, begin_sync, archive);
}

bool tt_archive_is_stuck(const tt_archive *archive)
{
    return archive->is_stuck;
}

bool tt_archive_is_lost(const tt_archive *archive)
{
    return archive->is_lost;
}

int64_t tt_archive_size(const tt_archive *archive)
{
    return archive->size;
}

/* Returns whether there may be more. */
static bool copy_chunk(const tt_archive *archive, ttp_bytes file, tt_excerpt *excerpt)
{
    ttp_buffer content = {0};
    ttp_chunk_kind kind = TTP_CHUNK_STEPS;
    size_t offset = excerpt->offset;
    ttp_chunk_status status = ttp_chunk_read(file, &offset, archive->store->decompressor, &kind, &content);
    excerpt->is_at_end =
        status == TTP_CHUNK_DAMAGED || (status == TTP_CHUNK_WHOLE && kind == TTP_CHUNK_RESULT);
    bool is_copied = status == TTP_CHUNK_WHOLE && !excerpt->is_at_end;
    if (is_copied)
        ttp_buffer_add(&excerpt->records, content.data, content.size);
    excerpt->offset = offset;
    ttp_buffer_free(&content);
    return is_copied;
}

static bool seek(const tt_archive *archive, ttp_bytes file, tt_excerpt *excerpt)
{
    const ttp_buffer *index = &archive->file.writer.seek_points;
    const ttp_seek_point *point = (const void *)index->data;
    size_t count = index->size / sizeof *point;
    if (count == 0 || archive->is_stuck)
        return false;
    for (; count > 1 && point[1].step <= excerpt->step; count--)
        point++;
    excerpt->offset = point->level_offset;
    bool has_level = copy_chunk(archive, file, excerpt);
    excerpt->offset = point->offset;
    return has_level;
}

static void read_back(void *context)
{
    job *next = context;
    const tt_archive *archive = next->archive;
    tt_excerpt *excerpt = next->excerpt;
    size_t size = tt_replay_file_written(&archive->file);
    int file = open(archive->path, O_RDONLY | O_CLOEXEC);
    bool is_whole = file >= 0 && lseek(file, 0, SEEK_END) >= (off_t)size;
    void *bytes = is_whole && size > 0 ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    excerpt->is_at_end = size > 0 && !is_whole;
    if (bytes != MAP_FAILED) {
        bool goes_on = excerpt->offset > 0 || seek(archive, (ttp_bytes){bytes, size}, excerpt);
        while (goes_on && excerpt->records.size < EXCERPT_BYTES)
            goes_on = copy_chunk(archive, (ttp_bytes){bytes, size}, excerpt);
        munmap(bytes, size);
    }
    if (file >= 0)
        close(file);
    tt_loop_post(archive->home, next->when_done.call, next->when_done.context);
    free(next);
}

void tt_archive_read(tt_archive *archive, tt_excerpt *excerpt, tt_letter when_done)
{
    post(read_back, (job){archive, .excerpt = excerpt, .when_done = when_done});
}
