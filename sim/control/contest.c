#include "sim/control/contest.h"

/* Ties go by what they are and where they stand, which reads the same from either side of a mirrored map. */
bool tt_wins_tie(tt_entity one, tt_entity rival)
{
    if (tt_get(one, TT_HEALTH) != tt_get(rival, TT_HEALTH))
        return tt_get(one, TT_HEALTH) < tt_get(rival, TT_HEALTH);
    tt_vec middle = tt_level_middle(one.level), a = tt_entity_position(one), b = tt_entity_position(rival);
    if (tt_distance_squared(a, middle) != tt_distance_squared(b, middle))
        return tt_distance_squared(a, middle) < tt_distance_squared(b, middle);
    if (!tt_is_same(a, b))
        return a.y != b.y ? a.y < b.y : a.x < b.x;
    return tt_entity_goes_before(one, rival);
}

void tt_contest_enter(tt_contest *contest, tt_entity entrant, int64_t cost)
{
    if (!tt_entity_exists(contest->winner) || cost < contest->least ||
        (cost == contest->least && tt_wins_tie(entrant, contest->winner)))
        *contest = (tt_contest){entrant, cost};
}
