/* Decides the level. A surrender counts whatever the level's rules are; after that, the first rule that
 * holds decides. */
#include "sim/chain/team.h"
#include "sim/control/controllers.h"

typedef bool team_question(const tt_team *team);

static bool has_won(const tt_team *team)
{
    return tt_team_is_alive(team) && tt_team_opponents_all_dead(team);
}

static bool has_surrendered(const tt_team *team)
{
    return team->has_surrendered;
}

static bool has_players(const tt_team *team)
{
    return team->rules->seats > 0;
}

static bool has_sides(const tt_level *level)
{
    return level->game->teams[0].opponents != 0;
}

static tt_team_set teams_that(tt_level *level, team_question *question)
{
    tt_team_set set = 0;
    TT_EACH_TEAM (team, level)
        if (!tt_team_is_neutral(team) && question(team))
            set |= tt_team_bit(team->index);
    return set;
}

/* Allies win together, the fallen too, but not those who gave up. */
static tt_team_set with_allies(tt_level *level, tt_team_set teams)
{
    TT_EACH_TEAM (team, level)
        if (tt_team_is_in(team, teams))
            teams |= team->rules->allies;
    return teams & ~teams_that(level, has_surrendered);
}

static void decide(tt_level *level, tt_outcome outcome, tt_reason reason, tt_team_set winners)
{
    level->mode.result = (tt_result){outcome, reason, winners};
    TT_EACH_TEAM (team, level)
        if (tt_team_is_in(team, winners))
            tt_level_announce(level, &(tt_event){.kind = TT_EVENT_VICTORY,
                                                 .team = team->index,
                                                 .seen_by = tt_game_contenders(level->game)});
}

/* Decides for the last side standing, if it has come to that. Teams with no opponents can only lose. */
static void check_survivors(tt_level *level, tt_reason reason)
{
    tt_team_set winners = has_sides(level) ? with_allies(level, teams_that(level, has_won)) : 0;
    tt_team_set players = teams_that(level, has_players);
    if (winners)
        decide(level, players && !(winners & players) ? TT_LOSS : TT_WIN, reason, winners);
    else if (!teams_that(level, tt_team_is_alive))
        decide(level, has_sides(level) ? TT_DRAW : TT_LOSS, reason, 0);
}

static void check_rule(tt_level *level, const tt_victory_rule *rule)
{
    switch (rule->kind) {
    case TT_RULE_ELIMINATE: check_survivors(level, TT_BY_ELIMINATION); break;
    case TT_RULE_TIME_LIMIT:
        if (level->tick >= rule->ticks)
            decide(level, TT_DRAW, TT_BY_TIME_LIMIT, 0);
        break;
    }
}

void tt_control_victory(tt_level *level)
{
    if (tt_level_teams_that_did(level, TT_DO_SURRENDER))
        check_survivors(level, TT_BY_SURRENDER);
    for (int i = 0; i < level->rules->victory_count && !tt_level_is_decided(level); i++)
        check_rule(level, &level->rules->victory[i]);
}
