#include "server/util/files.h"
#include "server/verify/check.h"

static json_t *blank_report(void)
{
    return json_pack("{sn sn sb si}", "path", "status", "passed", false, "ticks", 0);
}

/* Returns whether the replay could be played. */
static bool check_once(ttp_bytes replay, tt_demands demands, json_t *report, void (*how)(tt_check *check))
{
    tt_check check;
    bool is_first = json_is_null(json_object_get(report, "status"));
    bool is_playable = tt_check_open(&check, replay, demands, report);
    if (is_playable)
        how(&check);
    if (is_playable && is_first)
        json_object_set_new(report, "ticks", json_integer(check.match->sim->ticks));
    tt_check_close(&check);
    return is_playable;
}

static bool is_merely_cut_short(const json_t *report)
{
    bool has_begun = tt_report_number(report, "tick_rate") > 0;
    return has_begun && tt_report_is(report, "incomplete") && !json_object_get(report, "script_error");
}

/* Only a failure pays for its story, with a second run. */
json_t *tt_verify_as(ttp_bytes replay, tt_demands demands)
{
    json_t *report = blank_report();
    if (demands.demands_only_winners ||
        (check_once(replay, demands, report, tt_check_exactly) && tt_report_is(report, "diverged")))
        check_once(replay, demands, report, tt_check_outcome);
    bool is_excused = demands.allows_incomplete && is_merely_cut_short(report);
    json_object_set_new(report, "passed", json_boolean(tt_report_is(report, "ok") || is_excused));
    return report;
}

json_t *tt_examine_file(const char *path, tt_examination *examine, const void *context, tt_demands demands)
{
    ttp_buffer content = {0};
    tt_error error;
    json_t *report;
    if (tt_read_file(path, TT_MAX_REPLAY_BYTES, &content, &error)) {
        report = examine(ttp_buffer_bytes(&content), context, demands);
    } else {
        report = blank_report();
        tt_report_conclude(report, "unreadable", error.text);
    }
    ttp_buffer_free(&content);
    json_object_set_new(report, "path", tt_json_text(path));
    return report;
}

static json_t *verify(ttp_bytes replay, const void *context, tt_demands demands)
{
    return tt_verify_as(replay, demands);
}

json_t *tt_verify_file(const char *path, tt_demands demands)
{
    return tt_examine_file(path, verify, NULL, demands);
}
