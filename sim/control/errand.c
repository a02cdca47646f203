#include "sim/control/errand.h"

#include "sim/chain/bodies.h"
#include "sim/control/contest.h"
#include "sim/control/tasks.h"

enum { ARMS_LENGTH = TT_TILE / 2, MOST_TRIES = 6 };

void tt_end_errand(tt_entity worker)
{
    /* Or those who still go there would take it for one of their group that has arrived. */
    tt_set_vec(worker, TT_GOAL_X, tt_entity_position(worker));
    tt_finish_order(worker);
}

/* It tries the nearest side, and if that is shut the centre, which leads it to any side that is open. */
static void try_again(tt_entity worker, tt_vec centre, tt_vec half_size)
{
    int32_t tries = tt_get(worker, TT_TRIES), radius = tt_entity_type(worker)->radius;
    tt_box beside = tt_box_round(centre, tt_add(half_size, (tt_vec){radius + 1, radius + 1}));
    tt_set_out(worker, tries % 2 ? centre : tt_box_nearest(beside, tt_entity_position(worker)));
    tt_set(worker, TT_CHASING, TT_PURSUING);
    tt_set(worker, TT_TRIES, tries + 1);
}

bool tt_get_to(tt_entity worker, tt_vec centre, tt_vec half_size)
{
    tt_vec at = tt_entity_position(worker);
    tt_vec gap = tt_subtract(tt_box_nearest(tt_box_round(centre, half_size), at), at);
    bool is_there = tt_extent(gap) <= tt_entity_type(worker)->radius + ARMS_LENGTH;
    if (is_there || !tt_is_within(tt_get_vec(worker, TT_GOAL_X), centre, ARMS_LENGTH)) {
        tt_halt(worker);
        tt_set_vec(worker, TT_GOAL_X, centre);
        tt_set(worker, TT_TRIES, 0);
    }
    if (is_there || !tt_is_standing(worker))
        return is_there;
    if (tt_get(worker, TT_TRIES) < MOST_TRIES)
        try_again(worker, centre, half_size);
    else
        tt_end_errand(worker);
    return false;
}

bool tt_can_gather_from(const tt_team *team, const tt_unit_type *worker, tt_entity source)
{
    return tt_is_among(worker->gather.resources, tt_entity_type(source)->yields - 1) &&
           tt_entity_is_alive(source) && tt_entity_is_finished(source) &&
           tt_entity_is_seen_by(source, team) && !tt_team_opposes(team, tt_entity_team(source));
}

tt_entity tt_source_near(const tt_team *team, const tt_unit_type *worker, int32_t resource, tt_vec point,
                         int32_t distance)
{
    tt_level *level = tt_team_level(team);
    tt_contest nearest = tt_contest_on(level);
    TT_EACH_TEAM_IN (owner, level, ~team->rules->opponents) {
        TT_EACH_BODY (spot, owner, point, distance) {
            tt_entity source = {level, spot->slot};
            if (tt_can_gather_from(team, worker, source) &&
                (resource == 0 || resource == tt_entity_type(source)->yields) &&
                tt_is_within(tt_box_nearest(tt_entity_box(source), point), point, distance))
                tt_contest_enter(&nearest, source, tt_distance_squared(spot->at, point));
        }
    }
    return nearest.winner;
}
