/* The commands of one thought. Units are enlisted first, and then given a command together. */
#ifndef TT_BOTS_GENERAL_DISPATCH_H
#define TT_BOTS_GENERAL_DISPATCH_H

#include "server/bots/bot.h"
#include "server/bots/general/intel.h"

enum { TT_MAX_DISPATCHES = 8 };

typedef struct {
    ttp_command commands[TT_MAX_DISPATCHES];
    int count;
    tt_pieces enlisted;
    TT_LIST(ttp_unit) units;
} tt_dispatch;

static inline void tt_dispatch_enlist(tt_dispatch *dispatch, tt_piece *unit)
{
    TT_APPEND(dispatch->enlisted, unit);
}

/* Gives the command to those enlisted, and makes `errand` theirs. Does nothing if there are none, or if the
 * thought has had all its commands; so what is left undone shows, and is done in the next. */
void tt_dispatch_send(tt_dispatch *dispatch, ttp_command command, tt_errand errand);

/* Ends the thought. The commands last until the next is sent. */
tt_bot_commands tt_dispatch_close(tt_dispatch *dispatch);

void tt_dispatch_free(tt_dispatch *dispatch);

static inline ttp_command tt_command_to(const char *verb, tt_vec point)
{
    return (ttp_command){.verb = verb, .to = {point.x, point.y, true}};
}

static inline ttp_command tt_command_on(const char *verb, const tt_piece *target)
{
    return (ttp_command){.verb = verb, .target.handle = target->seen.handle};
}

#endif
