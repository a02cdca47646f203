/* The zone that the level asks a pilot to reach or to hold. */
#ifndef TT_BOTS_PILOT_MISSION_H
#define TT_BOTS_PILOT_MISSION_H

#include "server/bots/pilot/radar.h"
#include "sim/base/random.h"

/* A zeroed mission is none. Its places are the level's, not the window's. */
typedef struct {
    const ttp_objective *objective; /* NULL for none */
    tt_vec spot;                    /* open ground in the zone */
    TT_LIST(tt_vec) outline;
} tt_mission;

/* Takes up the first such objective that is still open. Returns whether its spot is in the window. */
bool tt_mission_update(tt_mission *mission, const tt_radar *radar, tt_random *random);

/* Whether a place in the window is in the zone. */
bool tt_mission_covers(const tt_mission *mission, const tt_radar *radar, tt_vec place);

#endif
