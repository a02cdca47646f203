/* What a pilot makes of a scene. Places are measured from the window's corner, so that a ship which is not
 * steered stands still. Velocities are for a second, and come from the sweep before. */
#ifndef TT_BOTS_PILOT_RADAR_H
#define TT_BOTS_PILOT_RADAR_H

#include "proto/snapshot/scene.h"
#include "sim/base/box.h"
#include "sim/base/memory.h"

enum { TT_SECOND_MS = 1000 };

/* An entity or a bullet. */
typedef struct {
    int32_t handle;
    tt_vec at, velocity;
    int32_t radius, health;
    int32_t range; /* of a weapon that it can use on the ship */
    bool hurts;    /* to touch */
    bool is_target, is_pickup, is_wingman;
} tt_blip;

typedef TT_LIST(tt_blip) tt_blips;

/* A zeroed radar has seen nothing. */
typedef struct {
    const ttp_scene *scene;
    int32_t tick;
    int32_t elapsed_ms;  /* since the sweep before */
    tt_vec corner, size; /* of the window, or else of the level */
    tt_vec drift;        /* the window's velocity */

    tt_blip ship;
    const ttp_unit_type *type;
    const ttp_weapon *weapon; /* NULL for none */
    const char *name;
    bool is_idle;
    int32_t shield_ms;

    tt_blips bodies, bullets; /* by handle */
    tt_blips spare;
    TT_LIST(tt_box) buildings; /* those near the ship */
} tt_radar;

/* Returns false, and forgets what it saw, when the seat has no unit on the field. */
bool tt_radar_sweep(tt_radar *radar, const ttp_scene *scene, int32_t seat);
void tt_radar_forget(tt_radar *radar);
void tt_radar_free(tt_radar *radar);

/* Whether a wall or a building keeps the ship from being there, or from going straight there. */
bool tt_radar_is_blocked(const tt_radar *radar, tt_vec place);
bool tt_radar_is_way_blocked(const tt_radar *radar, tt_vec place);

/* The nearest place to it in the window at which the ship can be. */
tt_vec tt_radar_confine(const tt_radar *radar, tt_vec place);

static inline tt_vec tt_advance(tt_vec at, tt_vec velocity, int32_t time_ms)
{
    return tt_add(at, tt_scale(velocity, time_ms, TT_SECOND_MS));
}

#endif
