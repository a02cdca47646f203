/* Questions to a team. None of them scans its entities. */
#ifndef TT_CHAIN_TEAM_H
#define TT_CHAIN_TEAM_H

#include "sim/chain/level.h"

#define TT_EACH_TEAM(team, level)                                                                            \
    for (tt_team *team = (level)->teams.items; team < (level)->teams.items + (level)->teams.count; team++)

#define TT_EACH_TEAM_IN(team, level, set)                                                                    \
    TT_EACH_TEAM (team, level)                                                                               \
        if (tt_team_is_in(team, set))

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

static inline const tt_team *tt_level_neutral(const tt_level *level)
{
    return &level->teams.items[level->teams.count - 1];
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

static inline bool tt_team_is_full(const tt_team *team)
{
    return team->living == tt_game_entity_limit(tt_team_level(team)->game, team->index);
}

static inline bool tt_team_has_seat_that_meets(const tt_team *team, const tt_when *when)
{
    for (int seat = 0; seat < team->player_count; seat++)
        if (tt_when_holds(when, team->players[seat].conditions))
            return true;
    return false;
}

static inline tt_objective *tt_team_objective(const tt_team *team, const tt_victory_rule *rule)
{
    return &team->objectives[rule - tt_team_level(team)->rules->victory];
}

/* Drawn afresh in each tick. It ranks teams where the order in which they are listed must not. */
static inline uint64_t tt_team_lot(const tt_team *team)
{
    const tt_level *level = tt_team_level(team);
    return tt_digest(level->luck + (uint64_t)level->tick, team->rules->digest);
}

/* Since the last tick ended. */
static inline bool tt_team_did(const tt_team *team, tt_verb verb)
{
    return team->recent_verbs >> verb & 1;
}

/* Takes a change to its players, score, objectives or economy into the hash. Within a tick, their order does
 * not matter. */
static inline void tt_team_note(tt_team *team, uint64_t what, uint64_t value)
{
    team->digest += tt_digest(what + (uint64_t)tt_team_level(team)->tick, value);
}

/* Whether it is still in the game. */
static inline bool tt_team_is_alive(const tt_team *team)
{
    return team->fate == TT_PLAYING && team->vital > 0;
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
    return team->fate == TT_PLAYING && !tt_team_is_alive(team) ? TT_ELIMINATED : team->fate;
}

typedef bool tt_team_question(const tt_team *team);

/* The neutral team is never among them. */
static inline tt_team_set tt_teams_that(tt_level *level, tt_team_question *question)
{
    tt_team_set set = 0;
    TT_EACH_TEAM (team, level)
        if (!tt_team_is_neutral(team) && question(team))
            set |= tt_team_bit(team->index);
    return set;
}

#endif
