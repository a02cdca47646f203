/* The server: it listens, lets visitors create and join matches, and stops on a signal. */
#ifndef TT_NET_SERVER_H
#define TT_NET_SERVER_H

#include "server/net/room.h"

typedef struct {
    const char *host, *port, *data_folder;
    TTP_ARRAY(tt_package *) games;
    bool is_lockstep;
    int64_t tick_limit;
    const tt_match_plan *opening_match; /* may be NULL */
} tt_server_settings;

/* Returns after SIGINT or SIGTERM, when all matches are stored; or at once, false, if it cannot start. */
bool tt_serve(const tt_server_settings *settings, tt_error *error);

#endif
