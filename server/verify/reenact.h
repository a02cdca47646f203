/* Plays a replay's commands in a match that need not go as it did. Each is given at its own tick of its own
 * level run, units that are missing drop out of it, and one that is refused is skipped. */
#ifndef TT_VERIFY_REENACT_H
#define TT_VERIFY_REENACT_H

#include "proto/replay/reader.h"
#include "server/match/match.h"

typedef struct {
    tt_match *match;
    int64_t overtime;  /* the ticks that levels may still last beyond their recorded ends, in all */
    int32_t level_run; /* of the last record */
    int64_t skipped_commands, dropped_units;
    TT_LIST(int) unit_counts; /* of the commands that wait, as recorded */
} tt_reenactment;

/* The match stands at step 0. */
tt_reenactment tt_reenactment_begin(tt_match *match);

/* Takes the replay's present step. */
void tt_reenact(tt_reenactment *self, const ttp_replay *replay);

/* A match that was decided on record plays on until it is decided here. The arena owns the result. */
ttp_result tt_reenactment_finish(tt_reenactment *self, const ttp_replay *replay, tt_arena *arena);

#endif
