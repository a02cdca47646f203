/* Decides the level. A surrender counts whatever the level's rules are; after that, the first rule that a
 * team has met or failed decides. All that amounts to the same on one tick counts at once, so that the order
 * of rules gives no team an edge. */
#include "sim/chain/team.h"
#include "sim/control/controllers.h"

static bool has_won(const tt_team *team)
{
    return tt_team_is_alive(team) && tt_team_opponents_all_dead(team);
}

static bool has_just_surrendered(const tt_team *team)
{
    return tt_team_did(team, TT_DO_SURRENDER);
}

static bool is_present(const tt_team *team)
{
    return team->fate != TT_ABSENT;
}

static bool can_share_a_win(const tt_team *team)
{
    return is_present(team) && team->fate != TT_SURRENDERED;
}

static bool has_opponents_among(tt_level *level, tt_team_set teams)
{
    TT_EACH_TEAM_IN (team, level, teams) {
        if (team->rules->opponents & teams)
            return true;
    }
    return false;
}

/* Allies win together, the fallen too, but not those who gave up. */
static tt_team_set with_allies(tt_level *level, tt_team_set teams)
{
    TT_EACH_TEAM_IN (team, level, teams)
        teams |= team->rules->allies;
    return teams & tt_teams_that(level, can_share_a_win);
}

static void decide(tt_level *level, tt_outcome outcome, tt_reason reason, tt_team_set winners)
{
    level->mode.result = (tt_result){outcome, reason, winners};
    TT_EACH_TEAM_IN (team, level, winners)
        tt_level_announce(level, &(tt_event){.kind = TT_EVENT_VICTORY,
                                             .team = team->index,
                                             .seen_by = tt_game_contenders(level->game)});
}

static void decide_for(tt_level *level, tt_reason reason, tt_team_set teams)
{
    tt_team_set winners = with_allies(level, teams);
    if (!winners || has_opponents_among(level, winners))
        decide(level, TT_DRAW, reason, 0);
    else
        decide(level, level->players && !(winners & level->players) ? TT_LOSS : TT_WIN, reason, winners);
}

/* Decides for the last side standing, if it has come to that. With none, it is a draw only if opponents are
 * among the `last` teams to fall. */
static void check_survivors(tt_level *level, tt_reason reason, tt_team_set last)
{
    bool has_sides = has_opponents_among(level, tt_teams_that(level, is_present));
    if (has_sides && tt_teams_that(level, has_won))
        decide_for(level, reason, tt_teams_that(level, has_won));
    else if (!tt_teams_that(level, tt_team_is_alive))
        decide(level, has_opponents_among(level, last) ? TT_DRAW : TT_LOSS, reason, 0);
}

/* The simple rule in it that this tick has settled. If there is none, the team has failed it by being out. */
static tt_reason reason_of(const tt_team *team, const tt_victory_rule *rule)
{
    for (const tt_victory_rule *inner = rule; inner < rule + rule->size; inner++)
        if (inner->size == 1 && tt_team_objective(team, inner)->settled_at == tt_team_level(team)->tick)
            return inner->kind;
    return TT_BY_ELIMINATION;
}

static tt_team_set teams_where(tt_level *level, const tt_victory_rule *rule, tt_rule_state state)
{
    tt_team_set teams = 0;
    TT_EACH_TEAM (team, level)
        teams |= tt_team_objective(team, rule)->state == state ? tt_team_bit(team->index) : 0;
    return teams;
}

static tt_team_set teams_that_met(tt_level *level, tt_reason reason)
{
    tt_team_set teams = 0;
    TT_EACH_LEVEL_RULE (rule, level->rules) {
        TT_EACH_TEAM_IN (team, level, teams_where(level, rule, TT_MET))
            teams |= reason_of(team, rule) == reason ? tt_team_bit(team->index) : 0;
    }
    return teams & tt_teams_that(level, tt_team_is_alive);
}

static void defeat_all_that_failed(tt_level *level)
{
    TT_EACH_LEVEL_RULE (rule, level->rules) {
        TT_EACH_TEAM_IN (team, level,
                         teams_where(level, rule, TT_FAILED) & tt_teams_that(level, tt_team_is_alive))
            team->fate = TT_DEFEATED;
    }
}

/* Only elimination is left to teams without players to fight out. */
static void check_failure(tt_level *level, const tt_victory_rule *rule, tt_team_set failed)
{
    tt_team_set standing = tt_teams_that(level, tt_team_is_alive), alive = failed & standing;
    tt_reason reason = reason_of(&level->teams.items[__builtin_ctz(alive ? alive : failed)], rule);
    if (alive)
        defeat_all_that_failed(level);
    check_survivors(level, reason, alive ? failed | standing : tt_teams_that(level, is_present));
    bool have_players_lost = level->players && !(level->players & tt_teams_that(level, tt_team_is_alive));
    if (!tt_level_is_decided(level) && rule->kind != TT_BY_ELIMINATION && have_players_lost)
        decide(level, TT_LOSS, reason, 0);
}

static void check_rule(tt_level *level, const tt_victory_rule *rule)
{
    tt_team_set met = teams_where(level, rule, TT_MET), failed = teams_where(level, rule, TT_FAILED);
    met &= met ? tt_teams_that(level, tt_team_is_alive) : 0;
    if (rule->kind == TT_BY_TIME_LIMIT && level->tick >= rule->amount) {
        decide_for(level, TT_BY_TIME_LIMIT, rule->tie_break.count > 0 ? met : 0);
    } else if (met) {
        tt_reason reason = reason_of(&level->teams.items[__builtin_ctz(met)], rule);
        decide_for(level, reason, met | teams_that_met(level, reason));
    } else if (failed) {
        check_failure(level, rule, failed);
    }
}

void tt_control_victory(tt_level *level)
{
    if (tt_teams_that(level, has_just_surrendered))
        check_survivors(level, TT_BY_SURRENDER, tt_teams_that(level, is_present));
    TT_EACH_LEVEL_RULE (rule, level->rules)
        if (!tt_level_is_decided(level))
            check_rule(level, rule);
}
