/* A view of the simulation, presented as the protocol's frame and scene. Nothing is copied. */
#ifndef TT_MATCH_VIEWPOINT_H
#define TT_MATCH_VIEWPOINT_H

#include "proto/snapshot/scene.h"
#include "server/games/package.h"
#include "sim/view/view.h"

typedef struct {
    const tt_package *package;
    tt_view *view;
    ttp_frame frame;
    ttp_level level;
    ttp_scene scene;
} tt_viewpoint;

tt_viewpoint *tt_viewpoint_create(const tt_package *package, tt_sim *sim, int viewer);
void tt_viewpoint_update(tt_viewpoint *viewpoint);
void tt_viewpoint_free(tt_viewpoint *viewpoint);

#endif
