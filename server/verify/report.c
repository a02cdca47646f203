#include "server/verify/report.h"

#include "server/verify/commands.h"

#include <stdlib.h>

enum { MOST_DIFFERENCES_SHOWN = 10, MOST_CHANGES_SHOWN = 20 };

void tt_report_conclude(json_t *report, const char *status, const char *error)
{
    json_object_set_new(report, "status", json_string(status));
    if (error)
        json_object_set_new(report, "error", tt_json_text(error));
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void describe_place(const json_t *report, ttp_buffer *text)
{
    int tick = tt_report_number(report, "tick"), run = tt_report_number(report, "level_run");
    int64_t tenths = INT64_C(10) * tick / tt_report_number(report, "tick_rate");
    tt_text_add(text, "level \"%s\"", tt_report_text(report, "level"));
    if (run > 1)
        tt_text_add(text, " (run %d)", run);
    tt_text_add(text, ", tick %d (%d:%02d.%d)", tick, (int)(tenths / 600), (int)(tenths / 10 % 60),
                (int)(tenths % 10));
    const char *stage = tt_report_text(report, "stage");
    if (stage && strcmp(stage, "play") != 0 && strcmp(stage, "over") != 0)
        tt_text_add(text, ", in the %s", stage);
}

static void describe_difference(const json_t *difference, ttp_buffer *text)
{
    char *recorded = json_dumps(json_object_get(difference, "recorded"), JSON_ENCODE_ANY);
    char *rerun = json_dumps(json_object_get(difference, "rerun"), JSON_ENCODE_ANY);
    tt_text_add_line(text, "  %-20s %-8s recorded %.300s, re-run %.300s",
                     tt_report_text(difference, "entity"), tt_report_text(difference, "field"), recorded,
                     rerun);
    free(recorded);
    free(rerun);
}

static void describe_visible_place(const json_t *report, ttp_buffer *text)
{
    int run = tt_report_number(report, "visible_level_run");
    tt_text_add_line(text, "  the state hash differs from there on; the picture shows it at tick %d",
                     tt_report_number(report, "visible_tick"));
    if (run != tt_report_number(report, "level_run"))
        tt_text_add(text, " of level run %d", run);
    tt_text_add(text, ":");
}

static void describe_differences(const json_t *report, ttp_buffer *text)
{
    const json_t *differences = json_object_get(report, "differences");
    int count = tt_report_number(report, "difference_count");
    if (json_object_get(report, "visible_tick"))
        describe_visible_place(report, text);
    for (int i = 0; i < count && i < MOST_DIFFERENCES_SHOWN; i++)
        describe_difference(json_array_get(differences, i), text);
    if (count > MOST_DIFFERENCES_SHOWN)
        tt_text_add_line(text, "  and %d more", count - MOST_DIFFERENCES_SHOWN);
    if (json_is_false(json_object_get(report, "is_visible")))
        tt_text_add_line(text, "  the picture never shows a difference");
}

static void describe_commands(const json_t *commands, ttp_buffer *text)
{
    for (size_t i = 0; i < json_array_size(commands); i++) {
        if (i == 0)
            tt_text_add_line(text, "  the commands before it:");
        tt_text_add_line(text, "    ");
        tt_command_describe(json_array_get(commands, i), text);
    }
}

static void describe_winners(const json_t *report, ttp_buffer *text)
{
    const json_t *has_changed = json_object_get(report, "winner_changed");
    if (!has_changed)
        return;
    const char *was = tt_report_text(json_object_get(report, "recorded_end"), "text"),
               *is = tt_report_text(json_object_get(report, "rerun_end"), "text");
    tt_text_add_line(text, "  the winner %s:", json_is_true(has_changed) ? "has changed" : "is the same");
    if (strcmp(was, is) == 0) {
        tt_text_add(text, " %s", is);
    } else {
        tt_text_add_line(text, "    recorded  %s", was);
        tt_text_add_line(text, "    re-run    %s", is);
    }
}

static void describe_losses(const json_t *report, ttp_buffer *text)
{
    int skipped = tt_report_number(report, "skipped_commands"),
        dropped = tt_report_number(report, "dropped_units");
    if (skipped + dropped > 0)
        tt_text_add_line(text, "  the re-run skipped %d command%s, and dropped %d missing unit%s from others",
                         skipped, plural(skipped), dropped, plural(dropped));
}

static void describe_script_error(const json_t *report, ttp_buffer *text)
{
    const json_t *error = json_object_get(report, "script_error"),
                 *calls = json_object_get(error, "traceback");
    if (error && tt_report_is(report, "ok")) {
        tt_text_add_line(text, "  a script aborts it, as when it was recorded: %s",
                         tt_report_text(error, "message"));
        return;
    }
    if (error)
        tt_text_add_line(text, "  its scripts fail: %s", tt_report_text(error, "message"));
    for (size_t i = 0; i < json_array_size(calls); i++)
        tt_text_add_line(text, "    %s", json_string_value(json_array_get(calls, i)));
}

void tt_change_describe(const json_t *change, ttp_buffer *text)
{
    const char *key = tt_report_text(change, "key"), *was = tt_report_text(change, "recorded"),
               *is = tt_report_text(change, "now");
    if (was || is)
        tt_text_add(text, "%s: %s → %s", key, was ? was : "(none)", is ? is : "(none)");
    else
        tt_text_add(text, "%s: differs from line %d", key, tt_report_number(change, "line"));
}

static void describe_changes(const json_t *changes, const json_t *listed, ttp_buffer *text)
{
    int count = (int)json_array_size(changes);
    if (count > 0 && json_equal(changes, listed)) {
        tt_text_add_line(text, "  the game has changed as above");
        return;
    }
    for (int i = 0; i < count && i < MOST_CHANGES_SHOWN; i++) {
        if (i == 0)
            tt_text_add_line(text, "  the game has changed since it was recorded:");
        tt_text_add_line(text, "    ");
        tt_change_describe(json_array_get(changes, i), text);
    }
    if (count > MOST_CHANGES_SHOWN)
        tt_text_add_line(text, "    and more");
}

static void describe_versions(const json_t *report, ttp_buffer *text)
{
    int recorded = tt_report_number(report, "simulation"),
        rerun = tt_report_number(report, "rerun_simulation");
    if (recorded != rerun)
        tt_text_add_line(text, "  it was recorded with simulation version %d, and this is version %d",
                         recorded, rerun);
}

static void describe_details(const json_t *report, const json_t *previous, ttp_buffer *text)
{
    describe_differences(report, text);
    describe_commands(json_object_get(report, "commands_before"), text);
    describe_winners(report, text);
    describe_losses(report, text);
    describe_script_error(report, text);
    describe_changes(json_object_get(report, "changes"), json_object_get(previous, "changes"), text);
}

static void describe_way_to_see(const json_t *report, ttp_buffer *text)
{
    bool is_later = json_object_get(report, "visible_tick");
    int run = tt_report_number(report, is_later ? "visible_level_run" : "level_run");
    tt_text_add_line(text, "  see it: truetick view");
    tt_text_add_path(text, tt_report_text(report, "path"));
    tt_text_add(text, " --tick %d", tt_report_number(report, is_later ? "visible_tick" : "tick"));
    if (run > 1)
        tt_text_add(text, " --level-run %d", run);
}

void tt_report_describe(const json_t *report, const json_t *previous, ttp_buffer *text)
{
    int ticks = tt_report_number(report, "ticks");
    tt_text_add_line(text, "%s %s: ", tt_report_has_passed(report) ? "ok  " : "FAIL",
                     tt_report_text(report, "path"));
    if (tt_report_is(report, "ok"))
        tt_text_add(text, "%d tick%s", ticks, plural(ticks));
    else if (tt_report_is(report, "incomplete") && json_object_get(report, "skipped_commands"))
        tt_text_add(text, "incomplete: the file ends early, so it has no winners to compare");
    else if (tt_report_is(report, "incomplete"))
        tt_text_add(text, "incomplete: the file ends early, after %d ticks that agree", ticks);
    else if (tt_report_is(report, "unreadable"))
        tt_text_add(text, "unreadable: %s", tt_report_text(report, "error"));
    else
        describe_place(report, text);
    describe_details(report, previous, text);
    if (!tt_report_has_passed(report))
        describe_versions(report, text);
    if (tt_report_is(report, "diverged"))
        describe_way_to_see(report, text);
}

void tt_report_describe_update(const json_t *report, const json_t *previous, ttp_buffer *text)
{
    const char *path = tt_report_text(report, "path");
    if (!tt_report_has_passed(report)) {
        tt_text_add_line(text, "FAIL %s: left as it was: %s", path, tt_report_text(report, "error"));
        describe_script_error(report, text);
        describe_changes(json_object_get(report, "changes"), json_object_get(previous, "changes"), text);
        return;
    }
    if (!json_is_true(json_object_get(report, "updated"))) {
        tt_text_add_line(text, "unchanged %s", path);
        return;
    }
    tt_text_add_line(text, "updated %s: ", path);
    if (tt_report_is(report, "diverged")) {
        tt_text_add(text, "it goes otherwise from ");
        describe_place(report, text);
    } else {
        tt_text_add(text, "it goes as before");
    }
    describe_details(report, previous, text);
    describe_versions(report, text);
}
