#include "sim/stage/sequence.h"

tt_sequence tt_sequence_begin(const tt_game *game, int level, bool is_played_once)
{
    if (level == TT_ALL_LEVELS)
        return (tt_sequence){.end = game->level_count, .loops = game->loop && !is_played_once};
    return (tt_sequence){.first = level, .end = level + 1, .next = level};
}

void tt_sequence_advance(tt_sequence *sequence, const tt_game *game, int32_t run, const tt_result *result)
{
    bool is_passed = game->sequence == TT_ROTATION || result->outcome == TT_WIN;
    bool may_retry = sequence->tries < game->retries && result->reason != TT_BY_SURRENDER;
    bool goes_on = run < TT_MAX_LEVEL_RUNS && !tt_is_forfeit(result->reason) &&
                   result->outcome != TT_ABORTED && (is_passed || may_retry);
    sequence->tries = goes_on && !is_passed ? sequence->tries + 1 : 0;
    if (!goes_on)
        sequence->next = sequence->end;
    else if (is_passed && ++sequence->next == sequence->end && sequence->loops)
        sequence->next = sequence->first;
}
