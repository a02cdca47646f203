/* Asks each victory rule of each team that it concerns. The victory controller acts on the answers. */
#include "sim/control/controllers.h"
#include "sim/control/goals.h"

static tt_rule_state judge(tt_team *asked, const tt_team *team, const tt_victory_rule *rule);

static tt_rule_state opposite_of(tt_rule_state state)
{
    static const tt_rule_state opposites[] = {
        [TT_OPEN] = TT_KEPT, [TT_KEPT] = TT_OPEN, [TT_MET] = TT_FAILED, [TT_FAILED] = TT_MET};
    return opposites[state];
}

static tt_rule_state combine(tt_team *asked, const tt_team *team, const tt_victory_rule *rule,
                             tt_objective *objective)
{
    int32_t are[TT_FAILED + 1] = {0}, count = 0;
    tt_rule_state last = TT_OPEN;
    TT_EACH_RULE (inner, rule + 1, rule + rule->size) {
        last = judge(asked, inner->teams ? &team->list->items[__builtin_ctz(inner->teams)] : team, inner);
        are[last]++;
        count++;
    }
    if (rule->kind == TT_BY_NOT)
        return opposite_of(last);
    objective->goal = rule->kind == TT_BY_ALL ? count : 1;
    objective->progress = tt_min(are[TT_MET] + are[TT_KEPT], objective->goal);
    if (rule->kind == TT_BY_ALL ? are[TT_FAILED] > 0 : are[TT_FAILED] == count)
        return TT_FAILED;
    if (objective->progress < objective->goal)
        return TT_OPEN;
    return are[TT_MET] > 0 ? TT_MET : TT_KEPT;
}

/* `team` answers, and the answer is kept with `asked`. */
static tt_rule_state judge(tt_team *asked, const tt_team *team, const tt_victory_rule *rule)
{
    tt_objective *objective = tt_team_objective(asked, rule);
    objective->is_asked = true;
    if (objective->state == TT_MET || objective->state == TT_FAILED)
        return objective->state;
    tt_rule_state state =
        rule->size > 1 ? combine(asked, team, rule, objective) : tt_judge_goal(team, rule, objective);
    if (state != objective->state || objective->held > 0)
        tt_team_note(asked, (uint64_t)rule->kind << 40, (uint64_t)objective->held << 8 | state);
    if (state == TT_MET || state == TT_FAILED)
        objective->settled_at = tt_max(tt_team_level(asked)->tick, 1);
    return objective->state = state;
}

static tt_team_set teams_asked(const tt_level *level, const tt_victory_rule *rule)
{
    bool is_for_all = rule->kind == TT_BY_ELIMINATION || rule->kind == TT_BY_TIME_LIMIT || !level->players;
    if (rule->teams)
        return rule->teams;
    return is_for_all ? tt_game_contenders(level->game) : level->players;
}

static void ask(tt_team *team, const tt_victory_rule *rule)
{
    tt_objective *objective = tt_team_objective(team, rule);
    if (team->fate == TT_ABSENT)
        return;
    tt_rule_state state = judge(team, team, rule);
    if (!tt_team_is_alive(team) && state != TT_FAILED) {
        objective->state = rule->kind == TT_BY_TIME_LIMIT ? TT_OPEN : TT_FAILED;
        objective->settled_at = 0;
    }
}

void tt_control_objectives(tt_level *level)
{
    TT_EACH_LEVEL_RULE (rule, level->rules)
        TT_EACH_TEAM_IN (team, level, teams_asked(level, rule))
            ask(team, rule);
}
