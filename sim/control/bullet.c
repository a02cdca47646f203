#include "sim/control/bullet.h"

#include "sim/chain/bodies.h"
#include "sim/control/aim.h"
#include "sim/control/contest.h"

/* The point of a way that is nearest to another. */
static tt_vec nearest_on(tt_vec from, tt_vec way, tt_vec point)
{
    int64_t whole = tt_dot(way, way), part = tt_dot(tt_subtract(point, from), way);
    if (part <= 0 || part >= whole)
        return part <= 0 ? from : tt_add(from, way);
    return tt_add(from, tt_scale(way, part, whole));
}

/* For a building it looks twice, since the wall that is nearest to the start may not be so further on. */
static bool meets(tt_entity body, tt_vec from, tt_vec way, int32_t radius, tt_vec *where)
{
    *where = nearest_on(from, way, tt_entity_point_from(body, from));
    *where = nearest_on(from, way, tt_entity_point_from(body, *where));
    return tt_is_within(*where, tt_entity_point_from(body, *where), radius + tt_entity_girth(body));
}

tt_entity tt_first_in_the_way(const tt_strike *bullet, tt_vec from, tt_vec to, tt_vec *where)
{
    tt_level *level = tt_team_level(bullet->team);
    const tt_weapon *weapon = bullet->weapon;
    tt_vec way = tt_subtract(to, from), middle = tt_add(from, tt_scale(way, 1, 2));
    int32_t reach = tt_extent(way) / 2 + 1 + weapon->bullet;
    tt_contest first = tt_contest_on(level);
    TT_EACH_TEAM_IN (team, level, tt_teams_struck(bullet->team, weapon)) {
        TT_EACH_BODY (spot, team, middle, reach) {
            tt_entity body = {level, spot->slot};
            if (body.slot != bullet->target.slot && meets(body, from, way, weapon->bullet, where) &&
                tt_can_affect(weapon, body))
                tt_contest_enter(&first, body, tt_distance_squared(from, tt_entity_point_from(body, from)));
        }
    }
    if (tt_entity_exists(first.winner))
        meets(first.winner, from, way, weapon->bullet, where);
    return first.winner;
}
