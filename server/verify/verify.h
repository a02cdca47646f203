/* Checks a replay by playing its commands again. A report is JSON, as docs/replays.md lists it. */
#ifndef TT_VERIFY_VERIFY_H
#define TT_VERIFY_VERIFY_H

#include "server/games/package.h"
#include "server/util/parallel.h"
#include "server/util/text.h"

#define TT_MAX_REPLAY_BYTES ((size_t)2047 << 20)

/* A zeroed one demands every hash, picture and result, under the recorded rules. */
typedef struct {
    const tt_package *game; /* in place of the recorded one, or NULL */
    bool demands_only_winners, allows_incomplete;
    tt_job_progress *progress; /* or NULL */
} tt_demands;

json_t *tt_verify_as(ttp_bytes replay, tt_demands demands);

static inline json_t *tt_verify(ttp_bytes replay, const tt_package *game)
{
    return tt_verify_as(replay, (tt_demands){.game = game});
}

/* Reads a file, hands it to `examine`, and adds its `path` to the report. */
typedef json_t *tt_examination(ttp_bytes replay, const void *context, tt_demands demands);
json_t *tt_examine_file(const char *path, tt_examination *examine, const void *context, tt_demands demands);

json_t *tt_verify_file(const char *path, tt_demands demands);

#endif
