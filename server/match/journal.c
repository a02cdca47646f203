#include "server/match/journal.h"

#include "server/match/translate.h"

#include <stdlib.h>

void tt_journal_note(tt_journal *journal, const tt_match *match)
{
    journal->last_step = match->sim->step;
    for (int i = 0; i < match->applied.commands.count; i++) {
        const tt_command *command = &match->applied.commands.items[i];
        if (!tt_was_heard(command))
            continue;
        TT_APPEND(journal->commands, tt_command_record(match->sim->game, command, &journal->arena));
        TT_APPEND(journal->steps, journal->last_step);
    }
}

void tt_journal_rerun(const tt_journal *journal, tt_match *match)
{
    for (int32_t step = 1, next = 0; step <= journal->last_step; step++) {
        ttp_step_record record = {0};
        for (; next < journal->steps.count && journal->steps.items[next] == step; next++)
            if (record.commands.count++ == 0)
                record.commands.items = &journal->commands.items[next];
        tt_match_rerun(match, &record, &(tt_error){0});
    }
    tt_arena scratch = {0};
    tt_match_finish(match, TT_AT_TICK_LIMIT, &scratch);
    tt_arena_free(&scratch);
}

void tt_journal_free(tt_journal *journal)
{
    free(journal->commands.items);
    free(journal->steps.items);
    tt_arena_free(&journal->arena);
}
