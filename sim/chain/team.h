/* Questions to a team. None of them scans its entities. */
#ifndef TT_CHAIN_TEAM_H
#define TT_CHAIN_TEAM_H

#include "sim/chain/level.h"

#define TT_EACH_TEAM(team, level)                                                                            \
    for (tt_team *team = (level)->teams.items; team < (level)->teams.items + (level)->teams.count; team++)

static inline tt_level *tt_team_level(const tt_team *team)
{
    return team->list->level;
}

static inline bool tt_team_is_in(const tt_team *team, tt_team_set set)
{
    return set & tt_team_bit(team->index);
}

static inline bool tt_team_is_neutral(const tt_team *team)
{
    return team->index == team->list->count - 1;
}

/* A team is its own ally. */
static inline bool tt_team_is_ally(const tt_team *team, const tt_team *other)
{
    return tt_team_is_in(other, team->rules->allies);
}

static inline bool tt_team_opposes(const tt_team *team, const tt_team *other)
{
    return tt_team_is_in(other, team->rules->opponents);
}

static inline bool tt_team_is_all_dead(const tt_team *team)
{
    return team->living == 0;
}

/* Whether it is still in the game. */
static inline bool tt_team_is_alive(const tt_team *team)
{
    return !team->has_surrendered && (!tt_team_is_all_dead(team) || team->awaited > 0);
}

static inline bool tt_team_opponents_all_dead(const tt_team *team)
{
    TT_EACH_TEAM (other, tt_team_level(team))
        if (tt_team_opposes(team, other) && tt_team_is_alive(other))
            return false;
    return true;
}

static inline tt_standing tt_team_standing(const tt_team *team)
{
    if (tt_team_is_in(team, tt_team_level(team)->mode.result.winners))
        return TT_VICTORIOUS;
    if (team->has_surrendered)
        return TT_SURRENDERED;
    return tt_team_is_alive(team) ? TT_PLAYING : TT_ELIMINATED;
}

#endif
