/* Takes builders to their plots, lays foundations, and adds each builder's work. */
#include "sim/chain/bodies.h"
#include "sim/control/books.h"
#include "sim/control/controllers.h"
#include "sim/control/errand.h"
#include "sim/control/lifecycle.h"
#include "sim/control/turns.h"

static int32_t health_after(const tt_unit_type *type, int32_t work)
{
    int32_t first = tt_max(type->health / 10, 1);
    return first + (int32_t)((int64_t)(type->health - first) * work / type->time);
}

static bool needs_work(tt_entity site)
{
    return tt_entity_exists(site) && tt_entity_is_alive(site) && !tt_entity_is_finished(site) &&
           !tt_get(site, TT_LEAVES_AT);
}

static void add_work(tt_entity site)
{
    const tt_unit_type *type = tt_entity_type(site);
    int32_t done = type->time - tt_get(site, TT_WORK_LEFT);
    int32_t gain = health_after(type, done + 1) - health_after(type, done);
    tt_set(site, TT_HEALTH, tt_min(tt_get(site, TT_HEALTH) + gain, type->health));
    tt_set(site, TT_WORK_LEFT, tt_get(site, TT_WORK_LEFT) - 1);
    if (tt_entity_is_finished(site)) {
        tt_commission(site);
        tt_entity_announce(site, TT_EVENT_FINISH, 0);
    }
}

static bool is_foundation_of(tt_entity site, const tt_spawn *plan)
{
    return tt_is_same(tt_entity_position(site), plan->at) && tt_get(site, TT_TEAM) == plan->team &&
           tt_get(site, TT_TYPE) == plan->type && tt_entity_is_alive(site) && !tt_entity_is_finished(site);
}

/* The foundation that another builder has laid for the same plan, perhaps in this very tick. */
static tt_entity foundation_of(tt_level *level, const tt_spawn *plan)
{
    TT_EACH_SPOT (spot, &level->teams.items[plan->team].grid, plan->at, 0)
        if (is_foundation_of((tt_entity){level, spot->slot}, plan))
            return (tt_entity){level, spot->slot};
    for (tt_entity newborn = {level, level->sorted_count}; newborn.slot < level->entities.count;
         newborn.slot++)
        if (is_foundation_of(newborn, plan))
            return newborn;
    return tt_no_entity(level);
}

/* Others are moved off the plot, but not opponents, nor what cannot move. */
static bool is_occupied(const tt_team *team, tt_plot plot)
{
    tt_level *level = tt_team_level(team);
    TT_EACH_TEAM (other, level) {
        TT_EACH_BODY (spot, other, tt_plot_centre(plot), tt_extent(plot.size) * TT_TILE / 2) {
            tt_entity unit = {level, spot->slot};
            const tt_unit_type *type = tt_entity_type(unit);
            if (type->layer == TT_ON_GROUND && tt_entity_is_alive(unit) &&
                (type->speed == 0 || tt_team_opposes(team, other)) &&
                tt_plots_overlap(plot, tt_plot_round(spot->at, spot->at, type->radius - 1)))
                return true;
        }
    }
    return false;
}

static tt_entity lay_foundation(tt_team *team, const tt_spawn *plan)
{
    tt_level *level = tt_team_level(team);
    const tt_unit_type *type = &level->game->types[plan->type];
    if (!tt_can_pay(&team->economy, &type->cost) || !tt_has_supply_for(team, type) ||
        is_occupied(team, tt_plot_at(plan->at, type->footprint)))
        return tt_no_entity(level);
    tt_entity site = tt_bear(level, plan, type->time);
    if (tt_entity_exists(site)) {
        tt_pay(team, &type->cost);
        tt_set(site, TT_HEALTH, health_after(type, 0));
    }
    return site;
}

static void pursue_plan(tt_entity builder)
{
    tt_level *level = builder.level;
    tt_spawn plan = {.team = tt_get(builder, TT_TEAM),
                     tt_get(builder, TT_BLUEPRINT) - 1,
                     .at = tt_get_vec(builder, TT_GOAL_X)};
    const tt_unit_type *type = &level->game->types[plan.type];
    bool is_free = tt_ground_has_room(tt_level_ground(level), tt_plot_at(plan.at, type->footprint));
    tt_entity site = is_free ? tt_no_entity(level) : foundation_of(level, &plan);
    if (!tt_entity_exists(site) && tt_get_to(builder, plan.at, tt_type_half_size(type))) {
        if (is_free)
            site = lay_foundation(tt_entity_team(builder), &plan);
        else
            tt_end_errand(builder);
    }
    if (tt_entity_exists(site)) {
        tt_set(builder, TT_LEADER, tt_entity_link(site));
        tt_set(builder, TT_BLUEPRINT, 0);
    }
}

static void build(tt_entity builder)
{
    tt_entity site = tt_entity_leader(builder);
    if (tt_get(builder, TT_BLUEPRINT))
        pursue_plan(builder);
    else if (!needs_work(site))
        tt_end_errand(builder);
    else if (tt_get_to_entity(builder, site))
        add_work(site);
}

static void run_builders(tt_team *team)
{
    TT_EACH_WITH (builder, team, TT_BUILDS)
        if (tt_get(builder, TT_ORDER) == TT_ORDER_BUILD)
            build(builder);
}

void tt_control_construction(tt_level *level)
{
    if (level->game->traits & TT_BUILDS)
        tt_take_turns(level, run_builders);
}
