/* Talks to a connection that sits in no match yet: it may create matches, and join one. */
#ifndef TT_NET_RECEPTION_H
#define TT_NET_RECEPTION_H

#include "server/net/room.h"

typedef struct {
    tt_venue *venue;
    tt_package *const *games;
    int game_count;
} tt_reception;

tt_listener tt_reception_listener(tt_reception *reception);

/* For a match whose request gives none. */
ttp_seed tt_random_seed(void);

#endif
