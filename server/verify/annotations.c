/* Reports as workflow commands of GitHub Actions. */
#include "server/verify/report.h"

/* A message must not end its line, and a property must not end itself either. */
static void write_escaped(FILE *file, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            fprintf(file, "%%%02X", *text);
        else
            fputc(*text, file);
    }
}

/* It frees the message. */
static void annotate(FILE *file, const char *kind, const char *path, int line, const char *title,
                     ttp_buffer *message)
{
    ttp_buffer printable = {0};
    tt_text_add(&printable, "%s", strncmp(path, "./", 2) == 0 ? path + 2 : path);
    fprintf(file, "::%s file=", kind);
    write_escaped(file, tt_text(&printable), "%:,");
    if (line > 0)
        fprintf(file, ",line=%d", line);
    fprintf(file, ",title=%s::", title);
    write_escaped(file, tt_text(message), "%\r\n");
    fputc('\n', file);
    ttp_buffer_free(&printable);
    ttp_buffer_free(message);
}

/* `told` is a set of the changes that have been. */
static void annotate_changes(const json_t *changes, json_t *told, FILE *file)
{
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        ttp_buffer message = {0};
        if (json_object_get(told, tt_report_text(change, "key")))
            continue;
        json_object_set_new(told, tt_report_text(change, "key"), json_true());
        tt_change_describe(change, &message);
        annotate(file, "warning", tt_report_text(change, "file"), tt_report_number(change, "line"),
                 "Changed since a failing replay was recorded", &message);
    }
}

void tt_reports_write_annotations(const json_t *reports, FILE *file)
{
    json_t *told = json_object();
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        ttp_buffer story = {0};
        if (tt_report_has_passed(report))
            continue;
        tt_report_describe(report, NULL, &story);
        annotate(file, "error", tt_report_text(report, "path"), 0, "Replay failed", &story);
        annotate_changes(json_object_get(report, "changes"), told, file);
    }
    json_decref(told);
}
