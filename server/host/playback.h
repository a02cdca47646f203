/* A running match's picture, read back from its replay some time later. Nothing is kept in memory for it
 * until somebody watches. */
#ifndef TT_HOST_PLAYBACK_H
#define TT_HOST_PLAYBACK_H

#include "server/games/package.h"
#include "server/host/viewer.h"
#include "server/store/archive.h"

/* How far a playback may go. */
typedef struct {
    int32_t step;
    int32_t level_run, tick; /* of that run; earlier runs hold no secrets */
} tt_horizon;

typedef struct {
    tt_feed feed;
    bool is_reading; /* it must not be freed until `when_read` has come */

    ttp_scene scene;
    ttp_packed picture;
    ttp_level level;
    msgpack_zone *per_level, *per_record;
    tt_excerpt excerpt;
    size_t taken; /* of the excerpt's records */
    bool is_starved;
} tt_playback;

/* It starts at a keyframe at or before that step. */
tt_playback *tt_playback_create(const tt_package *package, int32_t step);
void tt_playback_free(tt_playback *playback);

/* Moves on one step, if it has that at hand and may. */
bool tt_playback_advance(tt_playback *playback, tt_horizon horizon);

/* Asks for more of the replay, if it has used up what it had. Returns whether it did. */
bool tt_playback_refill(tt_playback *playback, tt_archive *archive, tt_letter when_read);

static inline bool tt_playback_has_ended(const tt_playback *playback)
{
    return !playback->is_reading && playback->excerpt.is_at_end && playback->is_starved;
}

#endif
