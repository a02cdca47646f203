#include "proto/replay/chunk.h"

#include <stdlib.h>
#include <xxhash.h>

/* Where each part of a chunk's head starts. The head has a check of its own, so that a damaged size is not
 * taken for a cut file. */
enum { KIND = 0, STORED_SIZE = 1, CONTENT_SIZE = 5, CHECKSUM = 9, HEAD_CHECK = 17, HEAD_BYTES = 21 };

/* The thorough level is the first that finds repeats of three bytes, as the heads of step records are. It is
 * too slow for a large chunk, where those count for little. */
enum { QUICK_LEVEL = 3, THOROUGH_LEVEL = 12, SMALL_CHUNK_BYTES = 8 << 10 };

void ttp_store_little_endian(uint8_t *out, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        out[i] = (uint8_t)(value >> 8 * i);
}

uint64_t ttp_load_little_endian(const uint8_t *in, int size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | in[size];
    return value;
}

static uint32_t head_check(const uint8_t *head, uint64_t offset)
{
    return (uint32_t)XXH3_64bits_withSeed(head, HEAD_CHECK, offset);
}

void ttp_chunk_write(ttp_buffer *out, uint64_t offset, ttp_chunk_kind kind, ttp_bytes content,
                     ZSTD_CCtx *zstd)
{
    size_t room = ZSTD_compressBound(content.size);
    uint8_t *head = ttp_buffer_room(out, HEAD_BYTES + room), *stored = head + HEAD_BYTES;
    int level = content.size <= SMALL_CHUNK_BYTES ? THOROUGH_LEVEL : QUICK_LEVEL;
    size_t size = ZSTD_compressCCtx(zstd, stored, room, content.data, content.size, level);
    if (ZSTD_isError(size))
        abort(); /* with that much room, only memory can run out */
    head[KIND] = (uint8_t)kind;
    ttp_store_little_endian(head + STORED_SIZE, size, 4);
    ttp_store_little_endian(head + CONTENT_SIZE, content.size, 4);
    ttp_store_little_endian(head + CHECKSUM, XXH3_64bits(stored, size), 8);
    ttp_store_little_endian(head + HEAD_CHECK, head_check(head, offset), 4);
    out->size += HEAD_BYTES + size;
}

ttp_chunk_status ttp_chunk_read(ttp_bytes file, size_t *offset, ZSTD_DCtx *zstd, ttp_chunk_kind *kind,
                                ttp_buffer *content)
{
    if (*offset > file.size || file.size - *offset < HEAD_BYTES)
        return TTP_CHUNK_CUT;
    const uint8_t *head = file.data + *offset, *stored = head + HEAD_BYTES;
    size_t stored_size = ttp_load_little_endian(head + STORED_SIZE, 4);
    size_t size = ttp_load_little_endian(head + CONTENT_SIZE, 4);
    if (ttp_load_little_endian(head + HEAD_CHECK, 4) != head_check(head, *offset) ||
        size > TTP_MAX_CHUNK_BYTES)
        return TTP_CHUNK_DAMAGED;
    if (stored_size > file.size - *offset - HEAD_BYTES)
        return TTP_CHUNK_CUT;
    content->size = 0;
    if (ttp_load_little_endian(head + CHECKSUM, 8) != XXH3_64bits(stored, stored_size) ||
        ZSTD_decompressDCtx(zstd, ttp_buffer_room(content, size), size, stored, stored_size) != size)
        return TTP_CHUNK_DAMAGED;
    content->size = size;
    *kind = head[KIND];
    *offset += HEAD_BYTES + stored_size;
    return TTP_CHUNK_WHOLE;
}
