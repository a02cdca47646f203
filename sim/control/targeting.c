/* Chooses what each armed unit fires at. A unit keeps its target while it can, and else takes the nearest
 * enemy that its team sees. */
#include "sim/control/controllers.h"
#include "sim/control/trip.h"

enum { LOOK_PERIOD_MS = 400 };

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

static tt_entity nearest_enemy(const tt_team *team, tt_team_set in_sight, tt_vec from, int32_t reach)
{
    tt_level *level = tt_team_level(team);
    tt_entity nearest = {level, TT_NO_SLOT};
    int64_t least = tt_square(reach);
    for (; in_sight; in_sight &= in_sight - 1) {
        const tt_grid *enemies = &level->teams.items[__builtin_ctz(in_sight)].grid;
        TT_EACH_SPOT (spot, enemies, from, reach) {
            int64_t distance = tt_distance_squared(spot->at, from);
            tt_entity enemy = {level, spot->slot};
            if (distance > least || !tt_entity_is_seen_by(enemy, team))
                continue;
            if (distance < least || !tt_entity_exists(nearest) || wins_tie(enemy, nearest)) {
                least = distance;
                nearest = enemy;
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
    if (tt_is_standing(unit)) {
        tt_become_idle(unit);
        return;
    }
    tt_set(unit, TT_ORDER, TT_ORDER_ATTACK_MOVE);
    tt_set(unit, TT_CHASING, false);
    tt_set_vec(unit, TT_GOAL_X, tt_get_vec(unit, TT_END_X));
}

/* How far the unit looks for a new target in this tick: 0 for not at all. */
static int32_t reach_of_look(tt_entity unit, const tt_unit_type *type, bool is_time_to_look)
{
    tt_order order = tt_get(unit, TT_ORDER);
    tt_entity target = tt_entity_target(unit);
    if (order == TT_ORDER_MOVE || order == TT_ORDER_ATTACK ||
        (tt_entity_exists(target) && tt_entity_has_in_range(unit, target)))
        return 0;
    if (order == TT_ORDER_ATTACK_MOVE) {
        bool has_lost_target = !tt_entity_exists(target) && tt_get(unit, TT_CHASING);
        if (is_time_to_look || has_lost_target)
            return tt_max(type->sight, type->weapon->range);
        if (tt_entity_exists(target))
            return 0;
    }
    return tt_get(unit, TT_LOADED_AT) <= unit.level->tick ? type->weapon->range : 0;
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
    bool is_time_to_look = (level->tick + 1) % tt_level_ticks_in(level, LOOK_PERIOD_MS) == 0;
    TT_EACH_TEAM (team, level) {
        tt_team_set in_sight = opponents_in_sight(team);
        TT_EACH_ENTITY (unit, team) {
            tt_entity target = tt_entity_target(unit);
            if (tt_entity_exists(target) && !tt_entity_is_seen_by(target, team))
                lose_sight(unit);
            const tt_unit_type *type = tt_entity_type(unit);
            int32_t reach = in_sight && type->weapon ? reach_of_look(unit, type, is_time_to_look) : 0;
            if (reach > 0)
                tt_set(unit, TT_TARGET,
                       tt_entity_link(nearest_enemy(team, in_sight, tt_entity_position(unit), reach)));
        }
    }
}
