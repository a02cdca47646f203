/* What ends the stages in which play stands still. */
#include "sim/chain/team.h"
#include "sim/control/controllers.h"

static bool keeps_others_waiting(const tt_team *team)
{
    for (int seat = 0; seat < team->player_count; seat++)
        if (!team->players[seat].is_ready)
            return !team->has_forfeited;
    return false;
}

void tt_control_countdown(tt_level *level)
{
    tt_mode_top(&level->mode)->steps_left--;
}

void tt_control_readiness(tt_level *level)
{
    if (!tt_teams_that(level, keeps_others_waiting))
        tt_mode_top(&level->mode)->steps_left = 0;
}

/* A pause lasts only while a team that is in the game wants it. */
void tt_control_resumption(tt_level *level)
{
    if (!(level->mode.paused_by & tt_teams_that(level, tt_team_is_alive)))
        tt_mode_top(&level->mode)->steps_left = 0;
}
