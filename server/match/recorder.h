/* Gathers a match's steps into the chunks of its replay. */
#ifndef TT_MATCH_RECORDER_H
#define TT_MATCH_RECORDER_H

#include "proto/message/result.h"
#include "proto/replay/writer.h"
#include "proto/snapshot/packed.h"
#include "server/match/viewpoint.h"

/* Takes each chunk in turn. It may keep the chunk's content, and then zeroes that buffer. */
typedef struct {
    void (*take)(void *context, ttp_chunk *chunk);
    void *context;
} tt_chunk_sink;

typedef struct tt_recorder tt_recorder;

/* Records the header and step 0. */
tt_recorder *tt_recorder_create(tt_chunk_sink sink, const ttp_replay_header *header,
                                const tt_viewpoint *picture);

/* Records the step just made, with those of its commands that were heard. */
void tt_recorder_add_step(tt_recorder *recorder, const tt_command *commands, int command_count);

/* Hands over the steps that it has gathered. */
void tt_recorder_flush(tt_recorder *recorder);

void tt_recorder_finish(tt_recorder *recorder, const ttp_result *result);
void tt_recorder_free(tt_recorder *recorder);

#endif
