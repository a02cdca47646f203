/* A match's commands alone. They cost far less to keep than a replay, which can be made from them later,
 * even if a bot would never give them again. A zeroed journal is empty. */
#ifndef TT_MATCH_JOURNAL_H
#define TT_MATCH_JOURNAL_H

#include "server/match/match.h"

typedef struct {
    TT_LIST(ttp_command) commands;
    TT_LIST(int32_t) steps; /* of each command */
    int32_t last_step;
    tt_arena arena;
} tt_journal;

/* After each step. */
void tt_journal_note(tt_journal *journal, const tt_match *match);

/* Takes a new match of the same plan through those steps, and finishes it. */
void tt_journal_rerun(const tt_journal *journal, tt_match *match);

void tt_journal_free(tt_journal *journal);

#endif
