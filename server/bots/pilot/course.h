/* Dodging. A pilot tries out moves in the eight directions of a keyboard, against all that could hurt it. */
#ifndef TT_BOTS_PILOT_COURSE_H
#define TT_BOTS_PILOT_COURSE_H

#include "server/bots/pilot/radar.h"

typedef struct {
    tt_vec goal;
    tt_vec heading;    /* the present one, which is kept unless another is clearly better */
    int32_t margin;    /* how wide a berth to give */
    int32_t stride_ms; /* the time until the next choice */
} tt_course_wish;

/* A direction to steer in, or zero. */
tt_vec tt_course_choose(const tt_radar *radar, const tt_course_wish *wish);

/* Whether the ship can go on as it does. */
bool tt_course_is_safe(const tt_radar *radar, int32_t margin);

#endif
