#include "server/net/channel.h"

#include "proto/snapshot/plain.h"
#include "sim/base/memory.h"

#include <stdlib.h>

enum { NO_STEP = -2 };

/* In each framing. One is empty until it is made. */
typedef struct {
    ttp_buffer as[TT_FRAMING_COUNT];
} message;

struct tt_channel {
    const ttp_scene *scene;
    tt_encoding encoding;
    ttp_packed state; /* the plain encoding uses only its frame */
    ttp_buffer bits;
    int32_t step;
    message change, keyframe; /* of that step */
};

tt_names tt_encoding_names(void)
{
    static const char *const names[] = {[TT_PLAIN] = "plain", [TT_PACKED] = "packed"};
    return TT_NAMES(names, TT_ENCODING_COUNT);
}

tt_channel *tt_channel_create(const ttp_scene *scene, tt_encoding encoding)
{
    tt_channel *channel = tt_allocate(1, sizeof *channel);
    *channel = (tt_channel){scene, encoding, .step = NO_STEP};
    ttp_packed_init(&channel->state, scene->schema);
    return channel;
}

static void free_message(message *unneeded)
{
    for (tt_framing framing = 0; framing < TT_FRAMING_COUNT; framing++)
        ttp_buffer_free(&unneeded->as[framing]);
}

void tt_channel_free(tt_channel *channel)
{
    if (!channel)
        return;
    ttp_packed_free(&channel->state);
    ttp_buffer_free(&channel->bits);
    free_message(&channel->change);
    free_message(&channel->keyframe);
    free(channel);
}

static void wrap_bits(tt_channel *channel, message *snapshot)
{
    ttp_bytes bits = ttp_buffer_bytes(&channel->bits);
    ttp_write(&snapshot->as[TT_BARE], &ttp_bytes_shape, &bits);
    ttp_buffer_recycle(&channel->bits);
}

static void catch_up(tt_channel *channel, int32_t step)
{
    const ttp_frame *frame = channel->scene->frame;
    ttp_packed *state = &channel->state;
    bool follows = channel->step == step - 1;
    channel->step = step;
    for (tt_framing framing = 0; framing < TT_FRAMING_COUNT; framing++)
        channel->change.as[framing].size = 0;
    if (channel->keyframe.as[TT_BARE].size > 0)
        free_message(&channel->keyframe);
    if (channel->encoding == TT_PLAIN) {
        if (follows)
            ttp_plain_encode(state->schema, &state->frame, frame, &channel->change.as[TT_BARE]);
        ttp_frame_copy(&state->frame, frame, state->schema);
    } else if (follows) {
        ttp_packed_encode(state, frame, &channel->bits);
        wrap_bits(channel, &channel->change);
    } else {
        ttp_packed_restart(state, frame);
    }
}

static message *keyframe_of(tt_channel *channel)
{
    message *keyframe = &channel->keyframe;
    if (keyframe->as[TT_BARE].size > 0)
        return keyframe;
    if (channel->encoding == TT_PLAIN) {
        ttp_plain_encode(channel->state.schema, NULL, &channel->state.frame, &keyframe->as[TT_BARE]);
    } else {
        ttp_packed_keyframe(&channel->state, &channel->bits);
        wrap_bits(channel, keyframe);
    }
    return keyframe;
}

static void add(message *made, tt_framing framing, ttp_buffer *out)
{
    if (made->as[framing].size == 0)
        tt_add_message(&made->as[framing], framing, ttp_buffer_bytes(&made->as[TT_BARE]));
    ttp_buffer_add(out, made->as[framing].data, made->as[framing].size);
}

static void add_level(const ttp_level *level, tt_framing framing, ttp_buffer *out)
{
    message made = {0};
    ttp_write(&made.as[TT_BARE], &ttp_level_shape, level);
    add(&made, framing, out);
    free_message(&made);
}

void tt_channel_send(tt_channel *channel, tt_cursor *cursor, ttp_buffer *out)
{
    const ttp_level *level = channel->scene->level;
    tt_cursor now = {cursor->framing, level->level_run, ttp_scene_step(channel->scene)};
    bool has_started = cursor->level_run > 0;
    if (has_started && cursor->step == now.step)
        return;
    if (channel->step != now.step)
        catch_up(channel, now.step);
    if (cursor->level_run != now.level_run)
        add_level(level, now.framing, out);
    add(has_started && cursor->step == now.step - 1 ? &channel->change : keyframe_of(channel), now.framing,
        out);
    *cursor = now;
}
