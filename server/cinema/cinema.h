/* The loop on which ended matches are shown from their replays. Its viewers take turns, and wait for nobody
 * but each other; nobody else waits for them. */
#ifndef TT_CINEMA_CINEMA_H
#define TT_CINEMA_CINEMA_H

#include "server/host/venue.h"
#include "server/net/channel.h"
#include "server/net/connection.h"
#include "server/store/entry.h"

typedef struct tt_screening tt_screening;

typedef struct {
    tt_loop loop;
    tt_venue *venue;
    tt_connection_list connections;
    TT_LIST(tt_screening *) screenings;
    int turn; /* the screening that is next to work */
    uv_idle_t shift;
    uv_timer_t nap;
    tt_patrol patrol;
} tt_cinema;

/* Someone whom the front has let in, to a match that has ended. */
typedef struct {
    tt_cinema *cinema;
    tt_match_id match;
    tt_connection *connection;
    tt_encoding encoding;
} tt_ticket;

tt_cinema *tt_cinema_start(tt_venue *venue);

/* Once it has no connections. This frees it. */
void tt_cinema_stop(tt_cinema *cinema);

/* These two are for the front. */
void tt_cinema_receive(const tt_ticket *ticket);
void tt_cinema_dismiss(tt_cinema *cinema);

/* And these for its screenings. */
void tt_cinema_wake(tt_cinema *cinema);
void tt_cinema_remove(tt_cinema *cinema, const tt_screening *screening);

#endif
