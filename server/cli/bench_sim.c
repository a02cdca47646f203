#include "proto/snapshot/packed.h"
#include "server/cli/cli.h"
#include "server/match/match.h"
#include "server/util/clock.h"

#include <inttypes.h>

static const double default_seconds = 0.5;

typedef struct {
    int64_t rounds, ticks, unit_ticks, hook_calls;
    double cpu_seconds;
} measure;

/* Each army is sent to the mirror image of where it stands. */
static void send_armies(tt_match *match)
{
    tt_level *level = &match->sim->level;
    for (int team = 0; team < level->game->team_count; team++) {
        const tt_grid *army = &level->teams.items[team].grid;
        ttp_command march = {
            .verb = "attack_move",
            .units.is_all = true,
            .to = {tt_level_ground(level)->width * TT_TILE - (army->low.x + army->high.x) / 2,
                   (army->low.y + army->high.y) / 2, true}};
        tt_match_submit(match, team, 0, &march, 0, &(tt_error){0});
    }
}

static tt_match *open_battle(const tt_package *package, int level, int64_t seed)
{
    tt_match_plan plan = tt_match_plan_usual(package, seed, level);
    tt_match *match = tt_match_create(&plan);
    send_armies(match);
    return match;
}

/* Of the first team's packed snapshots, with seed 1. */
static double bytes_per_visible_unit_tick(const tt_package *package, int level)
{
    tt_match *match = open_battle(package, level, 1);
    const tt_viewpoint *seen = tt_match_viewpoint(match, 0);
    ttp_packed stream;
    ttp_buffer bytes = {0};
    int64_t visible = 0;
    ttp_packed_init(&stream, seen->scene.schema);
    while (!tt_sim_is_decided(match->sim)) {
        tt_match_advance(match);
        ttp_packed_encode(&stream, &seen->frame, &bytes);
        visible += ttp_scene_count(&seen->scene, TTP_ENTITIES);
    }
    double share = (double)bytes.size / (double)visible;
    ttp_buffer_free(&bytes);
    ttp_packed_free(&stream);
    tt_match_free(match);
    return share;
}

static void fight(const tt_package *package, int level, measure *sum)
{
    tt_match *match = open_battle(package, level, ++sum->rounds);
    double start = tt_cpu_seconds();
    while (!tt_sim_is_decided(match->sim))
        tt_match_advance(match);
    sum->cpu_seconds += tt_cpu_seconds() - start;
    sum->ticks += match->sim->run.ticks;
    sum->unit_ticks += match->sim->run.unit_ticks;
    sum->hook_calls += match->sim->run.scores[0]; /* as the scene's script counts them */
    tt_match_free(match);
}

static bool goes_on(const measure *sum, int64_t rounds)
{
    return rounds > 0 ? sum->rounds < rounds : sum->cpu_seconds < default_seconds;
}

static json_t *report(const tt_call *call, const tt_level_rules *rules, measure sum)
{
    double rate = (double)sum.unit_ticks / sum.cpu_seconds;
    const tt_ground *ground = &rules->terrain->ground;
    if (!call->wants_json)
        printf("%-10s on %3dx%-3d %5" PRId64 " rounds %7" PRId64 " ticks %9" PRId64
               " unit-ticks %7.2f M unit-ticks per CPU second\n",
               rules->name, ground->width, ground->height, sum.rounds, sum.ticks, sum.unit_ticks, rate / 1e6);
    return json_pack("{ss si si si sI sI sI sf sI}", "name", rules->name, "units", rules->spawn_count,
                     "width", ground->width, "height", ground->height, "rounds", (json_int_t)sum.rounds,
                     "ticks", (json_int_t)sum.ticks, "unit_ticks", (json_int_t)sum.unit_ticks, "cpu_seconds",
                     sum.cpu_seconds, "unit_ticks_per_cpu_second", (json_int_t)rate);
}

static json_t *measure_battle(const tt_call *call, const tt_package *package, int level, int64_t rounds)
{
    measure sum = {0};
    while (goes_on(&sum, rounds))
        fight(package, level, &sum);
    json_t *figures = report(call, &package->game->levels[level], sum);
    if (!tt_option_text(call, "--stream", NULL))
        return figures;
    double bytes = bytes_per_visible_unit_tick(package, level);
    if (!call->wants_json)
        printf("%-10s streams %.2f bytes per visible unit and tick\n", "", bytes);
    json_object_set_new(figures, "bytes_per_visible_unit_tick", json_real(bytes));
    return figures;
}

/* It takes turns with the battle on the same map, so that both meet the same noise. */
static json_t *measure_hooks(const tt_call *call, const tt_package *package, int level, int64_t rounds)
{
    const tt_level_rules *levels = package->game->levels;
    int twin = 0;
    while (levels[twin].terrain != levels[level].terrain)
        twin++;
    measure scripted = {0}, plain = {0};
    while (goes_on(&scripted, rounds)) {
        fight(package, level, &scripted);
        fight(package, twin, &plain);
    }
    json_t *figures = report(call, &levels[level], scripted);
    double hook_ns = 1e9 * (scripted.cpu_seconds - plain.cpu_seconds) / (double)scripted.hook_calls;
    if (!call->wants_json)
        printf("%-10s is %s with %" PRId64 " calls of hooks, at %.0f ns each\n", "", levels[twin].name,
               scripted.hook_calls, hook_ns);
    json_object_update_new(figures,
                           json_pack("{sI sf s{sI sf}}", "hook_calls", (json_int_t)scripted.hook_calls,
                                     "ns_per_hook_call", hook_ns, "without_scripts", "unit_ticks",
                                     (json_int_t)plain.unit_ticks, "cpu_seconds", plain.cpu_seconds));
    return figures;
}

static int measure_battles(const tt_call *call, const tt_package *package, int64_t rounds)
{
    tt_match_plan plan;
    tt_error error;
    if (!tt_match_plan_make(&plan, package, &(ttp_create){.level = tt_option_text(call, "--battle", NULL)},
                            &error))
        return tt_fail(call, "%s", error.text);
    const tt_game *game = package->game;
    json_t *battles = json_array(), *figures = json_pack("{so}", "battles", battles);
    for (int level = 0; level < game->level_count; level++) {
        if (plan.setup.level != TT_ALL_LEVELS && plan.setup.level != level)
            continue;
        if (tt_has_scripts(game, &game->levels[level]))
            json_object_set_new(figures, "scripted", measure_hooks(call, package, level, rounds));
        else
            json_array_append_new(battles, measure_battle(call, package, level, rounds));
    }
    if (call->wants_json)
        tt_print_json(json_incref(figures));
    json_decref(figures);
    return TT_EXIT_FINE;
}

static int bench(tt_call *call)
{
    int64_t rounds = 0;
    tt_package *package =
        tt_option_number(call, "--rounds", 1, INT32_MAX, &rounds) ? tt_open_game(call, "bench/battle") : NULL;
    if (!package)
        return TT_EXIT_BAD_INPUT;
    int status = measure_battles(call, package, rounds);
    tt_package_free(package);
    return status;
}

const tt_subcommand tt_bench_sim_subcommand = {
    "bench sim",
    "",
    0,
    0,
    "Time the simulation on three battles, with fog and hashing on, and on one with Lua hooks.",
    bench,
    {
        {"--battle", "NAME", "only 100v100, 1000v1000, 5000v5000 or scripted"},
        {"--rounds", "N", "fight each this often, with seeds 1 to N (default: for half a CPU second)"},
        {"--stream", NULL, "fight each once more, and count the bytes of a team's packed snapshots"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick bench sim --battle 1000v1000 --rounds 3"},
};
