/* The framing of a replay file: a signature, then checksummed and compressed chunks. */
#ifndef TTP_REPLAY_CHUNK_H
#define TTP_REPLAY_CHUNK_H

#include "proto/wire/buffer.h"

#include <zstd.h>

#define TTP_REPLAY_SIGNATURE "\x89TTR\r\n\x1a\n"

enum { TTP_SIGNATURE_BYTES = 8, TTP_TRAILER_BYTES = 8, TTP_MAX_CHUNK_BYTES = 128 << 20 };

typedef enum {
    TTP_CHUNK_HEADER = 'H',
    TTP_CHUNK_LEVEL = 'L',
    TTP_CHUNK_STEPS = 'S',
    TTP_CHUNK_RESULT = 'R',
} ttp_chunk_kind;

/* Adds the chunk as it is stored at `offset` in the file. Its checksums hold there alone. */
void ttp_chunk_write(ttp_buffer *out, uint64_t offset, ttp_chunk_kind kind, ttp_bytes content,
                     ZSTD_CCtx *zstd);

typedef enum { TTP_CHUNK_WHOLE, TTP_CHUNK_CUT, TTP_CHUNK_DAMAGED } ttp_chunk_status;

/* Reads the chunk at `*offset` into `content`, and moves the offset past it if it is whole. */
ttp_chunk_status ttp_chunk_read(ttp_bytes file, size_t *offset, ZSTD_DCtx *zstd, ttp_chunk_kind *kind,
                                ttp_buffer *content);

void ttp_store_little_endian(uint8_t *out, uint64_t value, int size);
uint64_t ttp_load_little_endian(const uint8_t *in, int size);

#endif
