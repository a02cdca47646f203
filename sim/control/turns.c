#include "sim/control/turns.h"

void tt_take_turns(tt_level *level, void (*act)(tt_team *team))
{
    tt_ranking *turns = &level->ranking;
    tt_ranking_clear(turns);
    TT_EACH_TEAM (team, level)
        tt_ranking_add(turns, tt_team_lot(team), team->index);
    tt_ranking_sort(turns);
    for (int i = 0; i < turns->ranks.count; i++)
        act(&level->teams.items[turns->ranks.items[i].item]);
}
