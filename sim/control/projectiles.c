/* Flies projectiles, over walls and bodies alike, and lands those whose time is up or that hit. */
#include "sim/control/bullet.h"
#include "sim/control/controllers.h"
#include "sim/control/strike.h"
#include "sim/control/vision.h"

enum { STRIDE = 16 };

/* Like a unit, a projectile repeats one step for a stride, and each stride aims back at its line. */
static tt_vec step_of(tt_table *shells, int32_t slot)
{
    int32_t airtime = shells->columns[TT_SHELL_AIRTIME][slot],
            flown = airtime - shells->columns[TT_SHELL_FLIGHT][slot];
    if (flown % STRIDE == 0) {
        int32_t ticks = tt_min(STRIDE, airtime - flown);
        tt_vec start = tt_table_vec(shells, TT_SHELL_START_X, slot);
        tt_vec way = tt_subtract(tt_table_vec(shells, TT_SHELL_END_X, slot), start);
        tt_vec aim = tt_add(start, tt_scale(way, flown + ticks, airtime));
        tt_table_set_vec(shells, TT_SHELL_STEP_X, slot,
                         tt_scale(tt_subtract(aim, tt_table_vec(shells, TT_X, slot)), 1, ticks));
    }
    return tt_table_vec(shells, TT_SHELL_STEP_X, slot);
}

static tt_strike strike_of(tt_level *level, int32_t slot)
{
    const tt_table *shells = &level->projectiles;
    return (tt_strike){.team = &level->teams.items[shells->columns[TT_TEAM][slot]],
                       .weapon = &level->game->weapons[shells->columns[TT_SHELL_WEAPON][slot] - 1],
                       .damage = shells->columns[TT_SHELL_DAMAGE][slot],
                       .target = tt_linked_entity(level, shells->columns[TT_SHELL_TARGET][slot]),
                       .at = tt_table_vec(shells, TT_SHELL_END_X, slot)};
}

/* A bullet has no target. In its place it remembers its shooter, whom it passes. Returns whether it is spent.
 */
static bool pierce(tt_strike strike, tt_vec from, tt_vec to)
{
    strike.target = tt_first_in_the_way(&strike, from, to, &strike.at);
    if (tt_entity_exists(strike.target))
        tt_land(&strike);
    return tt_entity_exists(strike.target) || !tt_box_contains(tt_level_window(strike.target.level), to);
}

static void fly(tt_level *level, int32_t slot)
{
    tt_table *shells = &level->projectiles;
    tt_vec from = tt_table_vec(shells, TT_X, slot), to = tt_add(from, step_of(shells, slot));
    tt_table_set_vec(shells, TT_X, slot, to);
    int32_t *flight = &shells->columns[TT_SHELL_FLIGHT][slot];
    tt_strike strike = strike_of(level, slot);
    --*flight;
    if (strike.weapon->bullet > 0 && pierce(strike, from, to))
        *flight = 0;
    else if (strike.weapon->bullet == 0 && *flight == 0)
        tt_land(&strike);
    if (*flight > 0)
        shells->columns[TT_SEEN_BY][slot] = tt_who_sees(strike.team, to);
    else
        level->teams.items[strike.team->index].in_flight--;
}

void tt_control_projectiles(tt_level *level)
{
    for (int32_t slot = 0; slot < level->projectiles.count; slot++)
        fly(level, slot);
}
