/* A shot that arrives. Its damage waits in TT_HARM, so that all of a tick's damage lands at once. */
#ifndef TT_CONTROL_STRIKE_H
#define TT_CONTROL_STRIKE_H

#include "sim/chain/entity.h"

typedef struct {
    const tt_team *team;
    const tt_weapon *weapon;
    int32_t damage;
    tt_entity target; /* it may be gone */
    tt_vec at;
} tt_strike;

void tt_land(const tt_strike *strike);

/* The teams that a blast or a bullet does not spare. */
tt_team_set tt_teams_struck(const tt_team *team, const tt_weapon *weapon);

enum { TT_MOST_HARM = 1000000000, TT_DOOM /* harm that no shield or script lessens */ };

/* `team` may be NULL. */
void tt_harm(tt_entity victim, const tt_team *team, int32_t damage);
void tt_doom(tt_entity victim);

/* Whether a shield keeps this tick's harm from it. */
static inline bool tt_is_spared(tt_entity victim)
{
    return tt_get(victim, TT_SHIELDED_UNTIL) > victim.level->tick && tt_get(victim, TT_HARM) != TT_DOOM;
}

void tt_mend(tt_entity patient, int32_t health);

#endif
