/* Fires each loaded weapon whose target is in range. */
#include "sim/control/weapons.h"

#include "sim/chain/sieve.h"
#include "sim/control/aim.h"
#include "sim/control/controllers.h"
#include "sim/control/strike.h"

enum { MAX_IN_FLIGHT = 100000 }; /* for each team; at that, its weapons wait */

static int32_t roll_damage(tt_team *team, const tt_weapon *weapon)
{
    if (weapon->spread == 0)
        return weapon->damage;
    return tt_max(0,
                  weapon->damage - weapon->spread + tt_random_below(&team->random, 2 * weapon->spread + 1));
}

static void launch(tt_entity shooter, const tt_strike *strike)
{
    tt_vec from = tt_entity_position(shooter), way = tt_subtract(strike->at, from);
    int32_t speed = strike->weapon->speed;
    int32_t flight = tt_max(1, (tt_length(way) * TT_FINE + speed - 1) / speed);

    tt_entity_team(shooter)->in_flight++;
    tt_table *shells = &shooter.level->projectiles;
    int32_t slot = tt_table_append(shells);
    shells->columns[TT_TEAM][slot] = strike->team->index;
    shells->columns[TT_SEEN_BY][slot] = tt_get(shooter, TT_SEEN_BY);
    shells->columns[TT_SHELL_FLIGHT][slot] = flight;
    shells->columns[TT_SHELL_WEAPON][slot] = tt_weapon_number(shooter.level->game, strike->weapon);
    shells->columns[TT_SHELL_DAMAGE][slot] = strike->damage;
    shells->columns[TT_SHELL_TARGET][slot] = tt_entity_link(strike->target);
    tt_table_set_vec(shells, TT_X, slot, from);
    shells->columns[TT_SHELL_AIRTIME][slot] = flight;
    tt_table_set_vec(shells, TT_SHELL_START_X, slot, from);
    tt_table_set_vec(shells, TT_SHELL_END_X, slot, strike->at);
}

static void launch_bullets(tt_entity shooter, tt_strike strike, tt_vec aim)
{
    const tt_weapon *weapon = strike.weapon;
    tt_vec way = tt_with_length(tt_is_zero(weapon->direction) ? aim : weapon->direction, weapon->range);
    strike.target = shooter;
    for (const tt_vec *turn = weapon->fan; turn < weapon->fan + weapon->shots; turn++) {
        tt_vec turned = tt_add(tt_scale(way, turn->x, TT_FAN_UNIT),
                               tt_scale((tt_vec){-way.y, way.x}, turn->y, TT_FAN_UNIT));
        strike.at = tt_add(tt_entity_position(shooter), turned);
        launch(shooter, &strike);
    }
}

void tt_fire(tt_entity shooter, const tt_weapon *weapon, tt_entity target, tt_vec at)
{
    tt_team *team = tt_entity_team(shooter);
    if (team->fate != TT_PLAYING || (weapon->speed > 0 && team->in_flight + weapon->shots > MAX_IN_FLIGHT))
        return;
    tt_strike strike = {team, weapon, roll_damage(team, weapon), target, at};
    if (weapon->bullet > 0)
        launch_bullets(shooter, strike, tt_subtract(at, tt_entity_position(shooter)));
    else if (weapon->speed > 0)
        launch(shooter, &strike);
    else
        tt_land(&strike);
    tt_set(shooter, TT_LOADED_AT, shooter.level->tick + weapon->reload);
    tt_event shot = tt_event_about(shooter, TT_EVENT_SHOT, 0);
    shot.target = tt_entity_link(target);
    tt_level_announce(shooter.level, &shot);
}

TT_WIDE static void mark_ready(const tt_level *level, int32_t *restrict marks)
{
    const int32_t *targets = level->entities.columns[TT_TARGET];
    const int32_t *loaded_at = level->entities.columns[TT_LOADED_AT];
    for (int32_t slot = 0, count = level->sorted_count, tick = level->tick; slot < count; slot++)
        marks[slot] = targets[slot] & tt_mask(loaded_at[slot] <= tick);
}

void tt_control_weapons(tt_level *level)
{
    mark_ready(level, tt_marks_of(level));
    TT_EACH_MARKED (shooter, level, tt_level_elders(level), tt_marks_of(level), TT_ANY_BIT) {
        tt_entity target = tt_entity_target(shooter);
        if (tt_has_in_range(shooter, target) && tt_entity_is_alive(shooter)) /* rules may have ended it */
            tt_fire(shooter, tt_entity_type(shooter)->weapon, target,
                    tt_entity_point_from(target, tt_entity_position(shooter)));
    }
}
