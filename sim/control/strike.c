#include "sim/control/strike.h"

#include "sim/chain/bodies.h"
#include "sim/control/aim.h"
#include "sim/control/vision.h"

void tt_harm(tt_entity victim, const tt_team *team, int32_t damage)
{
    if (tt_get(victim, TT_HARM) != TT_DOOM)
        tt_set(victim, TT_HARM, tt_min(tt_add_capped(tt_get(victim, TT_HARM), damage), TT_MOST_HARM));
    if (team && damage > 0 && (tt_entity_type(victim)->score > 0 || victim.level->script))
        tt_set(victim, TT_HARMED_BY, tt_get(victim, TT_HARMED_BY) | tt_team_bit(team->index));
}

void tt_doom(tt_entity victim)
{
    tt_set(victim, TT_SHIELDED_UNTIL, 0);
    tt_set(victim, TT_HARM, TT_DOOM);
}

void tt_mend(tt_entity patient, int32_t health)
{
    tt_set(patient, TT_MEND,
           tt_min(tt_add_capped(tt_get(patient, TT_MEND), health), tt_entity_type(patient)->health));
}

tt_team_set tt_teams_struck(const tt_team *team, const tt_weapon *weapon)
{
    if (weapon->heals)
        return team->rules->allies;
    return weapon->friendly_fire ? ~0 : ~team->rules->allies;
}

static void affect(const tt_strike *strike, tt_entity entity)
{
    if (!tt_can_affect(strike->weapon, entity))
        return;
    int32_t percent = tt_effect_on(strike->weapon, tt_entity_type(entity));
    int32_t amount =
        tt_max((int32_t)tt_divide_rounded((int64_t)strike->damage * percent, 100), strike->damage > 0);
    if (strike->weapon->heals)
        tt_mend(entity, amount);
    else
        tt_harm(entity, strike->team, amount);
}

static void explode(const tt_strike *strike)
{
    tt_level *level = tt_team_level(strike->team);
    int32_t blast = strike->weapon->blast;
    TT_EACH_TEAM_IN (team, level, tt_teams_struck(strike->team, strike->weapon)) {
        TT_EACH_BODY (spot, team, strike->at, blast) {
            tt_entity near = {level, spot->slot};
            if (near.slot == strike->target.slot && strike->weapon->bullet > 0)
                continue;
            if (tt_is_within(tt_entity_point_from(near, strike->at), strike->at, blast))
                affect(strike, near);
        }
    }
    tt_level_announce(level, &(tt_event){.kind = TT_EVENT_BLAST,
                                         .team = strike->team->index,
                                         .seen_by = tt_who_sees(strike->team, strike->at),
                                         .at = strike->at,
                                         .weapon = strike->weapon});
}

/* A shell with a blast hits only what is in that. A bullet also hits the body that stopped it, however wide.
 */
void tt_land(const tt_strike *strike)
{
    const tt_weapon *weapon = strike->weapon;
    if (weapon->blast > 0)
        explode(strike);
    if (tt_entity_exists(strike->target) && (weapon->blast == 0 || weapon->bullet > 0))
        affect(strike, strike->target);
}
