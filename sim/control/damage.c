/* Lands the tick's damage on everyone at once. */
#include "sim/chain/sieve.h"
#include "sim/control/controllers.h"
#include "sim/control/lifecycle.h"
#include "sim/control/strike.h"

/* The dead remember who harmed them. */
static void suffer(tt_entity entity)
{
    int32_t harm = tt_min(tt_get(entity, TT_HARM), tt_get(entity, TT_HEALTH));
    bool is_spared = tt_is_spared(entity);
    tt_set(entity, TT_HARM, 0);
    if (!tt_entity_is_alive(entity))
        return;
    if (!is_spared) {
        tt_entity_announce(entity, TT_EVENT_HIT, harm);
        tt_set(entity, TT_HEALTH, tt_get(entity, TT_HEALTH) - harm);
    }
    if (tt_entity_is_alive(entity))
        tt_set(entity, TT_HARMED_BY, 0);
    else
        tt_kill(entity);
}

void tt_control_damage(tt_level *level)
{
    tt_slot_run all = {0, level->entities.count};
    TT_EACH_MARKED (entity, level, all, level->entities.columns[TT_HARM], TT_ANY_BIT)
        suffer(entity);
}
