/* Flies projectiles, over walls and bodies alike, and lands those whose time is up. */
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

static void land(tt_team *team, const tt_table *shells, int32_t slot)
{
    tt_level *level = tt_team_level(team);
    team->in_flight--;
    tt_land(&(tt_strike){.team = team,
                         .weapon = &level->game->weapons[shells->columns[TT_SHELL_WEAPON][slot] - 1],
                         .damage = shells->columns[TT_SHELL_DAMAGE][slot],
                         .target = tt_linked_entity(level, shells->columns[TT_SHELL_TARGET][slot]),
                         .at = tt_table_vec(shells, TT_SHELL_END_X, slot)});
}

void tt_control_projectiles(tt_level *level)
{
    tt_table *shells = &level->projectiles;
    for (int32_t slot = 0; slot < shells->count; slot++) {
        tt_team *team = &level->teams.items[shells->columns[TT_TEAM][slot]];
        tt_vec at = tt_add(tt_table_vec(shells, TT_X, slot), step_of(shells, slot));
        tt_table_set_vec(shells, TT_X, slot, at);
        if (--shells->columns[TT_SHELL_FLIGHT][slot] > 0)
            shells->columns[TT_SEEN_BY][slot] = tt_who_sees(team, at);
        else
            land(team, shells, slot);
    }
}
