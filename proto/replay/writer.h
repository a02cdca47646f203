/* Turns chunks into the bytes of a replay file, which only ever grows at its end. */
#ifndef TTP_REPLAY_WRITER_H
#define TTP_REPLAY_WRITER_H

#include "proto/replay/chunk.h"
#include "proto/replay/records.h"

/* A chunk before it is compressed. */
typedef struct {
    ttp_chunk_kind kind;
    ttp_buffer content;
    bool starts_with_keyframe;
    ttp_seek_point start; /* then its first step; the writer fills in the offsets */
} ttp_chunk;

/* A zeroed writer stands at the start of a file. */
typedef struct {
    uint64_t size, level_offset;
    ttp_buffer seek_points;
} ttp_replay_writer;

/* Adds the file's next bytes to `out`. To the result it adds the index and the trailer. */
void ttp_replay_write(ttp_replay_writer *writer, ttp_chunk *chunk, ZSTD_CCtx *zstd, ttp_buffer *out);
void ttp_replay_writer_free(ttp_replay_writer *writer);

#endif
