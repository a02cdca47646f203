/* Flies projectiles, over walls and bodies alike, and lands those whose time is up. */
#include "sim/control/controllers.h"
#include "sim/control/strike.h"
#include "sim/control/vision.h"

void tt_control_projectiles(tt_level *level)
{
    tt_table *shells = &level->projectiles;
    for (int32_t slot = 0; slot < shells->count; slot++) {
        const tt_team *team = &level->teams.items[shells->columns[TT_TEAM][slot]];
        if (--shells->columns[TT_SHELL_FLIGHT][slot] > 0) {
            tt_vec at = tt_add(tt_table_vec(shells, TT_X, slot), tt_table_vec(shells, TT_SHELL_STEP_X, slot));
            tt_table_set_vec(shells, TT_X, slot, at);
            shells->columns[TT_SEEN_BY][slot] = tt_who_sees(team, at);
        } else {
            tt_land(&(tt_strike){.team = team,
                                 .weapon = &level->game->weapons[shells->columns[TT_SHELL_WEAPON][slot] - 1],
                                 .damage = shells->columns[TT_SHELL_DAMAGE][slot],
                                 .target = tt_linked_entity(level, shells->columns[TT_SHELL_TARGET][slot]),
                                 .at = tt_table_vec(shells, TT_SHELL_END_X, slot)});
        }
    }
}
