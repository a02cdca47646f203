#include "proto/replay/reader.h"

#include "proto/wire/unpack.h"

#include <stdio.h>
#include <string.h>

enum { MAX_VALUES = 2200000 };

static bool stop(ttp_replay *replay, ttp_replay_status status)
{
    replay->status = status;
    return false;
}

static bool damaged(ttp_replay *replay, const char *cause)
{
    snprintf(replay->error, sizeof replay->error, "the chunk at byte %zu is damaged: %s",
             replay->chunk_offset, cause);
    return stop(replay, TTP_REPLAY_DAMAGED);
}

static bool read_chunk(ttp_replay *replay, ttp_chunk_kind *kind, ttp_buffer *content)
{
    replay->chunk_offset = replay->offset;
    ttp_chunk_status status = ttp_chunk_read(replay->file, &replay->offset, replay->zstd, kind, content);
    if (status == TTP_CHUNK_WHOLE)
        replay->unread = ttp_buffer_bytes(content);
    if (status == TTP_CHUNK_DAMAGED)
        return damaged(replay, "it does not match its checksum");
    return status == TTP_CHUNK_WHOLE || stop(replay, TTP_REPLAY_CUT);
}

static bool read_value(ttp_replay *replay, msgpack_zone *zone, const ttp_shape *shape, void *value)
{
    msgpack_object object;
    ttp_reader in = {.zone = zone};
    msgpack_zone_clear(replay->per_step);
    /* A value takes far more memory than its compressed bytes. Only the index grows, and with the file. */
    ttp_walk walk = {.most_values = MAX_VALUES + replay->file.size / 4};
    if (ttp_unpack_next(&walk, &replay->unread, replay->unread.size, replay->per_step, &object) !=
        TTP_UNPACKED)
        return damaged(replay, "it is not MessagePack, or holds too many values");
    return ttp_read(&in, shape, &object, value) || damaged(replay, in.error);
}

static bool check_signature(ttp_replay *replay)
{
    size_t size = replay->file.size < TTP_SIGNATURE_BYTES ? replay->file.size : TTP_SIGNATURE_BYTES;
    if (size == 0 || memcmp(replay->file.data, TTP_REPLAY_SIGNATURE, size) == 0)
        return true;
    bool was_converted = size > 4 && memcmp(replay->file.data, TTP_REPLAY_SIGNATURE, 4) == 0;
    snprintf(replay->error, sizeof replay->error, "%s",
             was_converted
                 ? "its line ends were changed as if it were text; mark *.ttr as binary in .gitattributes"
                 : "it is not a Truetick replay");
    return stop(replay, TTP_REPLAY_DAMAGED);
}

static bool read_header(ttp_replay *replay)
{
    ttp_replay_header *header = &replay->header;
    ttp_chunk_kind kind;
    if (!read_chunk(replay, &kind, &replay->header_content))
        return false;
    if (kind != TTP_CHUNK_HEADER)
        return damaged(replay, "it is not a header");
    /* The version is the first member, so it is read even when the rest has changed. */
    bool is_read = read_value(replay, replay->lasting, &ttp_replay_header_shape, header);
    if (header->format > TTP_REPLAY_FORMAT) {
        snprintf(replay->error, sizeof replay->error,
                 "it has format %d, and this program reads up to %d; upgrade it", header->format,
                 TTP_REPLAY_FORMAT);
        return stop(replay, TTP_REPLAY_DAMAGED);
    }
    if (is_read &&
        (header->files.count == 0 || strcmp(ttp_content_hash(header->files).text, header->content_hash) != 0))
        return damaged(replay, "the game's files do not match their hash");
    return is_read;
}

bool ttp_replay_open(ttp_replay *replay, ttp_bytes file)
{
    *replay = (ttp_replay){.file = file,
                           .offset = TTP_SIGNATURE_BYTES,
                           .zstd = ttp_or_abort(ZSTD_createDCtx()),
                           .lasting = ttp_zone_create(),
                           .per_level = ttp_zone_create(),
                           .per_step = ttp_zone_create()};
    if (!check_signature(replay) || !read_header(replay))
        return false;
    replay->unread.size = 0;
    ttp_packed_init(&replay->picture, &replay->header.tables);
    replay->scene = (ttp_scene){&replay->header.game, &replay->header.tables, &replay->picture.frame,
                                &replay->level, .team = TTP_NOT_FOUND};
    return ttp_scene_bind(&replay->scene) || damaged(replay, "its field tables lack a field");
}

void ttp_replay_close(ttp_replay *replay)
{
    ZSTD_freeDCtx(replay->zstd);
    ttp_buffer_free(&replay->header_content);
    ttp_buffer_free(&replay->content);
    ttp_buffer_free(&replay->keyframes);
    msgpack_zone_free(replay->lasting);
    msgpack_zone_free(replay->per_level);
    msgpack_zone_free(replay->per_step);
    ttp_packed_free(&replay->picture);
}

static uint64_t trailer_of(ttp_bytes file)
{
    return ttp_load_little_endian(file.data + file.size - TTP_TRAILER_BYTES, TTP_TRAILER_BYTES);
}

static bool is_index_true(const ttp_replay *replay)
{
    ttp_replay_index found = ttp_replay_keyframes_met(replay);
    bool is_true = found.count == replay->index.count;
    for (int i = 0; is_true && i < replay->index.count; i++) {
        const ttp_seek_point *a = &found.items[i], *b = &replay->index.items[i];
        is_true = a->step == b->step && a->level_run == b->level_run && a->tick == b->tick &&
                  a->offset == b->offset && a->level_offset == b->level_offset;
    }
    return is_true;
}

