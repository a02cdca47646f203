/* A hosted match's replay, as its room sees it. No call blocks, and answers come on the room's loop. */
#ifndef TT_STORE_ARCHIVE_H
#define TT_STORE_ARCHIVE_H

#include "proto/replay/writer.h"
#include "server/store/store.h"

/* It takes over the writer, and goes on from where that stands. */
tt_archive *tt_archive_open(tt_store *store, tt_loop *home, const char *match_id, ttp_replay_writer writer);

/* Once every answer has come. */
void tt_archive_close(tt_archive *archive);

/* Takes over the chunk's content. */
void tt_archive_append(tt_archive *archive, ttp_chunk *chunk);

/* Answers once all that was appended is on the disk, which can take until there is space again; or once that
 * has failed for good. One at a time. */
void tt_archive_sync(tt_archive *archive, tt_letter when_done);

/* Whether its writes fail for now. They are tried again each second. */
bool tt_archive_is_stuck(const tt_archive *archive);

/* Whether a sync has failed. The system then forgets what it could not write, so no retry can be trusted. */
bool tt_archive_is_lost(const tt_archive *archive);

int64_t tt_archive_size(const tt_archive *archive);

/* A stretch of the replay, read back. */
typedef struct {
    uint64_t offset; /* where to go on; 0 starts at the last keyframe that is not after `step` */
    int32_t step;
    ttp_buffer records; /* levels and steps, as their chunks hold them */
    bool is_at_end;     /* nothing will follow them */
} tt_excerpt;

/* Fills the excerpt with as much as is written, within reason. */
void tt_archive_read(tt_archive *archive, tt_excerpt *excerpt, tt_letter when_done);

/* For the scribe, once a second. */
void tt_archives_retry(void *store);

#endif
