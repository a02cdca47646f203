#include "sim/control/goals.h"

#include "sim/chain/entity.h"

static tt_rule_state count(tt_objective *objective, int32_t progress, int32_t goal, bool is_met)
{
    objective->progress = tt_min(progress, goal);
    objective->goal = goal;
    return is_met ? TT_MET : TT_OPEN;
}

/* Clients are told whole seconds, which change less often than ticks. */
static tt_rule_state count_time(const tt_level *level, tt_objective *objective, int32_t ticks, int32_t goal)
{
    int32_t rate = level->game->tick_rate, seconds = (goal + rate - 1) / rate;
    return count(objective, ticks >= goal ? seconds : ticks / rate, seconds, ticks >= goal);
}

static tt_rule_state eliminate(const tt_team *team, tt_objective *objective)
{
    int32_t present = 0, out = 0;
    TT_EACH_TEAM_IN (opponent, tt_team_level(team), team->rules->opponents) {
        present += opponent->fate != TT_ABSENT;
        out += opponent->fate != TT_ABSENT && !tt_team_is_alive(opponent);
    }
    return count(objective, out, present, present > 0 && tt_team_opponents_all_dead(team));
}

static tt_rule_state clear_waves(const tt_team *team, tt_objective *objective)
{
    int32_t gone = 0, left = 0;
    TT_EACH_TEAM_IN (opponent, tt_team_level(team), team->rules->opponents) {
        gone += opponent->gone;
        left += tt_team_is_alive(opponent) ? opponent->living + opponent->awaited : 0;
    }
    return count(objective, gone, gone + left, left == 0);
}

/* How many of a rule's named units are where, leaving out those of some teams. */
typedef struct {
    int32_t all, by_whereabouts[TT_NEVER_CAME + 1];
} roll_call;

static roll_call call_roll(const tt_level *level, const tt_victory_rule *rule, tt_team_set left_out)
{
    roll_call roll = {0};
    for (int i = 0; i < rule->unit_count; i++) {
        tt_whereabouts whereabouts = level->named[rule->units[i].name - 1].whereabouts;
        if (whereabouts != TT_NEVER_CAME && !(left_out & tt_team_bit(rule->units[i].team))) {
            roll.all++;
            roll.by_whereabouts[whereabouts]++;
        }
    }
    return roll;
}

static tt_rule_state destroy(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    roll_call roll = call_roll(tt_team_level(team), rule, team->rules->allies);
    int32_t dead = roll.by_whereabouts[TT_DIED];
    tt_rule_state state = count(objective, dead, roll.all, roll.all > 0 && dead == roll.all);
    return roll.by_whereabouts[TT_LEFT] > 0 ? TT_FAILED : state;
}

static tt_rule_state protect(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    roll_call roll = call_roll(tt_team_level(team), rule, team->rules->opponents);
    count(objective, roll.all - roll.by_whereabouts[TT_DIED], roll.all, false);
    return roll.by_whereabouts[TT_DIED] > 0 ? TT_FAILED : TT_KEPT;
}

static bool is_in_any(tt_zones zones, tt_entity unit)
{
    for (int i = 0; i < zones.count; i++)
        if (tt_zone_contains(&zones.items[i], tt_entity_position(unit)))
            return true;
    return false;
}

/* Those in one of the zones that are in none before it. It stops counting at `enough`. */
static int32_t units_first_in(const tt_team *team, tt_zones zones, int index, int32_t enough)
{
    const tt_zone *zone = &zones.items[index];
    tt_vec half = tt_scale(tt_subtract(zone->bounds.high, zone->bounds.low), 1, 2);
    int32_t found = 0;
    TT_EACH_SPOT (spot, &team->grid, tt_add(zone->bounds.low, half), tt_extent(half)) {
        tt_entity unit = {tt_team_level(team), spot->slot};
        found += tt_entity_is_alive(unit) && tt_zone_contains(zone, spot->at) &&
                 !is_in_any((tt_zones){zones.items, index}, unit);
        if (found == enough)
            return found;
    }
    return found;
}

