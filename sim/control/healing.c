/* Lands the tick's healing on those who outlived its damage, and regenerates once a second. */
#include "sim/control/aim.h"
#include "sim/control/controllers.h"

/* Returns how much it gained. */
static int32_t restore(tt_entity entity, int32_t health)
{
    int32_t gain = tt_min(health, tt_entity_type(entity)->health - tt_get(entity, TT_HEALTH));
    tt_set(entity, TT_HEALTH, tt_get(entity, TT_HEALTH) + gain);
    return gain;
}

static void recover(tt_entity patient)
{
    int32_t gain = restore(patient, tt_get(patient, TT_MEND));
    tt_set(patient, TT_MEND, 0);
    if (gain > 0)
        tt_entity_announce(patient, TT_EVENT_HEAL, gain);
}

/* Fractions add up over the level's seconds, so no entity has to remember one. */
static void regenerate(tt_entity entity, int64_t second)
{
    int64_t rate = tt_entity_type(entity)->regeneration;
    if (tt_entity_is_finished(entity))
        restore(entity, (int32_t)(rate * second / TT_MILLI - rate * (second - 1) / TT_MILLI));
}

static void discharge_patient(tt_entity healer)
{
    tt_entity patient = tt_entity_target(healer);
    if (tt_entity_exists(patient) && !tt_entity_is_hurt(patient))
        tt_set(healer, TT_TARGET, 0);
}

void tt_control_healing(tt_level *level)
{
    int32_t tick_rate = level->game->tick_rate;
    TT_EACH_HAVING (patient, level, TT_MEND)
        recover(patient);
    TT_EACH_TEAM_IN (team, level, level->tick % tick_rate == 0 ? ~0 : 0)
        TT_EACH_WITH (entity, team, TT_REGENERATES)
            regenerate(entity, level->tick / tick_rate);
    TT_EACH_TEAM (team, level)
        TT_EACH_WITH (healer, team, TT_HEALS)
            discharge_patient(healer);
}
