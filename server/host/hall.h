/* One of the loops on which matches live, with their clients. The front speaks to a room only through these
 * calls, and by the match's id, since the room may be gone by the time that they arrive. */
#ifndef TT_HOST_HALL_H
#define TT_HOST_HALL_H

#include "server/host/venue.h"
#include "server/net/burst.h"
#include "server/net/channel.h"
#include "server/net/connection.h"
#include "server/store/entry.h"

typedef struct tt_room tt_room;

typedef struct {
    tt_loop loop;
    tt_loop recovery; /* re-runs the replays of its rooms, one after another */
    tt_venue *venue;
    atomic_int load_percent; /* of the last seconds */
    int match_count;         /* the front's */

    tt_connection_list connections;
    TT_LIST(tt_room *) rooms;
    tt_patrol patrol;
    tt_burst burst;
    uint64_t measured_ns, idle_ns;
    uint64_t clocks_started;
} tt_hall;

typedef enum {
    TT_ROOM_PREPARING,
    TT_ROOM_WAITING,   /* for every player to join for the first time */
    TT_ROOM_RETURNING, /* after a restart, for them to come back */
    TT_ROOM_PLAYING,
    TT_ROOM_ENDING, /* its result is on its way to the disk */
    TT_ROOM_ENDED,  /* it only plays the rest to delayed spectators */
    TT_ROOM_CLOSED,
} tt_room_phase;

/* What a room shows the front. It must last until the room has posted `when_gone` there. */
typedef struct {
    _Atomic tt_room_phase phase;
    atomic_int stage, tick;
    ttp_hash_text content_hash; /* of the revision that it has turned out to play, by `when_prepared` */
    tt_letter when_prepared, when_gone;
} tt_board;

/* Someone whom the front has let in. */
typedef struct {
    tt_hall *hall;
    tt_match_id match;
    tt_connection *connection;
    tt_encoding encoding;
    int seat; /* an index into the entry's seats, or one of those below */
    char name[TT_MAX_NAME_BYTES + 1];
} tt_guest;

enum { TT_SPECTATOR = -2, TT_CASTER = -1 };

void tt_hall_start(tt_hall *hall, tt_venue *venue);

/* Once it has no rooms and no connections. */
void tt_hall_stop(tt_hall *hall);

/* The room borrows the package for as long as the board lasts, unless it turns out to play another. */
void tt_hall_open_room(tt_hall *hall, const tt_match_entry *entry, const tt_package *offered, bool is_new,
                       tt_board *board);
void tt_hall_receive(const tt_guest *guest);

/* The reason is a constant. */
void tt_hall_abort(tt_hall *hall, tt_match_id match, const char *reason);

/* Ends the connections of a seat, or of TT_CASTER, whose token is no longer good. */
void tt_hall_evict(tt_hall *hall, tt_match_id match, int seat);

/* Leaves all its matches for the next start. */
void tt_hall_suspend(tt_hall *hall);

#endif