static bool read_ending(ttp_replay *replay)
{
    size_t rest = replay->file.size - replay->offset;
    if (rest < TTP_TRAILER_BYTES)
        return stop(replay, TTP_REPLAY_CUT);
    if (rest > TTP_TRAILER_BYTES || trailer_of(replay->file) != replay->chunk_offset)
        return damaged(replay, "what follows it is not its trailer");
    if (!read_value(replay, replay->lasting, &ttp_result_shape, &replay->result) ||
        !read_value(replay, replay->lasting, &ttp_replay_index_shape, &replay->index))
        return false;
    if (!replay->result.content_hash)
        replay->result.content_hash = replay->header.content_hash;
    if (!replay->has_skipped && !is_index_true(replay))
        return damaged(replay, "its index does not match the file");
    return stop(replay, TTP_REPLAY_ENDED);
}

/* Returns false at the end. */
static bool take_chunk(ttp_replay *replay)
{
    ttp_chunk_kind kind;
    if (!read_chunk(replay, &kind, &replay->content))
        return false;
    switch (kind) {
    case TTP_CHUNK_STEPS: return true;
    case TTP_CHUNK_LEVEL:
        replay->level_offset = replay->chunk_offset;
        msgpack_zone_clear(replay->per_level);
        return read_value(replay, replay->per_level, &ttp_level_shape, &replay->level);
    case TTP_CHUNK_RESULT:
        return replay->next_step > 0 ? read_ending(replay) : damaged(replay, "no step precedes it");
    default: return damaged(replay, "it is of an unknown kind");
    }
}

static bool is_record_in_place(const ttp_replay *replay)
{
    const ttp_step_record *record = &replay->record;
    ttp_progress shown = ttp_scene_progress(&replay->scene);
    return record->step == replay->next_step && shown.step == record->step && shown.tick == record->tick &&
           shown.level_run == record->level_run && replay->level.name &&
           replay->level.level_run == record->level_run && strcmp(replay->level.name, shown.level) == 0 &&
           (record->step > 0 || record->commands.count == 0);
}

bool ttp_replay_next(ttp_replay *replay)
{
    const ttp_step_record *record = &replay->record;
    while (replay->status == TTP_REPLAY_READING && replay->unread.size == 0)
        take_chunk(replay);
    int32_t last_run = record->level_run, last_tick = record->tick;
    bool starts_chunk = replay->unread.size == replay->content.size;
    if (replay->status != TTP_REPLAY_READING ||
        !read_value(replay, replay->per_step, &ttp_step_record_shape, &replay->record))
        return false;
    if (!ttp_packed_decode(&replay->picture, record->picture) || !ttp_scene_is_sound(&replay->scene))
        return damaged(replay, "its picture does not decode");
    if (!is_record_in_place(replay))
        return damaged(replay, "a step is out of its place");
    if (!replay->has_skipped && starts_chunk && ttp_packed_is_keyframe(record->picture)) {
        ttp_seek_point point = {record->step, record->level_run, record->tick, replay->chunk_offset,
                                replay->level_offset};
        ttp_buffer_add(&replay->keyframes, &point, sizeof point);
    }
    replay->is_new_tick = record->level_run != last_run || record->tick != last_tick;
    replay->next_step++;
    return true;
}

static bool jump_to(ttp_replay *replay, uint64_t offset)
{
    replay->offset = offset < replay->file.size ? (size_t)offset : replay->file.size;
    return take_chunk(replay);
}

static void resume_at(ttp_replay *replay, int32_t step)
{
    replay->status = TTP_REPLAY_READING;
    replay->next_step = step;
    replay->unread.size = 0;
    replay->picture.has_frame = false;
}

ttp_replay_index ttp_replay_peek_index(ttp_replay *replay)
{
    size_t start = replay->offset;
    replay->has_skipped = true;
    replay->next_step = 1;
    jump_to(replay, trailer_of(replay->file));
    ttp_replay_index index = replay->status == TTP_REPLAY_ENDED ? replay->index : (ttp_replay_index){0};
    resume_at(replay, 0);
    replay->has_skipped = false;
    replay->level = (ttp_level){0}; /* a false trailer may have led to one */
    replay->level_offset = 0;
    replay->offset = start;
    return index;
}

ttp_replay_index ttp_replay_keyframes_met(const ttp_replay *replay)
{
    return (ttp_replay_index){(void *)replay->keyframes.data,
                              (int)(replay->keyframes.size / sizeof(ttp_seek_point))};
}

void ttp_replay_jump(ttp_replay *replay, const ttp_seek_point *keyframe)
{
    resume_at(replay, keyframe->step);
    replay->has_skipped = true;
    if (replay->level_offset == keyframe->level_offset || jump_to(replay, keyframe->level_offset))
        jump_to(replay, keyframe->offset);
}

void ttp_replay_skip_towards(ttp_replay *replay, int32_t level_run, int32_t tick)
{
    ttp_replay_index index = ttp_replay_peek_index(replay);
    const ttp_seek_point *best = NULL;
    for (int i = 0; i < index.count; i++) {
        const ttp_seek_point *point = &index.items[i];
        /* A keyframe with that very tick may lie in a pause after it, unless it opens the level. */
        bool opens_level = i == 0 || point[-1].level_run != point->level_run;
        if (point->level_run < level_run ||
            (point->level_run == level_run && (opens_level || point->tick < tick)))
            best = point;
    }
    if (best)
        ttp_replay_jump(replay, best);
}
