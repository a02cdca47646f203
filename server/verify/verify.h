/* Re-runs a replay's commands, and checks each step's hash and picture, and the result. */
#ifndef TT_VERIFY_VERIFY_H
#define TT_VERIFY_VERIFY_H

#include "server/games/package.h"
#include "server/util/text.h"

#define TT_MAX_REPLAY_BYTES ((size_t)2047 << 20)

/* Both return a report, as docs/replays.md lists it. With a NULL game they use the recorded one. */
json_t *tt_verify(ttp_bytes replay, const tt_package *game);
json_t *tt_verify_file(const char *path, const tt_package *game);

static inline const char *tt_report_text(const json_t *report, const char *key)
{
    return json_string_value(json_object_get(report, key));
}

/* Tells what became of a replay, on one line or more. */
void tt_report_describe(const json_t *report, ttp_buffer *text);

void tt_reports_write_junit(const json_t *reports, FILE *file);

#endif
