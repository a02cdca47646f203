/* What a game's own rules can do to a level, from Lua or from a controller in C. Each is safe at any point of
 * a tick after the roster. */
#ifndef TT_CONTROL_DEEDS_H
#define TT_CONTROL_DEEDS_H

#include "sim/chain/entity.h"

/* At the nearest place with room. It takes orders at once, and acts from the next tick. It does not exist
 * when its team is out or full, or there is no room. */
tt_entity tt_summon(tt_team *team, int32_t type, tt_vec near);

/* Makes it the unit that a seat steers. */
void tt_hand_to_seat(tt_entity unit, int32_t seat);

/* These need a living entity, and the last two one that is no building. */
void tt_slay(tt_entity entity);
void tt_dismiss(tt_entity entity);
void tt_set_health(tt_entity entity, int32_t health);
bool tt_relocate(tt_entity unit, tt_vec near);
bool tt_shove(tt_entity unit, tt_vec step); /* false when it met a wall */

/* Whether the team stays in the game while it has no vital unit. */
void tt_set_endurance(tt_team *team, bool endures);

/* These two take effect when victory is next checked. Winners add up, and opponents who both win draw. */
void tt_decree(tt_level *level, tt_outcome outcome, tt_team_set winners);
void tt_defeat(tt_team *team);

#endif
