/* What all of a server's threads share. Nothing in it changes while they run, but for what is atomic. */
#ifndef TT_HOST_VENUE_H
#define TT_HOST_VENUE_H

#include "server/host/repertoire.h"
#include "server/net/gate.h"
#include "server/store/courier.h"
#include "server/store/store.h"

typedef struct tt_sole_match tt_sole_match;

typedef struct {
    const char *host, *port, *data_folder;
    tt_repertoire *games; /* whose revisions do change, and are the front's alone */
    bool watches_games;
    const ttp_create *opening_match; /* may be NULL */
    int64_t loop_count;
    bool is_lockstep;
    int64_t tick_limit; /* 0 for one game hour */
    tt_limits limits;

    bool is_closed, has_public_replays, aborts_suspended;
    ttp_texts hosts, origins;
    tt_networks proxies;
    const char *webhook; /* may be NULL */
    bool delivers_replays;
    int64_t agones_port; /* 0 unless it runs in a pod of Agones */

    const tt_sole_match *sole_match; /* NULL unless it serves just that */

    /* Given a replay, the server shows just that, and has no games, loops, data folder or admin. */
    ttp_bytes replay;
    int32_t replay_step; /* at which the page opens it */
} tt_server_settings;

typedef struct {
    tt_server_settings settings;
    const char *admin_token;
    ttp_buffer crashes;
    tt_metrics metrics;
    tt_gate *gate;
    tt_store *store;
    tt_courier *couriers[TT_PARCEL_KINDS]; /* NULL for what no webhook takes */
    tt_loop front;                         /* takes all visitors, and knows all matches */
    atomic_bool is_stopping;
} tt_venue;

static inline bool tt_venue_hosts_matches(const tt_venue *venue)
{
    return !venue->settings.replay.data;
}

static inline void tt_venue_tell_couriers(const tt_venue *venue, void (*tell)(tt_courier *))
{
    for (int kind = 0; kind < TT_PARCEL_KINDS; kind++)
        if (venue->couriers[kind])
            tell(venue->couriers[kind]);
}

#endif
