#include "server/host/venue.h"

#include "server/match/plan.h"

#include <stdlib.h>

const tt_package *tt_venue_game(const tt_venue *venue, const char *name, tt_error *error)
{
    tt_package *const *games = venue->settings.games.items;
    int count = venue->settings.games.count;
    const char **names = tt_allocate(count, sizeof *names);
    for (int i = 0; i < count; i++)
        names[i] = games[i]->game->name;
    int index = tt_choose(TT_NAMES(names, count), "game", name, error);
    free(names);
    return index == TT_NOT_FOUND ? NULL : games[index];
}
