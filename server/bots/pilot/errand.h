/* Where a pilot wants to be: at a pickup, lined up on a target, in a zone, or out looking. */
#ifndef TT_BOTS_PILOT_ERRAND_H
#define TT_BOTS_PILOT_ERRAND_H

#include "server/bots/pilot/mission.h"

enum { TT_SHUNNED_QUARRIES = 16 };

typedef struct {
    int32_t range_percent;  /* the part of its weapon's range from which it attacks */
    int32_t greed_tiles;    /* how much further it goes for a pickup than for a target */
    int32_t margin_percent; /* of a tile: the berth that it gives to what hurts */
} tt_temper;

typedef struct {
    const tt_temper *temper;
    tt_random random;
    tt_mission mission;

    struct tt_pursuit {
        int32_t quarry, quarry_health; /* a handle, or 0 */
        bool is_behind_walls;
        int32_t fruitless_ms;
        struct {
            int32_t handle, until_tick;
        } shunned[TT_SHUNNED_QUARRIES];
        int next_shunned;
        tt_vec lookout; /* under fog, where in the level it looks next */
    } pursuit;
} tt_errands;

/* For a new level run. */
void tt_errands_forget(tt_errands *errands);
void tt_errands_free(tt_errands *errands);

typedef struct {
    tt_vec place;
    bool is_blocked; /* there is no straight way there */
    tt_vec approach; /* where to walk if so */
} tt_goal;

tt_goal tt_errands_goal(tt_errands *errands, const tt_radar *radar);

#endif
