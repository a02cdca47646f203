#include "server/match/recorder.h"

#include "server/match/translate.h"

#include <stdlib.h>

/* A chunk holds at most a second of play. */
enum { FULL_CHUNK_BYTES = 4 << 20 };

enum {
    KEYFRAME_PERIOD_S = 10,
    LONGEST_PERIOD_S = 30,
    SMALL_KEYFRAME_BYTES = 512,
    LONG_SEEK_BYTES = 64 << 10
};

struct tt_recorder {
    tt_chunk_sink sink;
    const tt_viewpoint *picture;
    ttp_packed packed;
    ttp_buffer frame;
    ttp_chunk chunk;
    int32_t level_run;
    size_t keyframe_bytes, bytes_since_keyframe; /* of pictures */
    TT_LIST(ttp_command) commands;
    tt_arena ids;
};

static void hand_over(tt_recorder *recorder, ttp_chunk_kind kind)
{
    ttp_chunk *chunk = &recorder->chunk;
    chunk->kind = kind;
    if (chunk->content.size > 0)
        recorder->sink.take(recorder->sink.context, chunk);
    chunk->content.size = 0;
    chunk->starts_with_keyframe = false;
}

void tt_recorder_flush(tt_recorder *recorder)
{
    hand_over(recorder, TTP_CHUNK_STEPS);
}

static void add_chunk(tt_recorder *recorder, ttp_chunk_kind kind, const ttp_shape *shape, const void *value)
{
    tt_recorder_flush(recorder);
    ttp_write(&recorder->chunk.content, shape, value);
    hand_over(recorder, kind);
}

tt_recorder *tt_recorder_create(tt_chunk_sink sink, const ttp_replay_header *header,
                                const tt_viewpoint *picture)
{
    tt_recorder *recorder = tt_allocate(1, sizeof *recorder);
    recorder->sink = sink;
    recorder->picture = picture;
    ttp_packed_init(&recorder->packed, picture->scene.schema);
    add_chunk(recorder, TTP_CHUNK_HEADER, &ttp_replay_header_shape, header);
    tt_recorder_add_step(recorder, NULL, 0);
    return recorder;
}

void tt_recorder_free(tt_recorder *recorder)
{
    ttp_packed_free(&recorder->packed);
    ttp_buffer_free(&recorder->frame);
    ttp_buffer_free(&recorder->chunk.content);
    free(recorder->commands.items);
    tt_arena_free(&recorder->ids);
    free(recorder);
}

/* A keyframe costs bytes and shortens seeks. One that would cost much and save little is left out. */
static bool is_keyframe_due(const tt_recorder *recorder, int32_t step, int32_t tick_rate)
{
    bool is_worthwhile =
        recorder->keyframe_bytes <= SMALL_KEYFRAME_BYTES || recorder->bytes_since_keyframe >= LONG_SEEK_BYTES;
    return step % ((is_worthwhile ? KEYFRAME_PERIOD_S : LONGEST_PERIOD_S) * tick_rate) == 0;
}

static void draw_keyframe(tt_recorder *recorder, const ttp_step_record *record)
{
    recorder->frame.size = 0;
    ttp_packed_keyframe(&recorder->packed, &recorder->frame);
    recorder->keyframe_bytes = recorder->frame.size;
    recorder->bytes_since_keyframe = 0;
    recorder->chunk.starts_with_keyframe = true;
    recorder->chunk.start = (ttp_seek_point){record->step, record->level_run, .tick = record->tick};
}

static void draw_picture(tt_recorder *recorder, const ttp_step_record *record, int32_t tick_rate)
{
    bool is_new_level = recorder->level_run != record->level_run;
    recorder->level_run = record->level_run;
    if (is_new_level)
        add_chunk(recorder, TTP_CHUNK_LEVEL, &ttp_level_shape, &recorder->picture->level);

    recorder->frame.size = 0;
    ttp_packed_encode(&recorder->packed, &recorder->picture->frame, &recorder->frame);
    recorder->bytes_since_keyframe += recorder->frame.size;
    if (is_new_level || is_keyframe_due(recorder, record->step, tick_rate))
        draw_keyframe(recorder, record);
}

void tt_recorder_add_step(tt_recorder *recorder, const tt_command *commands, int command_count)
{
    const tt_sim *sim = recorder->picture->view->sim;
    ttp_step_record record = {sim->step, sim->level.run, sim->level.tick, .hash = tt_sim_hash(sim)};
    draw_picture(recorder, &record, sim->game->tick_rate);
    record.picture = ttp_buffer_bytes(&recorder->frame);

    recorder->commands.count = 0;
    for (int i = 0; i < command_count; i++)
        if (tt_was_heard(&commands[i]))
            TT_APPEND(recorder->commands, tt_command_record(sim->game, &commands[i], &recorder->ids));
    record.commands.items = recorder->commands.items;
    record.commands.count = recorder->commands.count;
    ttp_write(&recorder->chunk.content, &ttp_step_record_shape, &record);
    tt_arena_clear(&recorder->ids);

    if ((sim->step + 1) % sim->game->tick_rate == 0 || recorder->chunk.content.size > FULL_CHUNK_BYTES)
        tt_recorder_flush(recorder);
}

void tt_recorder_finish(tt_recorder *recorder, const ttp_result *result)
{
    add_chunk(recorder, TTP_CHUNK_RESULT, &ttp_result_shape, result);
}
