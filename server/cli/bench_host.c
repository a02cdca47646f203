#include "server/cli/bench_host/trial.h"
#include "server/cli/cli.h"
#include "server/cli/version.h"

#include <math.h>
#include <string.h>

enum { MOST_MATCHES = 2000, MOST_UNITS = 10000, MOST_CLIENTS = 10000, MOST_IN_ALL = 16000, LONGEST_S = 600 };
enum { HIGHEST_CORE = 1023 };

typedef struct {
    const char *key, *label;
    int decimals;
    double value;
} figure;

static double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

static void add_figures(json_t *report, const tt_call *call, const figure *figures, int count)
{
    for (const figure *next = figures; next < figures + count; next++) {
        double scale = pow(10, next->decimals);
        json_object_set_new(report, next->key,
                            next->decimals > 0 ? json_real(round(next->value * scale) / scale)
                                               : json_integer(llround(next->value)));
        if (!call->wants_json)
            printf("%12.*f  %s\n", next->decimals, next->value, next->label);
    }
}

/* A match-second is one of play and not of the clock, so a server that falls behind looks no cheaper. */
static void add_costs(json_t *report, const tt_call *call, tt_workload work, const tt_host_figures *got,
                      int32_t tick_rate)
{
    const tt_reading *before = &got->before, *after = &got->after;
    double cpu_s = after->cpu_s - before->cpu_s, steps = after->steps - before->steps;
    double matches = (double)work.matches, load[3];
    uv_loadavg(load);
    const figure figures[] = {
        {"cpu_ms_per_match_second", "ms of CPU per match-second", 3, ratio(1000 * cpu_s, steps / tick_rate)},
        {"cpu_sys_share", "of that in the kernel", 2,
         fmin(ratio(after->system_s - before->system_s, cpu_s), 1)},
        {"matches_per_core", "matches would fill a core", 1, ratio(steps / tick_rate, cpu_s)},
        {"tick_hz", "ticks a second", 2, ratio(steps / matches, after->at_s - before->at_s)},
        {"late_ms_p50", "ms late, the median tick", 2, tt_lateness_quantile_ms(before, after, 0.5)},
        {"late_ms_p99", "ms late, the 99th percentile", 2, tt_lateness_quantile_ms(before, after, 0.99)},
        {"late_ms_max", "ms late at most", 2, tt_lateness_quantile_ms(before, after, 1)},
        {"load_average", "was the machine's load average", 2, load[0]},
        {"rss_idle_mib", "MiB resident when idle", 1, got->idle.resident_mib},
        {"rss_mib", "MiB resident at the end", 1, after->resident_mib},
        {"rss_kib_per_match", "KiB more for each match", 0,
         1024 * (after->resident_mib - got->idle.resident_mib) / matches},
    };
    add_figures(report, call, figures, TT_COUNT_OF(figures));
}

static void add_traffic(json_t *report, const tt_call *call, tt_workload work, const tt_host_figures *got)
{
    double client_seconds =
        (double)(work.matches * (work.clients + work.spectators)) * (got->after.at_s - got->before.at_s);
    double bytes = (double)got->traffic.payload_bytes, snapshots = (double)got->traffic.snapshots;
    const tt_findings *seen = &got->player;
    double visible = ratio((double)seen->units, (double)seen->steps), followed = (double)seen->followed;
    const figure figures[] = {
        {"patches_per_client_second", "snapshots per client-second", 2, ratio(snapshots, client_seconds)},
        {"reads_per_client_second", "reads that brought them", 2,
         ratio((double)got->traffic.reads, client_seconds)},
        {"payload_bytes_per_client_second", "bytes per client-second", 0, ratio(bytes, client_seconds)},
        {"bytes_per_visible_unit_tick", "bytes per visible unit and tick", 3,
         ratio(bytes, snapshots * visible)},
        {"mean_visible_units", "units in the checked player's view", 1, visible},
        {"moving_share", "of them move in a tick", 3, ratio((double)seen->moved, followed)},
        {"health_change_share", "change their health", 3, ratio((double)seen->changed_health, followed)},
    };
    add_figures(report, call, figures, TT_COUNT_OF(figures));
}

