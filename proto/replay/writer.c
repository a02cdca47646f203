#include "proto/replay/writer.h"

static void add_index(const ttp_replay_writer *writer, ttp_buffer *content)
{
    ttp_replay_index index = {(void *)writer->seek_points.data,
                              (int)(writer->seek_points.size / sizeof(ttp_seek_point))};
    ttp_write(content, &ttp_replay_index_shape, &index);
}

void ttp_replay_write(ttp_replay_writer *writer, ttp_chunk *chunk, ZSTD_CCtx *zstd, ttp_buffer *out)
{
    size_t size_before = out->size;
    if (writer->size == 0)
        ttp_buffer_add(out, TTP_REPLAY_SIGNATURE, TTP_SIGNATURE_BYTES);
    uint64_t offset = writer->size + out->size - size_before;

    if (chunk->kind == TTP_CHUNK_LEVEL)
        writer->level_offset = offset;
    if (chunk->starts_with_keyframe) {
        chunk->start.offset = offset;
        chunk->start.level_offset = writer->level_offset;
        ttp_buffer_add(&writer->seek_points, &chunk->start, sizeof chunk->start);
    }
    if (chunk->kind == TTP_CHUNK_RESULT)
        add_index(writer, &chunk->content);
    ttp_chunk_write(out, offset, chunk->kind, ttp_buffer_bytes(&chunk->content), zstd);
    if (chunk->kind == TTP_CHUNK_RESULT) {
        ttp_store_little_endian(ttp_buffer_room(out, TTP_TRAILER_BYTES), offset, TTP_TRAILER_BYTES);
        out->size += TTP_TRAILER_BYTES;
    }
    writer->size += out->size - size_before;
}

void ttp_replay_writer_free(ttp_replay_writer *writer)
{
    ttp_buffer_free(&writer->seek_points);
}
