/* Builds a room's match, off the loops: a new one, or one that is re-run from its replay to where that ends.
 */
#ifndef TT_HOST_PREPARATION_H
#define TT_HOST_PREPARATION_H

#include "server/host/venue.h"
#include "server/match/match.h"
#include "server/store/entry.h"

typedef struct {
    const tt_venue *venue;
    tt_match_entry *entry;     /* it gets the names, files and version that the replay has */
    tt_arena *arena;           /* owns those */
    const tt_package *offered; /* the revision that its listing holds; NULL if the game is gone */
    tt_chunk_sink sink;        /* gets the chunks that the replay has already, too */

    tt_match *match;          /* NULL when it cannot go on, or the server is stopping */
    tt_package *own_package;  /* when its replay has another revision */
    ttp_replay_writer writer; /* at the end of the replay, or zeroed if there is none */
    tt_interruption ending;   /* why it is to end at once, or zeroed */
} tt_preparation;

void tt_prepare_new(tt_preparation *preparation);
void tt_prepare_again(tt_preparation *preparation);

#endif