/* Returns whether all passed. */
static bool add_checks(json_t *report, const tt_call *call, const tt_host_figures *got)
{
    const tt_findings *player = &got->player, *spectator = &got->spectator;
    const figure decoded[] = {
        {"sdk_ticks_decoded", "ticks decoded and compared for a player", 0, (double)player->steps},
        {"spectator_ticks_decoded", "for a spectator", 0, (double)spectator->steps},
    };
    const figure faults[] = {
        {"sdk_wrong_units", "wrong units", 0, (double)(player->wrong_units + spectator->wrong_units)},
        {"sdk_wrong_ticks", "wrong ticks", 0, (double)(player->wrong_steps + spectator->wrong_steps)},
        {"sdk_skipped_ticks", "skipped ticks", 0, (double)(player->skipped_steps + spectator->skipped_steps)},
        {"clients_dropped", "clients dropped", 0, got->dropped},
        {"replays_wrong", "replays that fail to verify, of one", 0, !got->replay_verifies},
    };
    add_figures(report, call, decoded, TT_COUNT_OF(decoded));
    add_figures(report, call, faults, TT_COUNT_OF(faults));
    bool is_ok = player->steps > 0 && (spectator->steps > 0 || !got->has_spectator);
    for (int i = 0; i < TT_COUNT_OF(faults); i++)
        is_ok &= faults[i].value == 0;
    return is_ok;
}

static int tell(const tt_call *call, tt_workload work, const tt_host_figures *got, int32_t tick_rate)
{
    json_t *report =
        json_pack("{sb sb ss si si si si si si s{ss}}", "ok", false, "fog", work.has_fog, "timer",
                  "staggered", "matches", (int)work.matches, "units", (int)work.units, "clients",
                  (int)work.clients, "spectators", (int)work.spectators, "seconds", (int)work.seconds,
                  "warmup", (int)work.warmup_s, "versions", "truetick", TT_VERSION);
    add_costs(report, call, work, got, tick_rate);
    add_traffic(report, call, work, got);
    bool is_ok = add_checks(report, call, got);
    json_object_set_new(report, "ok", json_boolean(is_ok));
    if (call->wants_json)
        tt_print_json(json_incref(report));
    else
        puts(is_ok ? "ok" : "FAIL");
    json_decref(report);
    return is_ok ? TT_EXIT_FINE : TT_EXIT_CHECK_FAILED;
}

static bool read_workload(const tt_call *call, tt_workload *work)
{
    *work = (tt_workload){10,
                          200,
                          4,
                          .seconds = 15,
                          .warmup_s = 5,
                          .core = TT_ANY_CORE,
                          .has_fog = tt_option_text(call, "--fog", NULL)};
    return tt_option_number(call, "--matches", 1, MOST_MATCHES, &work->matches) &&
           tt_option_number(call, "--units", 2, MOST_UNITS, &work->units) &&
           tt_option_number(call, "--clients", 1, MOST_CLIENTS, &work->clients) &&
           tt_option_number(call, "--spectators", 0, MOST_CLIENTS, &work->spectators) &&
           tt_option_number(call, "--seconds", 1, LONGEST_S, &work->seconds) &&
           tt_option_number(call, "--warmup", 0, LONGEST_S, &work->warmup_s) &&
           tt_option_number(call, "--core", 0, HIGHEST_CORE, &work->core);
}

static int bench(tt_call *call)
{
    tt_workload work;
    if (!read_workload(call, &work))
        return TT_EXIT_BAD_INPUT;
    if (work.matches * (work.clients + work.spectators) > MOST_IN_ALL)
        return tt_fail(call, "all matches together can have %d clients and spectators", MOST_IN_ALL);
    if (strcmp(tt_option_text(call, "--timer", "staggered"), "staggered") != 0)
        return tt_fail(call,
                       "--timer takes only \"staggered\": the server always spreads its matches' ticks");
    tt_package *crowd = tt_open_game(call, "bench/crowd");
    if (!crowd)
        return TT_EXIT_BAD_INPUT;
    tt_host_figures got;
    tt_error error;
    int status = tt_run_host_trial(crowd, work, &got, &error) ? tell(call, work, &got, crowd->game->tick_rate)
                                                              : tt_fail(call, "%s", error.text);
    tt_package_free(crowd);
    return status;
}

const tt_subcommand tt_bench_host_subcommand = {
    "bench host",
    "",
    0,
    0,
    "Measure a server that hosts walking crowds for WebSocket clients on loopback.",
    bench,
    {
        {"--matches", "N", "host this many at once (default: 10)"},
        {"--units", "N", "in each match (default: 200)"},
        {"--clients", "N", "in each match; the first 32 play, and the rest watch (default: 4)"},
        {"--spectators", "N", "more clients in each match, who watch (default: 0)"},
        {"--fog", NULL, "show each team only what its units see"},
        {"--seconds", "N", "measure for this long (default: 15)"},
        {"--warmup", "N", "after this many seconds (default: 5)"},
        {"--core", "N", "keep the server to this core, counted from 0, and the clients off it"},
        {"--timer", "KIND", "only staggered; it is here so that a peer's command line fits"},
        TT_JSON_OPTION,
    },
    .examples = {"truetick bench host --matches 100 --fog", "truetick bench host --matches 1 --clients 500"},
};
