/* Walks real units through path problems: one at a time, or a whole army at once. */
#include "server/cli/cli.h"
#include "server/cli/scenario.h"
#include "server/util/clock.h"
#include "sim/control/trip.h"

#include <math.h>
#include <stdlib.h>

/* A unit takes under 7 ticks a tile, so one that needs this long is lost. */
enum { PATIENCE_TICKS_A_TILE = 40, PATIENCE_TICKS = 2000 };

typedef struct {
    int units, arrived, in_wall;
    int64_t ticks;
    double cpu_seconds, worst_tick_seconds;
} walks;

static double tiles_between(tt_vec a, tt_vec b)
{
    return sqrt((double)tt_distance_squared(a, b)) / TT_TILE;
}

/* Sends the units at every `stride`th slot from `first`. */
static void send_to(tt_match *match, int32_t first, int32_t stride, tt_vec goal)
{
    const ttp_scene *scene = &tt_match_viewpoint(match, 0)->scene;
    TT_LIST(ttp_unit) units = {0};
    for (int32_t slot = first; slot < ttp_scene_count(scene, TTP_ENTITIES); slot += stride)
        TT_APPEND(units, (ttp_unit){.handle = ttp_scene_entity(scene, slot).handle});
    ttp_command move = {
        .verb = "move", .units.listed = {units.items, units.count}, .to = {goal.x, goal.y, true}};
    tt_match_submit(match, 0, 0, &move, 0, &(tt_error){0});
    free(units.items);
}

/* Returns whether any unit still has its order. */
static bool walk_a_tick(tt_match *match, walks *sum)
{
    double start = tt_cpu_seconds();
    tt_match_advance(match);
    double spent = tt_cpu_seconds() - start;
    sum->ticks++;
    sum->cpu_seconds += spent;
    sum->worst_tick_seconds = fmax(sum->worst_tick_seconds, spent);
    bool is_busy = false;
    TT_EACH_ENTITY (unit, &match->sim->level.teams.items[0]) {
        is_busy |= tt_get(unit, TT_ORDER) != TT_ORDER_IDLE;
        sum->in_wall += !tt_ground_fits(tt_level_ground(unit.level), tt_entity_position(unit),
                                        tt_entity_type(unit)->radius);
    }
    return is_busy;
}

/* Returns the length that it walked. */
static double walk_alone(const tt_package *package, int level, const tt_path_problem *problem, walks *sum)
{
    tt_match_plan plan = tt_match_plan_usual(package, 0, level);
    tt_match *match = tt_match_create(&plan);
    tt_entity unit = {&match->sim->level, 0};
    send_to(match, 0, 1, problem->goal);
    double length = 0;
    for (bool is_busy = true;
         is_busy && unit.level->tick < PATIENCE_TICKS + PATIENCE_TICKS_A_TILE * problem->optimum;) {
        tt_vec from = tt_entity_position(unit);
        is_busy = walk_a_tick(match, sum);
        length += tiles_between(from, tt_entity_position(unit));
    }
    sum->units++;
    sum->arrived += tt_is_same(tt_entity_position(unit), problem->goal);
    tt_match_free(match);
    return length;
}

static json_t *walks_json(const walks *sum)
{
    return json_pack("{si si si sI sf sf}", "units", sum->units, "arrived", sum->arrived, "in_wall",
                     sum->in_wall, "ticks", (json_int_t)sum->ticks, "cpu_seconds", sum->cpu_seconds,
                     "worst_tick_ms", sum->worst_tick_seconds * 1000);
}

static json_t *walk_each(const tt_scenario *scenario, walks *sum, ttp_buffer *errors)
{
    double ratios = 0, worst_ratio = 0;
    int too_long = 0;
    for (int first = 0; first < scenario->problems.count; first += TT_MAX_DEFINITIONS) {
        int count = tt_min(scenario->problems.count - first, TT_MAX_DEFINITIONS);
        tt_package *package = tt_scenario_game(scenario, first, count, 1, errors);
        if (!package)
            return NULL;
        for (int level = 0; level < count; level++) {
            const tt_path_problem *problem = &scenario->problems.items[first + level];
            double length = walk_alone(package, level, problem, sum);
            double ratio = problem->optimum > 0 ? length / problem->optimum : 1;
            ratios += ratio;
            worst_ratio = fmax(worst_ratio, ratio);
            too_long += length > 1.15 * problem->optimum + 2;
        }
        tt_package_free(package);
    }
    json_t *figures = walks_json(sum);
    json_object_update_new(figures, json_pack("{sf sf si}", "mean_ratio", ratios / sum->units, "worst_ratio",
                                              worst_ratio, "too_long", too_long));
    return figures;
}

