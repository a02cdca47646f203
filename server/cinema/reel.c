#include "server/cinema/reel.h"

#include "sim/base/fixed.h"

#include <stdlib.h>

enum { NOWHERE = -1 };

static bool is_in_order(ttp_replay_index index)
{
    for (int i = 1; i < index.count; i++)
        if (index.items[i].step <= index.items[i - 1].step)
            return false;
    return index.count > 0 && index.items[0].step == 0;
}

static void keep_keyframes(tt_reel *reel, ttp_replay_index index)
{
    if (!is_in_order(index))
        return;
    for (int i = 0; i < index.count; i++)
        TT_APPEND(reel->keyframes, index.items[i]);
}

static bool read_step(tt_reel *reel)
{
    bool is_read = ttp_replay_next(&reel->replay);
    reel->step = is_read ? reel->replay.record.step : NOWHERE;
    if (is_read)
        reel->most_entities = tt_max(reel->most_entities, ttp_scene_count(&reel->replay.scene, TTP_ENTITIES));
    return is_read;
}

bool tt_reel_open(tt_reel *reel, ttp_bytes file)
{
    ttp_replay *replay = &reel->replay;
    *reel = (tt_reel){.last_step = NOWHERE, .step = NOWHERE};
    if (!ttp_replay_open(replay, file))
        return false;
    ttp_replay_index index = ttp_replay_peek_index(replay);
    if (!read_step(reel))
        return false;
    reel->last_step = 0;
    keep_keyframes(reel, index);
    if (reel->keyframes.count > 1)
        ttp_replay_jump(replay, &index.items[index.count - 1]);
    return true;
}

void tt_reel_close(tt_reel *reel)
{
    ttp_replay_close(&reel->replay);
    free(reel->keyframes.items);
}

tt_progress tt_reel_survey(tt_reel *reel)
{
    const ttp_replay *replay = &reel->replay;
    if (read_step(reel)) {
        reel->last_step = reel->step;
        return TT_UNDER_WAY;
    }
    if (reel->keyframes.count == 0)
        keep_keyframes(reel, ttp_replay_keyframes_met(replay));
    reel->has_result = replay->status == TTP_REPLAY_ENDED;
    return replay->status == TTP_REPLAY_DAMAGED || reel->keyframes.count == 0 ? TT_FAILED : TT_DONE;
}

const ttp_seek_point *tt_reel_keyframe_for(const tt_reel *reel, int32_t step)
{
    int low = 0;
    for (int end = reel->keyframes.count; end - low > 1;) {
        int middle = low + (end - low) / 2;
        *(reel->keyframes.items[middle].step <= step ? &low : &end) = middle;
    }
    return &reel->keyframes.items[low];
}

tt_progress tt_reel_wind(tt_reel *reel, int32_t step)
{
    if (reel->step == step)
        return TT_DONE;
    const ttp_seek_point *keyframe = tt_reel_keyframe_for(reel, step);
    if (reel->step == NOWHERE || reel->step > step || reel->step < keyframe->step - 1)
        ttp_replay_jump(&reel->replay, keyframe);
    return read_step(reel) ? TT_UNDER_WAY : TT_FAILED;
}

const char *tt_reel_fault(const tt_reel *reel)
{
    if (reel->replay.status == TTP_REPLAY_DAMAGED)
        return reel->replay.error;
    return reel->last_step == NOWHERE ? "it is incomplete, and ends before its first step"
                                      : "its index does not match the file";
}
