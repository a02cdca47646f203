/* HTTP on a loop, through libmicrohttpd. A request reaches its handler only once it has passed the guard. */
#ifndef TT_NET_HTTP_H
#define TT_NET_HTTP_H

#include "server/net/connection.h"
#include "server/util/secret.h"

/* Requests below this path are not counted against a rate, since loading the page takes dozens. */
#define TT_PAGE_PATH "/page/"

typedef struct tt_http tt_http;

typedef struct {
    tt_http *http;
    struct MHD_Connection *link;
    const char *method, *path;
    ttp_buffer body;
    tt_address address; /* the client's, as far as named proxies tell */
    bool is_admin;
    const char *foreign_origin; /* one that is allowed, or NULL */

    struct MHD_Response *response;
    int status;
    bool is_suspended;
    tt_pass stream_pass;
    char topic[32];
} tt_request;

typedef struct {
    tt_connection_list *connections; /* where WebSockets go */
    tt_listener stream_listener;
    tt_gate *gate;
    tt_fingerprint admin_token;
    ttp_texts hosts, origins;

    /* It must reply, at once or later. The request lasts until then. */
    void (*on_request)(void *context, tt_request *request);
    void *context;
} tt_http_settings;

tt_http *tt_http_start(const tt_http_settings *settings);

/* Fits `on_http` of a list of connections. */
void tt_http_adopt(void *http, int socket);

/* Once a second: cuts off those who take too long over a request. */
void tt_http_patrol(tt_http *http);

/* Once every request has its reply. The memory lasts until tt_http_free(), after the loop has closed. */
void tt_http_stop(tt_http *http);
void tt_http_free(tt_http *http);

/* The token may be NULL. */
bool tt_http_is_admin_token(const tt_http *http, const char *token);

/* NULL when it is absent. */
const char *tt_request_header(const tt_request *request, const char *name);
const char *tt_request_query(const tt_request *request, const char *name);

/* These take over the body, and the file. */
void tt_reply_json(tt_request *request, int status, json_t *body);
void tt_reply_text(tt_request *request, int status, const char *type, ttp_buffer *body);
void tt_reply_file(tt_request *request, int file, uint64_t size);
TT_PRINTF(3) void tt_reply_error(tt_request *request, int status, const char *format, ...);

/* The body of that last one, for those who answer in another way. */
json_t *tt_error_body(const char *format, va_list arguments);

/* With bytes that last as long as the program. */
void tt_reply_constant(tt_request *request, const char *type, ttp_bytes body);

/* Turns the request into a WebSocket, if it asks for one. */
void tt_reply_with_stream(tt_request *request, const char *topic);

/* After a reply that is made at once. */
void tt_reply_add_header(tt_request *request, const char *name, const char *value);

#endif
