/* A replay that winds to any step. A call reads one step at most, so its caller can share out the time. */
#ifndef TT_CINEMA_REEL_H
#define TT_CINEMA_REEL_H

#include "proto/replay/reader.h"
#include "sim/base/memory.h"

typedef enum { TT_UNDER_WAY, TT_DONE, TT_FAILED } tt_progress;

typedef struct {
    ttp_replay replay;

    /* Once it has been surveyed. */
    TT_LIST(ttp_seek_point) keyframes; /* the first is step 0 */
    int32_t last_step;
    bool has_result;

    int most_entities; /* in the steps read so far */
    int32_t step;      /* that the replay's scene shows, or -1 */
} tt_reel;

/* Close it either way. It borrows the bytes, and must stay at its address. */
bool tt_reel_open(tt_reel *reel, ttp_bytes file);
void tt_reel_close(tt_reel *reel);

/* Finds the keyframes and the end: by the index, or in a file without one, by reading it all. */
tt_progress tt_reel_survey(tt_reel *reel);

/* These take a step from 0 to the last. */
tt_progress tt_reel_wind(tt_reel *reel, int32_t step);
const ttp_seek_point *tt_reel_keyframe_for(const tt_reel *reel, int32_t step);

/* After a failure. */
const char *tt_reel_fault(const tt_reel *reel);

#endif
