/* A replay on its way to a file. Each chunk is written as it comes, so a crash leaves all before it. */
#ifndef TT_STORE_REPLAY_FILE_H
#define TT_STORE_REPLAY_FILE_H

#include "proto/replay/writer.h"

typedef struct {
    int descriptor;
    int error; /* the first errno; after it nothing more is written */
    ZSTD_CCtx *zstd;
    ttp_replay_writer writer;
} tt_replay_file;

/* The compressor is borrowed. Files on one thread can share it. */
bool tt_replay_file_create(tt_replay_file *file, const char *path, ZSTD_CCtx *zstd);

/* Fits a tt_chunk_sink. */
void tt_replay_file_append(void *file, ttp_chunk *chunk);

/* Waits until what was written is on the disk. */
void tt_replay_file_sync(tt_replay_file *file);

/* Returns whether all went well. */
bool tt_replay_file_close(tt_replay_file *file);

#endif
