#include "server/bots/general/dispatch.h"

#include <stdlib.h>

void tt_dispatch_send(tt_dispatch *dispatch, ttp_command command, tt_errand errand)
{
    int count = dispatch->enlisted.count;
    dispatch->enlisted.count = 0;
    if (count == 0 || dispatch->count == TT_MAX_DISPATCHES)
        return;
    for (int i = 0; i < count; i++) {
        tt_piece *unit = dispatch->enlisted.items[i];
        unit->errand = errand;
        unit->is_idle = false;
        TT_APPEND(dispatch->units, (ttp_unit){.handle = unit->seen.handle});
    }
    command.units.listed.count = count;
    dispatch->commands[dispatch->count++] = command;
}

tt_bot_commands tt_dispatch_close(tt_dispatch *dispatch)
{
    tt_bot_commands commands = {dispatch->commands, dispatch->count};
    for (int i = 0, first = 0; i < dispatch->count; first += dispatch->commands[i++].units.listed.count)
        dispatch->commands[i].units.listed.items = dispatch->units.items + first;
    dispatch->count = dispatch->units.count = 0;
    return commands;
}

void tt_dispatch_free(tt_dispatch *dispatch)
{
    free(dispatch->enlisted.items);
    free(dispatch->units.items);
}
