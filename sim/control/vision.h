#ifndef TT_CONTROL_VISION_H
#define TT_CONTROL_VISION_H

#include "sim/chain/level.h"

/* The teams that see something of `owner`'s at a point. It holds from the tick's vision onwards. */
tt_team_set tt_who_sees(const tt_team *owner, tt_vec point);

/* Whether the team or an ally sees any part of a plot, or has a unit that touches it. */
bool tt_sees_plot(const tt_team *team, tt_plot plot);

/* Whether one of the team's own units that walk touches a plot. */
bool tt_bumps_into_plot(const tt_team *team, tt_plot plot);

#endif
