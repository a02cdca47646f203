#include "server/dump/dump.h"

#include <string.h>

void tt_dump_skip_towards(tt_dump *dump, int32_t tick)
{
    if (dump->level_run != TT_ANY)
        ttp_replay_skip_towards(dump->replay, dump->level_run, tt_max(tick, 0));
}

void tt_dump_flush(tt_dump *dump)
{
    if (dump->text.size > 0)
        (void)fwrite(dump->text.data, 1, dump->text.size, dump->out); /* a failure shows in ferror */
    dump->text.size = 0;
}

bool tt_dump_includes(const tt_dump *dump, tt_moment moment)
{
    return (dump->level_run == TT_ANY || moment.level_run == dump->level_run) &&
           (dump->tick == TT_ANY || moment.tick == dump->tick);
}

static bool is_past_the_choice(const tt_dump *dump)
{
    return dump->level_run != TT_ANY &&
           (dump->now.level_run > dump->level_run || (dump->has_found && !tt_dump_includes(dump, dump->now)));
}

bool tt_dump_next(tt_dump *dump)
{
    const ttp_step_record *record = &dump->replay->record;
    tt_dump_flush(dump);
    if (is_past_the_choice(dump) || ferror(dump->out) || !ttp_replay_next(dump->replay))
        return false;
    dump->now =
        (tt_moment){record->level_run, record->tick, dump->replay->is_new_tick ? 0 : dump->now.delay + 1};
    dump->has_found |= tt_dump_includes(dump, dump->now);
    return true;
}

bool tt_dump_is_due(tt_dump *dump)
{
    if (dump->now.delay > 0 || !tt_dump_includes(dump, dump->now))
        return false;
    dump->owes_tick = dump->now.tick % dump->every != 0 &&
                      strcmp(ttp_scene_progress(&dump->replay->scene).outcome, "unfinished") == 0;
    return !dump->owes_tick;
}

bool tt_dump_is_last_due(const tt_dump *dump)
{
    return dump->owes_tick &&
           (dump->replay->status == TTP_REPLAY_ENDED || dump->replay->status == TTP_REPLAY_CUT);
}

void tt_add_decimal(ttp_buffer *text, int64_t value, int32_t scale)
{
    char digits[40], *first = digits + 16, *end = first;
    uint64_t size = value < 0 ? -value : value, whole = size / scale, rest = size % scale;
    do
        *--first = (char)('0' + whole % 10);
    while ((whole /= 10) > 0);
    if (value < 0)
        *--first = '-';
    if (rest > 0)
        *end++ = '.';
    for (; rest > 0 && end < digits + sizeof digits; rest = rest * 10 % scale)
        *end++ = (char)('0' + rest * 10 / scale);
    ttp_buffer_add(text, first, end - first);
}
