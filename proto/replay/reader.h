/* Reads a replay step by step, and decodes its picture on the way. It trusts nothing in the file. */
#ifndef TTP_REPLAY_READER_H
#define TTP_REPLAY_READER_H

#include "proto/message/result.h"
#include "proto/replay/chunk.h"
#include "proto/replay/records.h"
#include "proto/snapshot/packed.h"
#include "proto/snapshot/scene.h"

typedef enum {
    TTP_REPLAY_READING,
    TTP_REPLAY_ENDED, /* `result` is there */
    TTP_REPLAY_CUT,
    TTP_REPLAY_DAMAGED, /* `error` says how */
} ttp_replay_status;

typedef struct {
    ttp_replay_status status;
    char error[256];
    ttp_replay_header header;
    ttp_step_record record; /* the present step, until the next is read */
    ttp_scene scene;        /* its picture */
    bool is_new_tick; /* whether it is the first step with its tick, and not one in which play stands still */
    ttp_result result;

    ttp_bytes file;
    size_t offset, chunk_offset, level_offset;
    ZSTD_DCtx *zstd;
    ttp_buffer header_content, content;
    ttp_bytes unread; /* of `content` */
    msgpack_zone *lasting, *per_level, *per_step;
    ttp_level level;
    ttp_packed picture;
    ttp_replay_index index;
    ttp_buffer keyframes; /* the seek points met so far */
    bool has_skipped;
    int64_t next_step;
} ttp_replay;

/* Reads the header, and returns whether there is one. Close the replay either way. It borrows the bytes,
 * and must stay at its address. */
bool ttp_replay_open(ttp_replay *replay, ttp_bytes file);
void ttp_replay_close(ttp_replay *replay);

/* Moves to the next step. When there is none, `status` says why. */
bool ttp_replay_next(ttp_replay *replay);

/* Right after opening: the index as the file's end gives it, unchecked. It is empty if there is none. */
ttp_replay_index ttp_replay_peek_index(ttp_replay *replay);

/* The index of what has been read, in a replay that has never jumped. */
ttp_replay_index ttp_replay_keyframes_met(const ttp_replay *replay);

/* Makes that keyframe the next step, also after the end. If it is not there, reading on fails. */
void ttp_replay_jump(ttp_replay *replay, const ttp_seek_point *keyframe);

/* Right after opening: skips to the last keyframe that leads to a tick, so that it is the next step.
 * A file with no index stays at its start. */
void ttp_replay_skip_towards(ttp_replay *replay, int32_t level_run, int32_t tick);

#endif
