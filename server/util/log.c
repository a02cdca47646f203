#include "server/util/log.h"

#include "server/util/text.h"

#include <stdlib.h>
#include <time.h>

void tt_log(const char *level, const char *event, const char *const *pairs)
{
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    json_t *entry = json_pack("{ss ss ss}", "time", stamp, "level", level, "event", event);
    for (; *pairs; pairs += 2)
        json_object_set_new(entry, pairs[0], tt_json_text(pairs[1]));
    char *line = json_dumps(entry, JSON_COMPACT | JSON_ENSURE_ASCII);
    fprintf(stderr, "%s\n", line);
    free(line);
    json_decref(entry);
}