/* Unit i starts at problem i. In groups it goes to that problem's goal; scattered, each round of units
 * goes to other goals, so that no two have both start and goal in common. */
static tt_vec goal_of(const tt_scenario *scenario, int unit, bool is_scattered)
{
    int count = scenario->problems.count, round = is_scattered ? unit / count : 0;
    return scenario->problems.items[(unit + round * (count / 12 + 1)) % count].goal;
}

static json_t *walk_army(const tt_scenario *scenario, const tt_package *package, bool is_scattered,
                         walks *sum)
{
    tt_match_plan plan = tt_match_plan_usual(package, 0, 0);
    tt_match *match = tt_match_create(&plan);
    const tt_team *army = &match->sim->level.teams.items[0];
    const tt_level *level = &match->sim->level;
    int commands = is_scattered ? army->living : tt_min(army->living, scenario->problems.count);
    double longest = 0;
    for (int i = 0; i < commands; i++)
        send_to(match, i, commands, goal_of(scenario, i, is_scattered));
    for (int i = 0; i < scenario->problems.count; i++)
        longest = fmax(longest, scenario->problems.items[i].optimum);

    bool *has_set_out = tt_allocate(army->living, sizeof *has_set_out);
    int all_moving_tick = 0;
    while (walk_a_tick(match, sum) && level->tick < PATIENCE_TICKS + PATIENCE_TICKS_A_TILE * longest) {
        TT_EACH_ENTITY (unit, army) {
            has_set_out[unit.slot] |= tt_is_walking(unit) || tt_is_standing(unit);
            all_moving_tick = has_set_out[unit.slot] ? all_moving_tick : level->tick;
        }
    }
    /* Units with one goal settle round it. */
    int32_t slack = 2 * TT_TILE + (int32_t)(TT_TILE * sqrt((double)army->living / scenario->problems.count));
    TT_EACH_ENTITY (unit, army)
        sum->arrived += tt_get(unit, TT_ORDER) == TT_ORDER_IDLE &&
                        tt_entity_is_within(unit, goal_of(scenario, unit.slot, is_scattered), slack);
    sum->units = army->living;
    json_t *figures = walks_json(sum);
    json_object_set_new(figures, "all_moving_tick", json_integer(all_moving_tick + 1));
    free(has_set_out);
    tt_match_free(match);
    return figures;
}

static json_t *walk(const tt_call *call, const tt_scenario *scenario, int army, walks *sum,
                    ttp_buffer *errors)
{
    if (army == 0)
        return walk_each(scenario, sum, errors);
    tt_package *package = tt_scenario_game(scenario, 0, 1, army, errors);
    if (!package)
        return NULL;
    json_t *figures = walk_army(scenario, package, tt_option_text(call, "--scatter", NULL), sum);
    tt_package_free(package);
    return figures;
}

static void print_figures(json_t *figures)
{
    const char *name;
    json_t *value;
    json_object_foreach (figures, name, value)
        printf(json_is_integer(value) ? "%-16s %.0f\n" : "%-16s %.4f\n", name, json_number_value(value));
    json_decref(figures);
}

static int bench(tt_call *call)
{
    int64_t army = 0;
    if (!tt_option_number(call, "--army", 1, TT_MAX_ENTITIES, &army))
        return TT_EXIT_BAD_INPUT;
    tt_scenario scenario;
    ttp_buffer errors = {0};
    walks sum = {0};
    bool is_loaded = tt_scenario_load(&scenario, call->operands.items[0], call->operands.items[1], &errors);
    json_t *figures = is_loaded ? walk(call, &scenario, (int)army, &sum, &errors) : NULL;
    tt_scenario_free(&scenario);
    if (!figures)
        return tt_fail_with(call, &errors);
    if (call->wants_json)
        tt_print_json(figures);
    else
        print_figures(figures);
    return sum.arrived == sum.units && sum.in_wall == 0 ? TT_EXIT_FINE : TT_EXIT_CHECK_FAILED;
}

const tt_subcommand tt_bench_paths_subcommand = {
    "bench paths",
    "MAP SCEN",
    2,
    2,
    "Walk a unit through each problem of a Moving AI scenario.",
    bench,
    {
        {"--army", "N", "walk this many at once, in one group for each problem"},
        {"--scatter", NULL, "give each unit of the army its own pair of start and goal"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick bench paths arena.map arena.map.scen --army 2000"},
};
