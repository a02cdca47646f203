/* Decides the level. A forfeit or a surrender counts whatever the level's rules are; after that, what
 * its scripts decree; and then the first rule that a team has met or failed decides. All that amounts to the
 * same on one tick counts at once, so that the order of rules gives no team an edge. */
#include "sim/chain/team.h"
#include "sim/control/controllers.h"
#include "sim/script/script.h"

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
    return is_present(team) && team->fate != TT_SURRENDERED && team->fate != TT_FORFEITED;
}

static bool has_just_fallen(const tt_team *team)
{
    return is_present(team) && !tt_team_is_alive(team) &&
           !tt_team_is_in(team, tt_team_level(team)->mode.fallen);
}

static bool has_forfeited(const tt_team *team)
{
    return team->has_forfeited;
}

/* Also on the first tick of each later level. */
static bool is_just_out_by_forfeit(const tt_team *team)
{
    return team->fate == TT_FORFEITED && has_just_fallen(team);
}

static tt_team_set opponents_of(tt_level *level, tt_team_set teams)
{
    tt_team_set opponents = 0;
    TT_EACH_TEAM_IN (team, level, teams)
        opponents |= team->rules->opponents;
    return opponents;
}

static bool has_opponents_among(tt_level *level, tt_team_set teams)
{
    return opponents_of(level, teams) & teams;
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
}

static void decide_for(tt_level *level, tt_reason reason, tt_team_set teams)
{
    tt_team_set winners = with_allies(level, teams);
    if (!winners || has_opponents_among(level, winners))
        decide(level, TT_DRAW, reason, 0);
    else
        decide(level, level->players && !(winners & level->players) ? TT_LOSS : TT_WIN, reason, winners);
}

/* When nobody is left: whether the last of the players took an opponent with them. */
static bool fell_together(tt_level *level)
{
    tt_team_set last = tt_teams_that(level, has_just_fallen);
    return opponents_of(level, level->players ? last & level->players : last) & last;
}

/* Decides for the last side standing, if it has come to that. Nobody wins by the loss of an ally. */
static void check_survivors(tt_level *level, tt_reason reason, tt_team_set losers)
{
    tt_team_set winners = tt_teams_that(level, has_won) & opponents_of(level, losers);
    if (winners)
        decide_for(level, reason, winners);
    else if (!tt_teams_that(level, tt_team_is_alive))
        decide(level, fell_together(level) ? TT_DRAW : TT_LOSS, reason, 0);
}

/* The first simple rule in it that this tick has settled for one of the teams. If there is none, they have
 * failed it by being out. */
static tt_reason reason_of(tt_level *level, tt_team_set teams, const tt_victory_rule *rule)
{
    for (const tt_victory_rule *inner = rule; inner < rule + rule->size; inner++) {
        TT_EACH_TEAM_IN (team, level, teams)
            if (inner->size == 1 && tt_team_objective(team, inner)->settled_at == level->tick)
                return inner->kind;
    }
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
            teams |=
                reason_of(level, tt_team_bit(team->index), rule) == reason ? tt_team_bit(team->index) : 0;
    }
    return teams & tt_teams_that(level, tt_team_is_alive);
}

/* Returns those that were still in the game. */
static tt_team_set defeat_all_that_failed(tt_level *level)
{
    tt_team_set failed = 0;
    TT_EACH_LEVEL_RULE (rule, level->rules)
        failed |= teams_where(level, rule, TT_FAILED);
    failed &= tt_teams_that(level, tt_team_is_alive);
    TT_EACH_TEAM_IN (team, level, failed)
        team->fate = TT_DEFEATED;
    return failed;
}

static bool have_players_lost(tt_level *level)
{
    return level->players && !(level->players & tt_teams_that(level, tt_team_is_alive));
}

