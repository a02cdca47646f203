/* Fires the weapons of seats' units as their seats command. */
#include "sim/control/aim.h"
#include "sim/control/controllers.h"
#include "sim/control/weapons.h"

static const tt_weapon *weapon_of(tt_entity unit, struct tt_avatar *avatar)
{
    if (avatar->weapon_ends_at > 0 && avatar->weapon_ends_at < unit.level->tick)
        *avatar = (struct tt_avatar){avatar->id, .lives = avatar->lives};
    return avatar->weapon ? avatar->weapon : tt_entity_type(unit)->weapon;
}

static void pull_trigger(tt_entity unit, const tt_weapon *weapon, tt_vec aim)
{
    tt_vec from = tt_entity_position(unit);
    if (weapon->bullet > 0) {
        tt_fire(unit, weapon, tt_no_entity(unit.level), tt_add(from, aim));
        return;
    }
    tt_entity target = tt_best_target(unit, weapon, weapon->range);
    if (tt_entity_exists(target))
        tt_fire(unit, weapon, target, tt_entity_point_from(target, from));
}

void tt_control_triggers(tt_level *level)
{
    TT_EACH_HAVING (unit, level, TT_SEAT) {
        tt_player *player = tt_entity_player(unit);
        const tt_weapon *weapon = weapon_of(unit, &player->avatar);
        if (tt_get(unit, TT_ORDER) == TT_ORDER_IDLE)
            tt_set(unit, TT_TARGET, 0);
        if (weapon && !tt_is_zero(player->aim) && tt_get(unit, TT_LOADED_AT) <= level->tick)
            pull_trigger(unit, weapon, player->aim);
    }
}
