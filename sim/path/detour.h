/* Finds the way round nearby walls, square by square, within a window of 62x62. */
#ifndef TT_PATH_DETOUR_H
#define TT_PATH_DETOUR_H

#include "sim/chain/ground.h"
#include "sim/path/heap.h"

typedef struct {
    const tt_ground *ground;
    tt_vec from, to;
    int32_t radius;
} tt_detour;

/* Gives the furthest point of a short way that the body can walk straight to.
 * Returns false when the window holds no way. */
bool tt_detour_first_corner(const tt_detour *detour, tt_heap *open, int32_t *work_left, tt_vec *corner);

#endif
