/* A verification's report for people, and for CI. */
#ifndef TT_VERIFY_REPORT_H
#define TT_VERIFY_REPORT_H

#include "server/util/text.h"

#include <string.h>

static inline const char *tt_report_text(const json_t *report, const char *key)
{
    return json_string_value(json_object_get(report, key));
}

static inline int tt_report_number(const json_t *report, const char *key)
{
    return (int)json_integer_value(json_object_get(report, key));
}

static inline bool tt_report_is(const json_t *report, const char *status)
{
    return strcmp(tt_report_text(report, "status"), status) == 0;
}

static inline bool tt_report_has_passed(const json_t *report)
{
    return json_is_true(json_object_get(report, "passed"));
}

/* Sets the status, and `error` unless that is NULL. */
void tt_report_conclude(json_t *report, const char *status, const char *error);

/* Tells what became of a replay, on one line or more. Changes to the game that `previous`, which may be NULL,
 * has listed already are not repeated. */
void tt_report_describe(const json_t *report, const json_t *previous, ttp_buffer *text);

/* The same for `replay update`. */
void tt_report_describe_update(const json_t *report, const json_t *previous, ttp_buffer *text);

void tt_change_describe(const json_t *change, ttp_buffer *text);

void tt_reports_write_junit(const json_t *reports, FILE *file);

/* Workflow commands for GitHub Actions: an error for each failure, and a warning at each change under one. */
void tt_reports_write_annotations(const json_t *reports, FILE *file);

#endif
