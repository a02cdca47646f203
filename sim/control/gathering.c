/* Takes workers between sources and depots. A worker remembers where it gathers and not from what, so a
 * source that runs out under the fog changes nothing until it gets there. */
#include "sim/control/books.h"
#include "sim/control/contest.h"
#include "sim/control/controllers.h"
#include "sim/control/errand.h"
#include "sim/control/lifecycle.h"

enum { NEXT_SOURCE_DISTANCE = 8 * TT_TILE };

static bool takes_load_of(tt_entity depot, tt_entity worker)
{
    return tt_entity_exists(depot) && tt_entity_is_teammate(depot, worker) && tt_entity_is_alive(depot) &&
           tt_entity_is_finished(depot) &&
           tt_is_among(tt_entity_type(depot)->accepts, tt_get(worker, TT_CARGO) - 1);
}

static tt_entity depot_for(tt_entity worker)
{
    if (takes_load_of(tt_entity_leader(worker), worker))
        return tt_entity_leader(worker);
    tt_vec from = tt_entity_position(worker);
    tt_contest nearest = tt_contest_on(worker.level);
    TT_EACH_WITH (depot, tt_entity_team(worker), TT_ACCEPTS)
        if (takes_load_of(depot, worker))
            tt_contest_enter(&nearest, depot, tt_distance_squared(tt_entity_point_from(depot, from), from));
    return nearest.winner;
}

static void unload(tt_entity worker)
{
    tt_team *team = tt_entity_team(worker);
    int32_t load = tt_get(worker, TT_LOAD);
    tt_credit(team, tt_get(worker, TT_CARGO) - 1, load);
    team->economy.gathered = tt_add_capped(team->economy.gathered, load);
    tt_entity_announce(worker, TT_EVENT_DELIVERY, load);
    tt_set(worker, TT_LOAD, 0);
    tt_set(worker, TT_CARGO, 0);
    if (tt_get(worker, TT_TASKS))
        tt_end_errand(worker);
}

static void deliver(tt_entity worker)
{
    tt_entity depot = depot_for(worker);
    tt_set(worker, TT_LEADER, tt_entity_link(depot));
    if (!tt_entity_exists(depot))
        tt_end_errand(worker);
    else if (tt_get_to_entity(worker, depot))
        unload(worker);
}

static tt_entity source_for(tt_entity worker)
{
    const tt_team *team = tt_entity_team(worker);
    const tt_unit_type *type = tt_entity_type(worker);
    tt_entity source = tt_entity_leader(worker);
    if (tt_entity_exists(source) && tt_entity_type(source)->yields == tt_get(worker, TT_SOUGHT) &&
        tt_can_gather_from(team, type, source))
        return source;
    return tt_source_near(team, type, tt_get(worker, TT_SOUGHT), tt_get_vec(worker, TT_HAUNT_X),
                          NEXT_SOURCE_DISTANCE);
}

/* Returns whether its load is ready. */
static bool work_at(tt_entity worker, tt_entity source)
{
    int32_t tick = worker.level->tick;
    tt_set_vec(worker, TT_HAUNT_X, tt_entity_position(source));
    if (!tt_get_to_entity(worker, source))
        tt_set(worker, TT_HARVEST_AT, 0);
    else if (!tt_get(worker, TT_HARVEST_AT))
        tt_set(worker, TT_HARVEST_AT, tick + tt_entity_type(worker)->gather.time);
    return tt_get(worker, TT_HARVEST_AT) && tt_get(worker, TT_HARVEST_AT) <= tick;
}

static void harvest(tt_entity worker)
{
    tt_entity source = source_for(worker);
    tt_set(worker, TT_LEADER, tt_entity_link(source));
    if (!tt_entity_exists(source)) {
        if (!tt_get(worker, TT_SOUGHT) || tt_get_to(worker, tt_get_vec(worker, TT_HAUNT_X), (tt_vec){0}))
            tt_end_errand(worker);
    } else if (work_at(worker, source)) {
        TT_APPEND(worker.level->numbers, worker.slot);
    }
}

static void take_share(tt_entity worker, int32_t demand)
{
    int32_t load = tt_entity_type(worker)->gather.load, left = tt_get(tt_entity_leader(worker), TT_HEALTH);
    tt_set(worker, TT_LOAD, demand > left ? (int32_t)((int64_t)load * left / demand) : load);
    tt_set(worker, TT_CARGO, tt_get(worker, TT_LOAD) ? tt_get(worker, TT_SOUGHT) : 0);
    tt_set(worker, TT_HARVEST_AT, 0);
}

static void deplete(tt_entity source, int32_t *demand)
{
    if (*demand > 0 && *demand >= tt_get(source, TT_HEALTH))
        tt_remove(source, TT_EVENT_LEAVE);
    else
        tt_set(source, TT_HEALTH, tt_get(source, TT_HEALTH) - *demand);
    *demand = 0;
}

/* All of a tick's loads are taken at once, so that no team comes first at the last of a source. */
static void share_out(tt_level *level, const int32_t *workers, int count)
{
    const int32_t *sources = level->entities.columns[TT_LEADER];
    int32_t *demands = level->entities.spare;
    for (int i = 0; i < count; i++)
        demands[sources[workers[i]] - 1] = 0;
    for (int i = 0; i < count; i++) {
        int32_t *demand = &demands[sources[workers[i]] - 1];
        *demand = tt_add_capped(*demand, tt_entity_type((tt_entity){level, workers[i]})->gather.load);
    }
    for (int i = 0; i < count; i++)
        take_share((tt_entity){level, workers[i]}, demands[sources[workers[i]] - 1]);
    for (int i = 0; i < count; i++)
        deplete(tt_linked_entity(level, sources[workers[i]]), &demands[sources[workers[i]] - 1]);
}

void tt_control_gathering(tt_level *level)
{
    level->numbers.count = 0;
    TT_EACH_TEAM (team, level) {
        TT_EACH_WITH (worker, team, TT_GATHERS) {
            if (tt_get(worker, TT_ORDER) != TT_ORDER_GATHER)
                continue;
            if (tt_get(worker, TT_LOAD) > 0)
                deliver(worker);
            else
                harvest(worker);
        }
    }
    share_out(level, level->numbers.items, level->numbers.count);
}