static int32_t units_in_zone(tt_level *level, const tt_victory_rule *rule, tt_team_set teams, int32_t enough)
{
    int32_t found = 0;
    TT_EACH_TEAM_IN (team, level, teams) {
        for (int i = 0; i < rule->zones.count && found < enough; i++)
            found += units_first_in(team, rule->zones, i, enough - found);
    }
    return found;
}

static tt_rule_state escort(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    tt_level *level = tt_team_level(team);
    roll_call roll = call_roll(level, rule, team->rules->opponents);
    int32_t inside = 0;
    for (int i = 0; i < rule->unit_count; i++) {
        tt_entity unit = tt_level_find(level, level->named[rule->units[i].name - 1].id);
        inside += tt_entity_exists(unit) && !tt_team_opposes(team, tt_entity_team(unit)) &&
                  is_in_any(rule->zones, unit);
    }
    tt_rule_state state = count(objective, inside, roll.all, roll.all > 0 && inside == roll.all);
    return roll.by_whereabouts[TT_DIED] + roll.by_whereabouts[TT_LEFT] > 0 ? TT_FAILED : state;
}

static tt_rule_state reach(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    if (rule->unit_count > 0)
        return escort(team, rule, objective);
    int32_t inside = units_in_zone(tt_team_level(team), rule, team->rules->allies, rule->amount);
    return count(objective, inside, rule->amount, inside == rule->amount);
}

static tt_rule_state hold(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    tt_level *level = tt_team_level(team);
    bool is_held = units_in_zone(level, rule, team->rules->allies, 1) &&
                   !units_in_zone(level, rule, team->rules->opponents, 1);
    objective->held = is_held && level->tick > 0 ? objective->held + 1 : 0;
    return count_time(level, objective, objective->held, rule->amount);
}

static int64_t measure_team(const tt_team *team, tt_measure measure)
{
    int64_t health = 0;
    switch (measure) {
    case TT_MOST_SCORE: return team->score;
    case TT_MOST_UNITS: return team->living;
    case TT_MOST_GATHERED: return team->economy.gathered;
    default:
        TT_EACH_ENTITY (entity, team)
            health += tt_get(entity, TT_HEALTH);
        return health;
    }
}

static int64_t measure_side(const tt_team *team, tt_measure measure)
{
    int64_t sum = 0;
    TT_EACH_TEAM_IN (ally, tt_team_level(team), team->rules->allies)
        sum += measure_team(ally, measure);
    return sum;
}

static bool leads(const tt_team *team, const tt_team *other, tt_choices tie_break)
{
    for (int i = 0; i < tie_break.count; i++) {
        int64_t lead = measure_side(team, tie_break.items[i]) - measure_side(other, tie_break.items[i]);
        if (lead != 0)
            return lead > 0;
    }
    return false;
}

static tt_rule_state outlast(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    tt_level *level = tt_team_level(team);
    if (count_time(level, objective, level->tick, rule->amount) == TT_OPEN)
        return TT_OPEN;
    TT_EACH_TEAM_IN (opponent, level, team->rules->opponents)
        if (tt_team_is_alive(opponent) && leads(opponent, team, rule->tie_break))
            return TT_OPEN;
    return TT_MET;
}

static tt_rule_state survive(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    const tt_level *level = tt_team_level(team);
    return tt_team_is_alive(team) ? count_time(level, objective, level->tick, rule->amount) : TT_FAILED;
}

tt_rule_state tt_judge_goal(const tt_team *team, const tt_victory_rule *rule, tt_objective *objective)
{
    switch (rule->kind) {
    case TT_BY_ELIMINATION: return eliminate(team, objective);
    case TT_BY_TIME_LIMIT: return outlast(team, rule, objective);
    case TT_BY_DESTROYING: return destroy(team, rule, objective);
    case TT_BY_PROTECTING: return protect(team, rule, objective);
    case TT_BY_SURVIVING: return survive(team, rule, objective);
    case TT_BY_REACHING: return reach(team, rule, objective);
    case TT_BY_HOLDING: return hold(team, rule, objective);
    case TT_BY_SCORE: return count(objective, team->score, rule->amount, team->score >= rule->amount);
    default: return clear_waves(team, objective);
    }
}
