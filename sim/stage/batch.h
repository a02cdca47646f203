/* The commands of one step, in order of arrival, within each seat's budget. */
#ifndef TT_STAGE_BATCH_H
#define TT_STAGE_BATCH_H

#include "sim/chain/level.h"
#include "sim/stage/draft.h"

/* A zeroed batch is empty. */
typedef struct {
    TT_LIST(tt_command) commands;
    TT_LIST(int64_t) tags; /* for each: whatever its sender wants back with the verdict */
    TT_LIST(tt_id) units;
    TT_LIST(tt_argument) arguments;
    bool has_budgets_in_use;
    int32_t ordered_by[TT_MAX_TEAMS][TT_MAX_SEATS];
} tt_batch;

/* Checks that the match has the command's seat, and takes the command from that seat's budget. */
bool tt_batch_admit(tt_batch *batch, const tt_level *level, const tt_command *command, tt_error *error);

/* Once it is admitted, and the ids of its units are appended to `units`. */
void tt_batch_add(tt_batch *batch, const tt_draft *draft, int64_t tag);

/* The waiting commands become the closed ones, ready for a step, and the old memory serves the next. */
void tt_batch_close(tt_batch *waiting, tt_batch *closed);

void tt_batch_clear(tt_batch *batch);
void tt_batch_free(tt_batch *batch);

/* Of a team with that many seats, those from which commands can come. A bot or a command file can speak for a
 * team that can have none. */
static inline int32_t tt_voices_of(const tt_team_rules *team, int32_t seats)
{
    return team->max_seats == 0 ? 1 : seats;
}

#endif
