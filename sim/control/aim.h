/* What a weapon can be used on. */
#ifndef TT_CONTROL_AIM_H
#define TT_CONTROL_AIM_H

#include "sim/chain/entity.h"

/* The share of its damage or healing that a weapon does to that type, in percent. */
static inline int32_t tt_effect_on(const tt_weapon *weapon, const tt_unit_type *type)
{
    if (!(type->body == TT_IN_AIR ? weapon->hits_air : weapon->hits_ground))
        return 0;
    return weapon->against ? weapon->against[type->armour] : 100;
}

/* Whatever their teams, and however far off it is. */
bool tt_can_affect(const tt_weapon *weapon, tt_entity other);

/* Whether distance between centres is all that matters, as it is in most large battles. */
static inline bool tt_is_plain_fight(const tt_level *level, const tt_weapon *weapon)
{
    return weapon->is_plain && level->building_count == 0;
}

static inline bool tt_has_in_range(tt_entity armed, tt_entity other)
{
    const tt_weapon *weapon = tt_entity_type(armed)->weapon;
    tt_vec from = tt_entity_position(armed);
    if (tt_is_plain_fight(armed.level, weapon))
        return tt_entity_is_within(other, from, weapon->range);
    int64_t distance = tt_distance_squared(from, tt_entity_point_from(other, from));
    return distance <= tt_square(weapon->range) && distance >= tt_square(weapon->min_range);
}

/* Marks those that plainly have their target in range. Some others may too. */
int32_t *tt_mark_sure_shots(tt_level *level);

static inline bool tt_is_harmless(tt_entity entity)
{
    const tt_unit_type *type = tt_entity_type(entity);
    return type->body == TT_BUILDING && !(type->weapon && tt_entity_is_finished(entity));
}

/* The nearest in sight and within reach, with harmless buildings last. It holds from the tick's vision on. */
tt_entity tt_best_target(tt_entity unit, const tt_weapon *weapon, int32_t reach);

#endif
