/* Reports as JUnit XML. */
#include "server/verify/report.h"

static void write_case(const json_t *report, FILE *file)
{
    ttp_buffer name = {0}, story = {0};
    tt_text_add(&name, "%s", tt_report_text(report, "path"));
    fputs("  <testcase classname=\"replays\" name=\"", file);
    tt_write_xml_text(file, &name);
    fprintf(file, "\" time=\"%.3f\">", json_number_value(json_object_get(report, "seconds")));
    if (!tt_report_has_passed(report)) {
        const char *element = tt_report_is(report, "unreadable") ? "error" : "failure";
        tt_report_describe(report, NULL, &story);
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
        passed += tt_report_has_passed(json_array_get(reports, i));
        errors += tt_report_is(json_array_get(reports, i), "unreadable");
    }
    fprintf(file,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuite name=\"truetick verify\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            count, count - passed - errors, errors);
    for (size_t i = 0; i < count; i++)
        write_case(json_array_get(reports, i), file);
    fputs("</testsuite>\n", file);
}
