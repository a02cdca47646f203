/* A verification's report for people, and for CI. */
#include "server/verify/verify.h"
#include "sim/stage/sim.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DIFFERENCES_SHOWN = 10 };

static int number_in(const json_t *report, const char *key)
{
    return (int)json_integer_value(json_object_get(report, key));
}

static bool has_status(const json_t *report, const char *status)
{
    return strcmp(tt_report_text(report, "status"), status) == 0;
}

static void describe_difference(const json_t *difference, ttp_buffer *text)
{
    char *recorded = json_dumps(json_object_get(difference, "recorded"), JSON_ENCODE_ANY);
    char *rerun = json_dumps(json_object_get(difference, "rerun"), JSON_ENCODE_ANY);
    tt_text_add_line(text, "  %-20s %-8s recorded %s, re-run %s", tt_report_text(difference, "entity"),
                     tt_report_text(difference, "field"), recorded, rerun);
    free(recorded);
    free(rerun);
}

static void describe_divergence(const json_t *report, ttp_buffer *text)
{
    int tick = number_in(report, "tick"), shown_tick = tick, count = number_in(report, "difference_count");
    int tenths = (int)(INT64_C(10) * tick / number_in(report, "tick_rate"));
    tt_text_add(text, "level \"%s\", tick %d (%d:%02d.%d)", tt_report_text(report, "level"), tick,
                tenths / 600, tenths / 10 % 60, tenths % 10);
    if (json_object_get(report, "visible_tick")) {
        shown_tick = number_in(report, "visible_tick");
        tt_text_add_line(
            text, "  the state hash differs from there on; the picture shows it at tick %d:", shown_tick);
    }
    for (int i = 0; i < count && i < MOST_DIFFERENCES_SHOWN; i++)
        describe_difference(json_array_get(json_object_get(report, "differences"), i), text);
    if (count > MOST_DIFFERENCES_SHOWN)
        tt_text_add_line(text, "  and %d more", count - MOST_DIFFERENCES_SHOWN);
    if (number_in(report, "simulation") != TT_SIMULATION_VERSION)
        tt_text_add_line(text, "  it was recorded with simulation version %d, and this is version %d",
                         number_in(report, "simulation"), TT_SIMULATION_VERSION);
    tt_text_add_line(text, "  see it: truetick view %s --tick %d", tt_report_text(report, "path"),
                     shown_tick);
    if (number_in(report, "level_run") > 1)
        tt_text_add(text, " --level-run %d", number_in(report, "level_run"));
}

static void describe_success(const json_t *report, ttp_buffer *text)
{
    const json_t *error = json_object_get(report, "script_error");
    tt_text_add(text, "%d ticks", number_in(report, "ticks"));
    if (error)
        tt_text_add(text, ", aborted as recorded: %s", tt_report_text(error, "message"));
    const json_t *calls = json_object_get(error, "traceback");
    for (size_t i = 0; i < json_array_size(calls); i++)
        tt_text_add_line(text, "    %s", json_string_value(json_array_get(calls, i)));
}

void tt_report_describe(const json_t *report, ttp_buffer *text)
{
    tt_text_add_line(text, "%s %s: ", has_status(report, "ok") ? "ok  " : "FAIL",
                     tt_report_text(report, "path"));
    if (has_status(report, "ok"))
        describe_success(report, text);
    else if (has_status(report, "incomplete"))
        tt_text_add(text, "incomplete: the file ends early, after %d ticks that agree",
                    number_in(report, "ticks"));
    else if (has_status(report, "unreadable"))
        tt_text_add(text, "unreadable: %s", tt_report_text(report, "error"));
    else
        describe_divergence(report, text);
}

static void write_case(const json_t *report, FILE *file)
{
    ttp_buffer name = {0}, story = {0};
    tt_text_add(&name, "%s", tt_report_text(report, "path"));
    fputs("  <testcase classname=\"replays\" name=\"", file);
    tt_write_xml_text(file, &name);
    fputs("\">", file);
    if (!has_status(report, "ok")) {
        const char *element = has_status(report, "unreadable") ? "error" : "failure";
        tt_report_describe(report, &story);
        fprintf(file, "<%s message=\"%s\">", element, tt_report_text(report, "status"));
        tt_write_xml_text(file, &story);
        fprintf(file, "</%s>", element);
    }
    fputs("</testcase>\n", file);
    ttp_buffer_free(&name);
    ttp_buffer_free(&story);
}

void tt_reports_write_junit(const json_t *reports, FILE *file)
{
    size_t count = json_array_size(reports), passed = 0, errors = 0;
    for (size_t i = 0; i < count; i++) {
        passed += has_status(json_array_get(reports, i), "ok");
        errors += has_status(json_array_get(reports, i), "unreadable");
    }
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuite name=\"truetick verify\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            count, count - passed - errors, errors);
    for (size_t i = 0; i < count; i++)
        write_case(json_array_get(reports, i), file);
    fputs("</testsuite>\n", file);
}
