/* What outside.c, which plays, shares with report.c, which tells how that went. */
#ifndef TT_OUTSIDE_STATE_H
#define TT_OUTSIDE_STATE_H

#include "server/outside/bot.h"
#include "server/outside/outside.h"

struct tt_outside {
    tt_match *match;
    tt_outside_settings settings;
    TT_LIST(tt_outside_bot) bots; /* by team and seat */
    tt_channel *channels[TT_MAX_TEAMS];
    TT_LIST(struct pollfd) files;
    tt_arena labels;
};

#define TT_EACH_OUTSIDE_BOT(bot, outside)                                                                    \
    for (tt_outside_bot *bot = (outside)->bots.items;                                                        \
         bot && bot != (outside)->bots.items + (outside)->bots.count; bot++)

void tt_outside_log_failure(const tt_outside *outside, const tt_outside_bot *bot);

#endif
