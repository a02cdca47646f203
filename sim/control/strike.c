#include "sim/control/strike.h"

#include "sim/control/vision.h"

static void harm(tt_entity victim, int32_t damage)
{
    /* No more than its health, so the sum cannot overflow. */
    tt_set(victim, TT_HARM, tt_min(tt_get(victim, TT_HARM) + damage, tt_get(victim, TT_HEALTH)));
}

static void explode(const tt_strike *strike)
{
    tt_level *level = tt_team_level(strike->team);
    TT_EACH_TEAM (team, level) {
        if (tt_team_is_ally(strike->team, team))
            continue;
        TT_EACH_SPOT (spot, &team->grid, strike->at, strike->weapon->blast)
            if (tt_is_within(spot->at, strike->at, strike->weapon->blast))
                harm((tt_entity){level, spot->slot}, strike->damage);
    }
    tt_level_announce(level, &(tt_event){.kind = TT_EVENT_BLAST,
                                         .team = strike->team->index,
                                         .seen_by = tt_who_sees(strike->team, strike->at),
                                         .at = strike->at,
                                         .weapon = strike->weapon});
}

void tt_land(const tt_strike *strike)
{
    if (strike->weapon->blast > 0)
        explode(strike);
    else if (tt_entity_exists(strike->target))
        harm(strike->target, strike->damage);
}
