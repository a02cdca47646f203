/* Places between snapshots, a little in the past. proto/clients/js/src/smoothing.js does the same. */
#ifndef TTP_CLIENT_SMOOTHING_H
#define TTP_CLIENT_SMOOTHING_H

#include "proto/snapshot/scene.h"

/* In 1/scale tile. */
typedef struct {
    double x, y;
} ttp_place;

/* A zeroed one has seen no scene. */
typedef struct {
    ttp_rows trails[TTP_SCENE_PARTS], spare; /* for each row: its handle, and its last places */
    int32_t step, level_run;
    double lag; /* the steps by which the moment that is drawn is behind the latest scene */
    double last_ms;
    double surplus;              /* the steps beyond one that a burst of scenes is expected to hold */
    int places;                  /* in each trail */
    int arrived, arrived_before; /* steps since the last frame, and in the last frame that had any */
    bool was_idle;               /* the last frame had none */
    bool is_running;
} ttp_smoother;

/* Leaves it zeroed. */
void ttp_smoother_free(ttp_smoother *smoother);

/* Call it with each scene. One that is not the next step of the same level run makes all places jump. */
void ttp_smoother_follow(ttp_smoother *smoother, const ttp_scene *scene);

/* Moves on the moment that is drawn. That runs by this clock, and not by the arrival of scenes. */
void ttp_smoother_advance(ttp_smoother *smoother, double now_ms, double steps_per_s);

/* Of a row of the latest scene's TTP_ENTITIES or TTP_PROJECTILES. For TTP_PROGRESS, that of the window. */
ttp_place ttp_smoother_place(const ttp_smoother *smoother, ttp_scene_part part, int index);

#endif
