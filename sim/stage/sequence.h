/* Which level follows which. */
#ifndef TT_STAGE_SEQUENCE_H
#define TT_STAGE_SEQUENCE_H

#include "sim/chain/mode.h"

enum { TT_ALL_LEVELS = -1, TT_MAX_LEVEL_RUNS = 10000 };

typedef struct {
    int first, end; /* the levels that are played */
    bool loops;
    int next;      /* `end` when the match ends with the present run */
    int32_t tries; /* earlier runs of the next level, in a row */
} tt_sequence;

/* Of one level by its index, or TT_ALL_LEVELS. */
tt_sequence tt_sequence_begin(const tt_game *game, int level, bool is_played_once);

/* Takes the result of a run of the level that was next. */
void tt_sequence_advance(tt_sequence *sequence, const tt_game *game, int32_t run, const tt_result *result);

static inline bool tt_sequence_has_ended(const tt_sequence *sequence)
{
    return sequence->next == sequence->end;
}

#endif
