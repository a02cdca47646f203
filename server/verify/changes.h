/* What differs between two revisions of a game. */
#ifndef TT_VERIFY_CHANGES_H
#define TT_VERIFY_CHANGES_H

#include "server/games/package.h"

#include <jansson.h>

/* A JSON array of {key, recorded, now, file, line}, as docs/replays.md lists it. */
json_t *tt_game_changes(ttp_files recorded, const tt_package *now);

#endif
