#include "sim/control/aim.h"

#include "sim/chain/bodies.h"
#include "sim/chain/sieve.h"
#include "sim/control/contest.h"

bool tt_can_affect(const tt_weapon *weapon, tt_entity other)
{
    const tt_unit_type *type = tt_entity_type(other);
    bool is_scenery =
        (type->traits & (TT_IS_PICKUP | TT_YIELDS)) && tt_team_is_neutral(tt_entity_team(other));
    if (is_scenery || tt_effect_on(weapon, type) == 0)
        return false;
    return !weapon->heals || (tt_entity_is_hurt(other) && tt_entity_is_finished(other) && !type->yields);
}

static int32_t plain_range_of(const tt_unit_type *type)
{
    return type->weapon && type->weapon->min_range == 0 ? type->weapon->range : -1;
}

/* A building's wall is never further off than its centre. */
TT_WIDE static void mark_sure_shots(const tt_level *level, const int32_t *ranges, int32_t *restrict marks)
{
    int32_t *const *columns = level->entities.columns;
    const int32_t *targets = columns[TT_TARGET], *xs = columns[TT_X], *ys = columns[TT_Y];
    for (int slot = 0, count = level->sorted_count; slot < count; slot++) {
        int32_t target = tt_max(targets[slot] - 1, 0);
        marks[slot] =
            tt_mask(targets[slot] != 0) &
            tt_mask_within((tt_vec){xs[slot], ys[slot]}, (tt_vec){xs[target], ys[target]}, ranges[slot]);
    }
}

int32_t *tt_mark_sure_shots(tt_level *level)
{
    mark_sure_shots(level, tt_level_column_of(level, plain_range_of), tt_marks_of(level));
    return tt_marks_of(level);
}

tt_entity tt_best_target(tt_entity unit, const tt_weapon *weapon, int32_t reach)
{
    tt_level *level = unit.level;
    const tt_team *team = tt_entity_team(unit);
    tt_vec from = tt_entity_position(unit);
    tt_contest nearest = tt_contest_on(level);
    TT_EACH_TEAM_IN (other, level, weapon->heals ? team->rules->allies : team->rules->opponents) {
        TT_EACH_BODY (spot, other, from, reach) {
            tt_entity seen = {level, spot->slot};
            if (seen.slot == unit.slot || !tt_entity_is_seen_by(seen, team))
                continue;
            int64_t distance = tt_distance_squared(from, tt_entity_point_from(seen, from));
            if (distance <= tt_square(reach) && distance >= tt_square(weapon->min_range) &&
                tt_can_affect(weapon, seen))
                tt_contest_enter(&nearest, seen,
                                 distance + (tt_is_harmless(seen) ? tt_square(reach) + 1 : 0));
        }
    }
    return nearest.winner;
}
