/* Chooses what each armed unit fires at. A unit keeps its target while it can, and else takes the nearest
 * enemy that its team sees. */
#include "sim/control/aim.h"
#include "sim/control/contest.h"
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

enum { LOOK_PERIOD_MS = 500 };

#define ORDER_BIT(order) (1 << TT_ORDER_##order)

enum { ORDERS_THAT_DO_NOT_LOOK = ORDER_BIT(MOVE) | ORDER_BIT(ATTACK) | ORDER_BIT(GATHER) | ORDER_BIT(BUILD) };

/* One team's search for targets in one tick. */
typedef struct {
    const tt_team *team;
    tt_team_set in_sight; /* the opponents of which it sees anything */
    int32_t look_period;
    bool is_time_to_look;
    tt_entity last_found;
} hunt;

/* Any enemy in sight bounds the search, and the one that a neighbour found is likely close. */
static int32_t narrow(int32_t reach, tt_vec from, tt_entity enemy)
{
    if (!tt_entity_exists(enemy))
        return reach;
    tt_vec way = tt_subtract(tt_entity_position(enemy), from);
    return tt_is_within(way, (tt_vec){0}, reach) ? tt_min(reach, tt_length(way) + 1) : reach;
}

/* What tt_best_target() finds for a plain weapon where there is no building, only sooner. */
static tt_entity nearest_enemy(hunt *search, tt_entity unit, int32_t reach)
{
    tt_level *level = unit.level;
    tt_vec from = tt_entity_position(unit);
    tt_entity nearest = {level, TT_NO_SLOT};
    reach = narrow(reach, from, search->last_found);
    int64_t least = tt_square(reach);
    for (tt_team_set teams = search->in_sight; teams; teams &= teams - 1) {
        const tt_grid *enemies = &level->teams.items[__builtin_ctz(teams)].grid;
        TT_EACH_SPOT (spot, enemies, from, reach) {
            int64_t distance = tt_distance_squared(spot->at, from);
            tt_entity enemy = {level, spot->slot};
            if (distance > least || !tt_entity_is_seen_by(enemy, search->team))
                continue;
            if (distance < least || !tt_entity_exists(nearest) || tt_wins_tie(enemy, nearest)) {
                least = distance;
                search->last_found = nearest = enemy;
            }
        }
    }
    return nearest;
}

/* The unit goes to where it last saw its target. What then happens under the fog cannot move it. */
static void lose_sight(tt_entity unit)
{
    tt_set(unit, TT_TARGET, 0);
    if (tt_get(unit, TT_ORDER) != TT_ORDER_ATTACK)
        return;
    if (tt_entity_type(unit)->speed == 0) {
        tt_finish_order(unit);
        return;
    }
    tt_set(unit, TT_ORDER, TT_ORDER_ATTACK_MOVE);
    tt_set_vec(unit, TT_PLACE_X, (tt_vec){0});
    tt_set_out_for_goal(unit);
}

static void look(hunt *search, tt_entity unit, int32_t reach)
{
    const tt_weapon *weapon = tt_entity_type(unit)->weapon;
    tt_entity target = tt_no_entity(unit.level);
    if (search->in_sight || weapon->heals)
        target = tt_is_plain_fight(unit.level, weapon) ? nearest_enemy(search, unit, reach)
                                                       : tt_best_target(unit, weapon, reach);
    tt_set(unit, TT_TARGET, tt_entity_link(target));
}

/* Whether an enemy as fast as the unit cannot get from out of sight into range between two looks. */
static bool sees_in_time(const hunt *search, const tt_unit_type *type)
{
    return (int64_t)(type->sight - type->weapon->range) * TT_FINE >=
           (int64_t)2 * type->speed * search->look_period;
}

/* A marching unit looks as far as it sees now and then, and at once when it has lost its target. Besides,
 * a loaded unit with no target watches its range in every tick. */
static void choose_target(hunt *search, tt_entity unit)
{
    tt_entity target = tt_entity_target(unit);
    bool has_target = tt_entity_exists(target);
    if (has_target && !tt_entity_is_seen_by(target, search->team)) {
        lose_sight(unit);
        has_target = false;
    }
    tt_order order = tt_get(unit, TT_ORDER);
    bool is_marching = tt_is_marching(unit);
    if (order == TT_ORDER_ATTACK && has_target)
        tt_set_vec(unit, TT_GOAL_X, tt_entity_position(target));
    if ((ORDERS_THAT_DO_NOT_LOOK >> order & 1) || (order == TT_ORDER_FOLLOW && !tt_is_standing(unit)) ||
        (has_target && ((is_marching && !search->is_time_to_look) || tt_has_in_range(unit, target))))
        return;
    const tt_unit_type *type = tt_entity_type(unit);
    if (!type->weapon)
        return;
    if (is_marching && (search->is_time_to_look || tt_get(unit, TT_CHASING))) {
        look(search, unit, tt_max(type->sight, type->weapon->range));
        if (!tt_get(unit, TT_TARGET))
            tt_resume_march(unit);
    } else if (tt_get(unit, TT_LOADED_AT) <= unit.level->tick &&
               !(is_marching && sees_in_time(search, type))) {
        look(search, unit, type->weapon->range);
    }
}

static tt_team_set opponents_in_sight(const tt_team *team)
{
    tt_team_set in_sight = 0;
    TT_EACH_TEAM (other, tt_team_level(team)) {
        if (!tt_team_opposes(team, other))
            continue;
        TT_EACH_ENTITY (enemy, other) {
            if (tt_entity_is_seen_by(enemy, team)) {
                in_sight |= tt_team_bit(other->index);
                break;
            }
        }
    }
    return in_sight;
}

/* Those who fire at a harmless building for want of anything else look again. */
static void let_go_of_harmless(const tt_team *team)
{
    TT_EACH_ENTITY (unit, team) {
        tt_entity target = tt_entity_target(unit);
        if (tt_entity_exists(target) && tt_get(unit, TT_ORDER) != TT_ORDER_ATTACK &&
            tt_entity_is_seen_by(target, team) && tt_is_harmless(target))
            tt_set(unit, TT_TARGET, 0);
    }
}

static void choose_targets(const tt_team *team, int32_t period)
{
    tt_level *level = tt_team_level(team);
    bool is_time_to_look = (level->tick + 1) % period == 0 || tt_team_did(team, TT_DO_ATTACK_MOVE) ||
                           tt_team_did(team, TT_DO_PATROL);
    hunt search = {team, opponents_in_sight(team), period, is_time_to_look, tt_no_entity(level)};
    if (is_time_to_look && level->building_count > 0)
        let_go_of_harmless(team);
    bool has_work_for_all = search.in_sight || (level->game->traits & TT_HEALS);
    for (int i = 0; i < team->slots.count; i++) { /* in grid order, so that the last to look stood near */
        tt_entity unit = {level, team->grid.spots.items[i].slot};
        if (has_work_for_all || tt_get(unit, TT_TARGET) || tt_get(unit, TT_CHASING))
            choose_target(&search, unit);
    }
}

void tt_control_targeting(tt_level *level)
{
    int32_t period = tt_level_ticks_in(level, LOOK_PERIOD_MS);
    TT_EACH_TEAM (team, level)
        choose_targets(team, period);
}
