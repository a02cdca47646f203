/* What the two halves of a connection share: connection.c has its socket, and conversation.c its messages. */
#ifndef TT_NET_CONNECTION_STATE_H
#define TT_NET_CONNECTION_STATE_H

#include "server/net/connection.h"

struct tt_connection {
    int socket;
    uv_poll_t poll;
    int awaited; /* the events that it polls for */
    tt_connection_list *list;
    tt_connection *next, **link;
    tt_pass pass;
    tt_listener listener;
    tt_letter on_arrival;

    tt_websocket *websocket; /* NULL over plain TCP */
    char topic[32];
    size_t magic_seen;
    ttp_inbox inbox;
    tt_allowance allowances[TT_RATE_KINDS];

    ttp_buffer outbox, draft;
    size_t sent;           /* of the outbox */
    size_t unread_answers; /* bytes other than snapshots, since it was last not blocked */
    bool is_blocked, is_held, is_delivering, is_ending, is_shut, is_dropped, speaks_http;

    /* Counted in patrols, so that a stall of the server is never held against the client. */
    int age_s, stall_s;
};

/* The listener hears of it later, from the loop, so no caller loses a connection under its feet. */
void tt_connection_drop(tt_connection *connection);

void tt_connection_take(tt_connection *connection, ttp_bytes bytes);

/* For a fault that the listener does not know of. With no reason, the client is told none. */
void tt_connection_turn_away(tt_connection *connection, const char *reason);

#endif
