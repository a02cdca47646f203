/* What the parts of the HTTP server share. */
#ifndef TT_NET_HTTP_STATE_H
#define TT_NET_HTTP_STATE_H

#include "server/net/http.h"

#include <microhttpd.h>

typedef struct tt_visit {
    struct tt_visit *next, **link;
    int socket;
    tt_pass pass;
    int age_s;
    bool is_being_answered;
} tt_visit;

struct tt_http {
    tt_http_settings settings;
    struct MHD_Daemon *daemon;
    uv_poll_t poll;
    uv_timer_t timer;
    uv_idle_t soon;
    tt_visit *first_visit;
};

/* Has the library run again, from the loop. */
void tt_http_wake(tt_http *http);

static inline tt_visit *tt_visit_of(struct MHD_Connection *link)
{
    return MHD_get_connection_info(link, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/* Finds out who asks, and replies if the request is to go no further. */
void tt_guard(tt_request *request);

#endif
