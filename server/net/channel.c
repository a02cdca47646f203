#include "server/net/channel.h"

#include "proto/snapshot/plain.h"

#include <stdlib.h>

enum { NO_STEP = -2 };

struct tt_channel {
    const tt_viewpoint *viewpoint;
    tt_encoding encoding;
    ttp_packed state; /* the plain encoding uses only its frame */
    int32_t step;
    ttp_buffer change, keyframe; /* of that step; each is empty until it is made */
};

tt_names tt_encoding_names(void)
{
    static const char *const names[] = {[TT_PLAIN] = "plain", [TT_PACKED] = "packed"};
    return TT_NAMES(names, TT_ENCODING_COUNT);
}

tt_channel *tt_channel_create(const tt_viewpoint *viewpoint, tt_encoding encoding)
{
    tt_channel *channel = tt_allocate(1, sizeof *channel);
    *channel = (tt_channel){viewpoint, encoding, .step = NO_STEP};
    ttp_packed_init(&channel->state, viewpoint->scene.schema);
    return channel;
}

void tt_channel_free(tt_channel *channel)
{
    if (!channel)
        return;
    ttp_packed_free(&channel->state);
    ttp_buffer_free(&channel->change);
    ttp_buffer_free(&channel->keyframe);
    free(channel);
}

static void catch_up(tt_channel *channel, int32_t step)
{
    const ttp_frame *frame = &channel->viewpoint->frame;
    ttp_packed *state = &channel->state;
    bool follows = channel->step == step - 1;
    channel->step = step;
    channel->change.size = channel->keyframe.size = 0;
    if (channel->encoding == TT_PLAIN) {
        if (follows)
            ttp_plain_encode(state->schema, &state->frame, frame, &channel->change);
        ttp_frame_copy(&state->frame, frame, state->schema);
    } else if (follows) {
        ttp_packed_encode(state, frame, &channel->change);
    } else {
        ttp_packed_restart(state, frame);
    }
}

static const ttp_buffer *keyframe_of(tt_channel *channel)
{
    if (channel->keyframe.size > 0)
        return &channel->keyframe;
    if (channel->encoding == TT_PLAIN)
        ttp_plain_encode(channel->state.schema, NULL, &channel->state.frame, &channel->keyframe);
    else
        ttp_packed_keyframe(&channel->state, &channel->keyframe);
    return &channel->keyframe;
}

void tt_channel_send(tt_channel *channel, tt_cursor *cursor, ttp_buffer *out)
{
    const ttp_level *level = &channel->viewpoint->level;
    tt_cursor now = {level->level_run, channel->viewpoint->view->sim->step};
    bool has_started = cursor->level_run > 0;
    if (has_started && cursor->step == now.step)
        return;
    if (channel->step != now.step)
        catch_up(channel, now.step);
    if (cursor->level_run != now.level_run)
        ttp_write(out, &ttp_level_shape, level);

    ttp_bytes snapshot = ttp_buffer_bytes(has_started && cursor->step == now.step - 1 ? &channel->change
                                                                                      : keyframe_of(channel));
    if (channel->encoding == TT_PACKED)
        ttp_write(out, &ttp_bytes_shape, &snapshot);
    else
        ttp_buffer_add(out, snapshot.data, snapshot.size);
    *cursor = now;
}
