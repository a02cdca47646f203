/* Gives the rows of one table their handles in one view: from 1, in order of first sight, never reused.
 * That order follows from what the viewer sees alone, so handles tell nothing of what is hidden. */
#ifndef TT_VIEW_TRACKER_H
#define TT_VIEW_TRACKER_H

#include "sim/base/ranking.h"
#include "sim/chain/table.h"

/* Whose eyes a view has. The replay's eyes see everything. */
typedef struct {
    tt_team_set team; /* one bit, or none for the replay */
    tt_team_set allies;
} tt_eyes;

static inline bool tt_eyes_see(tt_eyes eyes, tt_team_set seen_by)
{
    return (seen_by & eyes.team) == eyes.team;
}

typedef struct {
    TT_LIST(int32_t) known;     /* the slots of all that it has seen and that still exist, by handle */
    TT_LIST(int32_t) handle_of; /* by slot; 0 for never seen */
    TT_LIST(int32_t) shown;     /* the slots that are in sight and alive, by handle */
    int32_t last_handle;
} tt_tracker;

/* To be called after every step. `sort_field` tells things of one team apart before their place does. */
void tt_tracker_update(tt_tracker *tracker, const tt_table *table, int sort_field, tt_eyes eyes,
                       tt_ranking *scratch);

void tt_tracker_forget(tt_tracker *tracker);
void tt_tracker_free(tt_tracker *tracker);

#endif