/* Only elimination is left to teams without players to fight out. */
static void check_failure(tt_level *level, const tt_victory_rule *rule, tt_team_set failed)
{
    tt_team_set alive = failed & tt_teams_that(level, tt_team_is_alive);
    tt_reason reason = reason_of(level, alive ? alive : failed, rule);
    if (alive)
        failed |= defeat_all_that_failed(level);
    check_survivors(level, reason, failed);
    if (!tt_level_is_decided(level) && rule->kind != TT_BY_ELIMINATION && have_players_lost(level))
        decide(level, TT_LOSS, reason, 0);
}

static void check_rule(tt_level *level, const tt_victory_rule *rule)
{
    tt_team_set met = teams_where(level, rule, TT_MET), failed = teams_where(level, rule, TT_FAILED);
    met &= met ? tt_teams_that(level, tt_team_is_alive) : 0;
    if (rule->kind == TT_BY_TIME_LIMIT && level->tick >= rule->amount) {
        decide_for(level, TT_BY_TIME_LIMIT, rule->tie_break.count > 0 ? met : 0);
    } else if (met) {
        tt_reason reason = reason_of(level, met, rule);
        decide_for(level, reason, met | teams_that_met(level, reason));
    } else if (failed) {
        check_failure(level, rule, failed);
    }
}

/* Where causes differ, their own order decides, and not that of the teams. */
static tt_reason cause_of_forfeit(tt_level *level, tt_team_set teams)
{
    tt_reason cause = TT_BY_FORFEIT;
    TT_EACH_TEAM_IN (team, level, teams)
        cause = team->cause > cause ? team->cause : cause;
    return cause;
}

/* Nothing is fought out once all the players have left. */
static void check_forfeits(tt_level *level)
{
    tt_team_set forfeited = tt_teams_that(level, has_forfeited);
    tt_team_set just_out = forfeited ? tt_teams_that(level, is_just_out_by_forfeit) : 0;
    if (just_out)
        check_survivors(level, cause_of_forfeit(level, just_out), just_out);
    if (forfeited && forfeited == level->players && !tt_level_is_decided(level))
        decide(level, TT_LOSS, cause_of_forfeit(level, just_out ? just_out : forfeited), 0);
}

static void obey_decree(tt_level *level)
{
    const tt_result *decree = &level->mode.decree;
    if (decree->outcome == TT_WIN)
        decide_for(level, TT_BY_SCRIPT, decree->winners);
    else if (decree->outcome != TT_UNFINISHED)
        decide(level, decree->outcome, TT_BY_SCRIPT, 0);
}

static void check_decrees(tt_level *level)
{
    obey_decree(level);
    if (level->mode.defeated_by_decree && !tt_level_is_decided(level))
        check_survivors(level, TT_BY_SCRIPT, level->mode.defeated_by_decree);
    if (level->mode.defeated_by_decree && !tt_level_is_decided(level) && have_players_lost(level))
        decide(level, TT_LOSS, TT_BY_SCRIPT, 0);
    level->mode.defeated_by_decree = 0;
}

static void judge(tt_level *level)
{
    check_forfeits(level);
    tt_team_set surrendered = tt_teams_that(level, has_just_surrendered);
    if (surrendered && !tt_level_is_decided(level))
        check_survivors(level, TT_BY_SURRENDER, surrendered);
    if (!tt_level_is_decided(level))
        check_decrees(level);
    TT_EACH_LEVEL_RULE (rule, level->rules)
        if (!tt_level_is_decided(level))
            check_rule(level, rule);
    level->mode.fallen |= tt_teams_that(level, has_just_fallen);
}

/* The scripts may decide otherwise, as for a tie-break. */
static void consult_scripts(tt_level *level)
{
    level->mode.decree = (tt_result){0};
    tt_script_tell_result(level);
    obey_decree(level);
}

void tt_control_victory(tt_level *level)
{
    judge(level);
    if (level->script && tt_level_is_decided(level))
        consult_scripts(level);
    if (level->fault.reason)
        decide(level, TT_ABORTED, level->fault.reason, 0);
    TT_EACH_TEAM_IN (team, level, level->mode.result.winners)
        tt_level_announce(level, &(tt_event){.kind = TT_EVENT_VICTORY,
                                             .team = team->index,
                                             .seen_by = tt_game_contenders(level->game)});
}
