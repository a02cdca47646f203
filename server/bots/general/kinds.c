#include "server/bots/bot.h"
#include "sim/base/memory.h"

static const tt_bot_kind kinds[] = {
    {"rush", .patience_s = 0, .workers = 11, .towers = 0, .wave = 10, .retreat_percent = 50,
     .tech_after_s = 180},
    {"turtle", .patience_s = 90, .workers = 15, .towers = 3, .wave = 22, .retreat_percent = 70,
     .tech_after_s = 100},
};

tt_names tt_bot_names(void)
{
    return TT_NAMES(kinds, TT_COUNT_OF(kinds));
}

const tt_bot_kind *tt_bot_kind_at(int index)
{
    return &kinds[index];
}
