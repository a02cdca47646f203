/* The three kinds of command. Each checks all that it needs first, so a refused command changes nothing. */
#ifndef TT_CONTROL_COMMANDS_H
#define TT_CONTROL_COMMANDS_H

#include "sim/chain/entity.h"

tt_verdict tt_command_units(tt_team *team, const tt_command *command);
tt_verdict tt_command_seat(tt_team *team, const tt_command *command);
tt_verdict tt_command_own(tt_team *team, tt_command *command);

/* Hands one of the game's own commands, once it is checked, to the level's scripts if it has any. */
tt_verdict tt_command_scripts(tt_level *level, tt_command *command);

/* Leaves the slots of the units that can obey in `level->numbers`. */
tt_verdict tt_select_units(tt_team *team, const tt_command *command, tt_entity target);

/* Whether the team can still do anything on this level. */
tt_verdict tt_check_standing(const tt_team *team);

#endif
