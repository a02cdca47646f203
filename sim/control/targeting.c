/* Chooses what each armed unit fires at. A unit keeps its target while it can, and else takes the nearest
 * enemy that its team sees. */
#include "sim/chain/sieve.h"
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
    const int32_t *warnings;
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
TT_WIDE static tt_entity nearest_enemy(hunt *search, tt_entity unit, int32_t reach)
{
    tt_level *level = unit.level;
    tt_vec from = tt_entity_position(unit);
    tt_entity nearest = {level, TT_NO_SLOT};
    reach = narrow(reach, from, search->last_found);
    int64_t least = tt_square(reach);
    for (tt_team_set teams = search->in_sight; teams; teams &= teams - 1) {
        const tt_grid *enemies = &level->teams.items[__builtin_ctz(teams)].grid;
        TT_EACH_NEAR (spot, enemies, from, reach, least) {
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

/* The ticks in which an enemy as fast as the unit can get from out of its sight into its range. */
static int32_t warning_of(const tt_unit_type *type)
{
    if (!type->weapon)
        return INT32_MAX;
    int32_t lead = (type->sight - type->weapon->range) * TT_FINE;
    return lead < 0 ? 0 : type->speed == 0 ? INT32_MAX : lead / (2 * type->speed);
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
               !(is_marching && search->warnings[unit.slot] >= search->look_period)) {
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

static int32_t longest_look(tt_level *level)
{
    int32_t longest = 0;
    for (int i = 0; i < level->type_runs.count; i++) {
        const tt_unit_type *type = tt_entity_type((tt_entity){level, level->type_runs.items[i].first});
        longest = tt_max(longest, type->weapon ? tt_max(type->sight, type->weapon->range) : 0);
    }
    return longest;
}

/* A box outside which no unit can find a target. */
static tt_box hunting_ground(const hunt *search)
{
    tt_level *level = tt_team_level(search->team);
    if ((level->game->traits & TT_HEALS) || (search->in_sight && level->building_count > 0))
        return (tt_box){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}};
    tt_box box = {{INT32_MAX, INT32_MAX}, {0}};
    int32_t longest = longest_look(level);
    tt_vec reach = {longest, longest};
    TT_EACH_TEAM_IN (other, level, search->in_sight) {
        box = tt_box_with(box, tt_subtract(other->grid.low, reach));
        box = tt_box_with(box, tt_add(other->grid.high, reach));
    }
    return box;
}

/* `marks` comes with the sure shots. Left out are most of those for which choose_target() does nothing. */
TT_WIDE static void mark_choosers(hunt search, tt_box ground, int32_t *restrict marks)
{
    const tt_level *level = tt_team_level(search.team);
    int32_t *const *columns = level->entities.columns;
    const int32_t *orders = columns[TT_ORDER], *targets = columns[TT_TARGET], *chasing = columns[TT_CHASING];
    const int32_t *seen_by = columns[TT_SEEN_BY], *xs = columns[TT_X], *ys = columns[TT_Y];
    int32_t team = tt_team_bit(search.team->index), is_between_looks = tt_mask(!search.is_time_to_look);
    for (int slot = search.team->slots.first, end = slot + search.team->slots.count; slot < end; slot++) {
        int32_t has_none_to_find = tt_mask(tt_clamp(xs[slot], ground.low.x, ground.high.x) != xs[slot]) |
                                   tt_mask(tt_clamp(ys[slot], ground.low.y, ground.high.y) != ys[slot]);
        int32_t marches_on = tt_mask_of_marching(orders[slot]) & is_between_looks;
        int32_t keeps = tt_mask(seen_by[tt_max(targets[slot] - 1, 0)] & team) & (marks[slot] | marches_on) &
                        tt_mask(orders[slot] != TT_ORDER_ATTACK);
        int32_t waits =
            tt_mask(chasing[slot] == 0) &
            (has_none_to_find | (marches_on & tt_mask(search.warnings[slot] >= search.look_period)));
        marks[slot] = ~(targets[slot] ? keeps : waits);
    }
}

static void choose_targets(const tt_team *team, const int32_t *warnings)
{
    tt_level *level = tt_team_level(team);
    int32_t period = tt_level_ticks_in(level, LOOK_PERIOD_MS);
    bool is_time_to_look = (level->tick + 1) % period == 0 || tt_team_did(team, TT_DO_ATTACK_MOVE) ||
                           tt_team_did(team, TT_DO_PATROL);
    hunt search = {team, opponents_in_sight(team), warnings, period, is_time_to_look, tt_no_entity(level)};
    if (is_time_to_look && level->building_count > 0)
        let_go_of_harmless(team);
    mark_choosers(search, hunting_ground(&search), tt_marks_of(level));
    TT_EACH_MARKED (unit, level, team->slots, tt_marks_of(level), TT_ANY_BIT)
        choose_target(&search, unit);
}

void tt_control_targeting(tt_level *level)
{
    tt_mark_sure_shots(level);
    const int32_t *warnings = tt_level_column_of(level, warning_of);
    TT_EACH_TEAM (team, level)
        if (team->slots.count > 0)
            choose_targets(team, warnings);
}
