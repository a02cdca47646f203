/* Where a pilot fires, and where it must be to hit. */
#ifndef TT_BOTS_PILOT_GUNNERY_H
#define TT_BOTS_PILOT_GUNNERY_H

#include "server/bots/pilot/radar.h"

/* A direction to fire in, or zero. It is the present `aim` for as long as that will do. */
tt_vec tt_gunnery_aim(const tt_radar *radar, tt_vec aim);

/* Finds the place from which to attack, at about that percentage of the weapon's range.
 * Returns false when the window has no such place. */
bool tt_gunnery_station(const tt_radar *radar, const tt_blip *target, int32_t range_percent, tt_vec *station);

/* Where to walk when walls hide that place. Unlike it, this does not shift as the ship goes round them. */
tt_vec tt_gunnery_approach(const tt_radar *radar, const tt_blip *target);

/* The direction in which the ship's weapon must fire, a tile long, or zero when it is free. */
tt_vec tt_gunnery_bearing(const tt_radar *radar);

#endif
