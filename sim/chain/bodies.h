/* Finds the bodies of a team that reach near a point. Wide bodies are indexed apart from the others, so that
 * one does not widen every search. */
#ifndef TT_CHAIN_BODIES_H
#define TT_CHAIN_BODIES_H

#include "sim/chain/entity.h"

/* Once the team's own grid is built, from the same `reaches`. */
void tt_index_bodies(tt_team *team, const int32_t *reaches);

static inline const tt_grid *tt_first_tier(const tt_team *team)
{
    return team->tiers.count > 0 ? team->tiers.items : &team->grid;
}

/* Visits once each, as the last vision left them, at least the bodies of which a part is within `distance`.
 */
#define TT_EACH_BODY(spot, team, centre, distance)                                                           \
    for (const tt_grid *tier = tt_first_tier(team), *tiers_end = tier + tt_max((team)->tiers.count, 1);      \
         tier < tiers_end; tier++)                                                                           \
        TT_EACH_SPOT (spot, tier, centre, (distance) + tier->widest)

#endif
