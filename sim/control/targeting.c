/* Chooses what each armed unit fires at. A unit keeps its target while it can, and else takes the nearest
 * enemy that its team sees. */
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

enum { LOOK_PERIOD_MS = 500 };

/* Ties go by what the enemies are and where they stand, which reads the same from either side of a
 * mirrored map. The id decides only between twins on one point. */
static bool wins_tie(tt_entity enemy, tt_entity rival)
{
    if (tt_get(enemy, TT_HEALTH) != tt_get(rival, TT_HEALTH))
        return tt_get(enemy, TT_HEALTH) < tt_get(rival, TT_HEALTH);
    const tt_ground *ground = tt_level_ground(enemy.level);
    tt_vec middle = {ground->width * TT_TILE / 2, ground->height * TT_TILE / 2};
    tt_vec a = tt_entity_position(enemy), b = tt_entity_position(rival);
    if (tt_distance_squared(a, middle) != tt_distance_squared(b, middle))
        return tt_distance_squared(a, middle) < tt_distance_squared(b, middle);
    if (!tt_is_same(a, b))
        return a.y != b.y ? a.y < b.y : a.x < b.x;
    return tt_entity_id(enemy) < tt_entity_id(rival);
}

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
            if (distance < least || !tt_entity_exists(nearest) || wins_tie(enemy, nearest)) {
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
    tt_set(unit, TT_TARGET, search->in_sight ? tt_entity_link(nearest_enemy(search, unit, reach)) : 0);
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
    if (order == TT_ORDER_MOVE || order == TT_ORDER_ATTACK ||
        (order == TT_ORDER_FOLLOW && !tt_is_standing(unit)) ||
        (has_target && ((is_marching && !search->is_time_to_look) || tt_entity_has_in_range(unit, target))))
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

void tt_control_targeting(tt_level *level)
{
    int32_t period = tt_level_ticks_in(level, LOOK_PERIOD_MS);
    tt_team_set newly_marching =
        tt_level_teams_that_did(level, TT_DO_ATTACK_MOVE) | tt_level_teams_that_did(level, TT_DO_PATROL);
    TT_EACH_TEAM (team, level) {
        bool is_time_to_look = (level->tick + 1) % period == 0 || tt_team_is_in(team, newly_marching);
        hunt search = {team, opponents_in_sight(team), period, is_time_to_look, {level, TT_NO_SLOT}};
        for (int i = 0; i < team->slots.count; i++) { /* in grid order, so that the last to look stood near */
            tt_entity unit = {level, team->grid.spots.items[i].slot};
            if (search.in_sight || tt_get(unit, TT_TARGET) || tt_get(unit, TT_CHASING))
                choose_target(&search, unit);
        }
    }
}
