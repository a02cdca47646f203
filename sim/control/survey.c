/* Clears the plots of fallen buildings, and keeps each team's chart in step with what it has seen. A team
 * takes a building to stand until it sees the plot empty. */
#include "sim/control/controllers.h"
#include "sim/control/trip.h"
#include "sim/control/vision.h"

static void forget_unconfirmed(tt_chart *chart, int index)
{
    tt_chart_mark(chart, chart->unconfirmed.items[index], false);
    chart->unconfirmed.items[index] = chart->unconfirmed.items[--chart->unconfirmed.count];
}

static void chart_building(tt_team *team, tt_entity building)
{
    tt_chart *chart = &team->planner.chart;
    tt_plot plot = tt_building_plot(building);
    for (int i = chart->unconfirmed.count; i-- > 0;)
        if (tt_plots_overlap(chart->unconfirmed.items[i], plot))
            forget_unconfirmed(chart, i);
    tt_chart_mark(chart, plot, true);
    tt_set(building, TT_CHARTED_BY, tt_get(building, TT_CHARTED_BY) | tt_team_bit(team->index));
}

/* Under fog, neutral units find a building only by touch, so that their way tells nothing of hidden ones. */
static tt_team_set who_notices(tt_entity building)
{
    const tt_level *level = building.level;
    const tt_team *neutral = tt_level_neutral(level);
    bool is_noticed = !level->game->fog || (!tt_team_is_in(neutral, tt_get(building, TT_CHARTED_BY)) &&
                                            tt_bumps_into_plot(neutral, tt_building_plot(building)));
    return tt_get(building, TT_SEEN_BY) | (is_noticed ? tt_team_bit(neutral->index) : 0);
}

static void survey_building(tt_entity building)
{
    tt_level *level = building.level;
    tt_team_set charted_by = tt_get(building, TT_CHARTED_BY), seen_by = who_notices(building);
    if (tt_entity_is_alive(building)) {
        for (tt_team_set teams = seen_by & ~charted_by; teams; teams &= teams - 1)
            chart_building(&level->teams.items[__builtin_ctz(teams)], building);
        return;
    }
    tt_built_ground_mark(&level->built, tt_building_plot(building), false);
    level->building_count--;
    TT_EACH_TEAM (team, level) {
        tt_chart *chart = &team->planner.chart;
        if (tt_team_is_in(team, charted_by & seen_by))
            tt_chart_mark(chart, tt_building_plot(building), false);
        else if (tt_team_is_in(team, charted_by))
            TT_APPEND(chart->unconfirmed, tt_building_plot(building));
    }
}

/* The box round a chart's changes. If one has opened a way, any trip might use it, so that is the whole
 * map. But neutral units that thought again would tell whoever watches them of a fall under the fog. */
static tt_plot plot_of_changes(const tt_team *team, int first)
{
    const tt_chart *chart = &team->planner.chart;
    const tt_ground *known = &chart->known.ground;
    tt_vec low = {known->width, known->height}, high = {0};
    if (chart->has_opened && !(tt_team_is_neutral(team) && tt_team_level(team)->game->fog))
        return (tt_plot){.size = {known->width, known->height}};
    for (const tt_plot *plot = chart->changes.items + first;
         plot < chart->changes.items + chart->changes.count; plot++) {
        low = (tt_vec){tt_min(low.x, plot->corner.x), tt_min(low.y, plot->corner.y)};
        high = (tt_vec){tt_max(high.x, plot->corner.x + plot->size.x),
                        tt_max(high.y, plot->corner.y + plot->size.y)};
    }
    return (tt_plot){low, tt_subtract(high, low)};
}

/* A unit walks on until its team has the work to spare for a new way. */
static void reconsider_trip(tt_entity unit, const tt_planner *planner, tt_plot changed)
{
    int32_t radius = tt_entity_type(unit)->radius, route = tt_get(unit, TT_ROUTE);
    tt_vec end = tt_get_vec(unit, TT_END_X);
    bool has_lost_route = route && !tt_planner_has_route(planner, route);
    if (!has_lost_route && !tt_plots_overlap(changed, tt_plot_round(end, end, radius)) &&
        !tt_plots_overlap(changed,
                          tt_plot_round(tt_entity_position(unit), tt_get_vec(unit, TT_WAYPOINT_X), radius)))
        return;
    tt_set(unit, TT_ROUTE, 0);
    tt_set(unit, TT_GAIT,
           tt_get(unit, TT_GAIT) | TT_NEEDS_WAYPOINT | (tt_get(unit, TT_CHASING) ? 0 : TT_NEEDS_PLACE));
}

static void act_on_changes(tt_team *team, int first_change)
{
    tt_plot changed = plot_of_changes(team, first_change);
    tt_planner_forget(&team->planner, changed);
    TT_EACH_ENTITY (unit, team) {
        if (!tt_is_standing(unit))
            reconsider_trip(unit, &team->planner, changed);
        /* A way to a quarry that was out of reach may have opened. */
        if (tt_get(unit, TT_CHASING) == TT_PURSUING && team->planner.chart.has_opened)
            tt_set(unit, TT_CHASING, TT_STANDING_BY);
    }
}

void tt_control_survey(tt_level *level)
{
    int first_changes[TT_MAX_TEAMS + 1] = {0};
    TT_EACH_TEAM (team, level) {
        first_changes[team->index] = team->planner.chart.changes.count;
        team->planner.chart.has_opened = false;
    }
    TT_EACH_BUILDING (building, level)
        survey_building(building);
    TT_EACH_TEAM (team, level) {
        tt_chart *chart = &team->planner.chart;
        for (int i = chart->unconfirmed.count; i-- > 0;)
            if (tt_sees_plot(team, chart->unconfirmed.items[i]))
                forget_unconfirmed(chart, i);
        if (chart->changes.count > first_changes[team->index])
            act_on_changes(team, first_changes[team->index]);
    }
}
