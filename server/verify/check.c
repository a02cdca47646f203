#include "server/verify/check.h"

#include "server/match/result.h"
#include "server/verify/changes.h"
#include "server/verify/compare.h"

enum { MOST_DIFFERENCES_LISTED = 100 };

void tt_report_divergence(json_t *report, const char *level, int32_t level_run, int32_t tick,
                          json_t *differences)
{
    json_object_update_new(report,
                           json_object_get(report, "tick")
                               ? json_pack("{si si}", "visible_level_run", level_run, "visible_tick", tick)
                               : json_pack("{ss so si si}", "status", "diverged", "level",
                                           tt_json_text(level), "level_run", level_run, "tick", tick));
    json_object_set_new(report, "difference_count", json_integer((json_int_t)json_array_size(differences)));
    while (json_array_size(differences) > MOST_DIFFERENCES_LISTED)
        json_array_remove(differences, json_array_size(differences) - 1);
    json_object_set_new(report, "differences", differences);
}

void tt_report_script_error(json_t *report, const ttp_result *rerun)
{
    if (rerun->error.message)
        json_object_set_new(report, "script_error", tt_script_error_json(&rerun->error));
}

void tt_check_conclude(tt_check *check)
{
    const ttp_replay *replay = &check->replay;
    if (replay->status == TTP_REPLAY_DAMAGED)
        tt_report_conclude(check->report, "unreadable", replay->error);
    else
        tt_report_conclude(check->report, replay->status == TTP_REPLAY_ENDED ? "ok" : "incomplete", NULL);
}

static const tt_package *load_recorded_game(tt_check *check)
{
    ttp_buffer errors = {0};
    check->recorded_game = tt_package_from_files(check->replay.header.files, &errors);
    if (!check->recorded_game)
        tt_report_conclude(check->report, "unreadable", tt_text(&errors));
    ttp_buffer_free(&errors);
    return check->recorded_game;
}

/* Today's game may have lost the level or a team, which is no fault of the replay's. */
static void refuse_plan(tt_check *check, const char *cause)
{
    const ttp_replay_header *header = &check->replay.header;
    if (check->recorded_game)
        tt_report_conclude(check->report, "unreadable", cause);
    else if (!json_object_get(check->report, "tick"))
        tt_report_divergence(check->report, header->level ? header->level : "", 1, 0,
                             json_pack("[o]", tt_difference(json_string("match"), "start",
                                                            json_string("possible"), tt_json_text(cause))));
}

bool tt_check_open(tt_check *check, ttp_bytes replay, tt_demands demands, json_t *report)
{
    *check = (tt_check){.demands = demands, .report = report};
    if (!ttp_replay_open(&check->replay, replay)) {
        tt_check_conclude(check);
        return false;
    }
    const ttp_replay_header *header = &check->replay.header;
    json_object_update_new(report, json_pack("{si si si}", "tick_rate", header->game.tick_rate, "simulation",
                                             header->simulation, "rerun_simulation", TT_SIMULATION_VERSION));
    if (demands.game && !json_object_get(report, "changes"))
        json_object_set_new(report, "changes", tt_game_changes(header->files, demands.game));
    const tt_package *package = demands.game ? demands.game : load_recorded_game(check);
    tt_match_plan plan;
    tt_error error;
    if (package && tt_match_plan_recall(&plan, package, header, &error))
        check->match = tt_match_create(&plan);
    else if (package)
        refuse_plan(check, error.text);
    return check->match;
}

void tt_check_close(tt_check *check)
{
    if (check->match)
        tt_match_free(check->match);
    if (check->recorded_game)
        tt_package_free(check->recorded_game);
    ttp_replay_close(&check->replay);
}

bool tt_check_next(tt_check *check)
{
    if (check->demands.progress)
        atomic_store_explicit(check->demands.progress,
                              (int)(check->replay.offset * TT_WHOLE_JOB / check->replay.file.size),
                              memory_order_relaxed);
    return ttp_replay_next(&check->replay);
}
