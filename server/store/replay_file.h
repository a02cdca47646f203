/* A replay on its way to a file. Each chunk is written as it comes, so a crash leaves all before it. What
 * cannot be written waits, and goes before the next. */
#ifndef TT_STORE_REPLAY_FILE_H
#define TT_STORE_REPLAY_FILE_H

#include "proto/replay/writer.h"

typedef struct {
    int descriptor;
    int error; /* the errno of the last try, or 0 */
    ZSTD_CCtx *zstd;
    ttp_replay_writer writer;
    ttp_buffer unwritten;
} tt_replay_file;

/* Cuts the file to where the writer stands, which for a zeroed one is its start. The compressor is borrowed,
 * and files on one thread can share it. After a failure it can be called again. */
bool tt_replay_file_open(tt_replay_file *file, const char *path);

/* Fits a tt_chunk_sink. */
void tt_replay_file_append(void *file, ttp_chunk *chunk);

/* Returns whether nothing waits any more. */
bool tt_replay_file_flush(tt_replay_file *file);

/* Returns whether all was written. */
bool tt_replay_file_close(tt_replay_file *file);

static inline uint64_t tt_replay_file_written(const tt_replay_file *file)
{
    return file->writer.size - file->unwritten.size;
}

#endif
