#include "server/net/http_state.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_BODY_BYTES = 256 * 1024, STALL_S = 30 };

static void on_timer(uv_timer_t *timer);

static void run(tt_http *http)
{
    MHD_UNSIGNED_LONG_LONG timeout_ms;
    uv_idle_stop(&http->soon);
    MHD_run(http->daemon);
    if (MHD_get_timeout(http->daemon, &timeout_ms) == MHD_NO)
        uv_timer_stop(&http->timer);
    else if (timeout_ms == 0)
        tt_http_wake(http);
    else
        uv_timer_start(&http->timer, on_timer, timeout_ms, 0);
}

static void on_timer(uv_timer_t *timer)
{
    run(timer->data);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    run(poll->data);
}

static void on_idle(uv_idle_t *soon)
{
    run(soon->data);
}

void tt_http_wake(tt_http *http)
{
    uv_idle_start(&http->soon, on_idle);
}

static tt_visit *begin_visit(tt_http *http, struct MHD_Connection *link)
{
    tt_visit *visit = tt_allocate(1, sizeof *visit);
    *visit =
        (tt_visit){http->first_visit, &http->first_visit,
                   .socket = MHD_get_connection_info(link, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd};
    if (visit->next)
        visit->next->link = &visit->next;
    http->first_visit = visit;
    const struct sockaddr *peer =
        MHD_get_connection_info(link, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    if (!tt_gate_admit(http->settings.gate, TT_CONNECTION_PASS, tt_address_of(peer), &visit->pass))
        shutdown(visit->socket, SHUT_RDWR);
    return visit;
}

static void end_visit(tt_visit *visit)
{
    *visit->link = visit->next;
    if (visit->next)
        visit->next->link = visit->link;
    tt_pass_return(&visit->pass);
    free(visit);
}

static void on_connection(void *http, struct MHD_Connection *link, void **visit,
                          enum MHD_ConnectionNotificationCode what)
{
    if (what == MHD_CONNECTION_NOTIFY_STARTED)
        *visit = begin_visit(http, link);
    else
        end_visit(*visit);
}

/* The library's own timeout starts afresh with each byte, so it would let a request trickle in for ever. */
void tt_http_patrol(tt_http *http)
{
    for (tt_visit *visit = http->first_visit; visit; visit = visit->next)
        if (!visit->is_being_answered && ++visit->age_s > http->settings.connections->limits->handshake_s)
            shutdown(visit->socket, SHUT_RDWR);
}

static void refuse_body(tt_request *request)
{
    tt_reply_error(request, MHD_HTTP_CONTENT_TOO_LARGE, "a request's body has at most %d KiB",
                   MAX_BODY_BYTES / 1024);
}

static tt_request *begin_request(tt_http *http, struct MHD_Connection *link, const char *path,
                                 const char *method)
{
    tt_request *request = tt_allocate(1, sizeof *request);
    *request = (tt_request){http, link, method, .path = path};
    tt_guard(request);
    const char *length = tt_request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (!request->response && length && strtoull(length, NULL, 10) > MAX_BODY_BYTES)
        refuse_body(request);
    return request;
}

static void take_body(tt_request *request, const char *bytes, size_t size)
{
    if (!request->response && size > MAX_BODY_BYTES - request->body.size)
        refuse_body(request);
    if (!request->response)
        ttp_buffer_add(&request->body, bytes, size);
}

static enum MHD_Result answer(tt_request *request)
{
    const tt_http_settings *settings = &request->http->settings;
    tt_visit_of(request->link)->is_being_answered = true;
    if (!request->response)
        settings->on_request(settings->context, request);
    if (request->response)
        return MHD_queue_response(request->link, request->status, request->response);
    request->is_suspended = true;
    MHD_suspend_connection(request->link);
    return MHD_YES;
}

/* It is called for the headers, for each part of the body, and then until a response is queued. */
static enum MHD_Result on_request(void *http, struct MHD_Connection *link, const char *path,
                                  const char *method, const char *version, const char *bytes, size_t *size,
                                  void **state)
{
    tt_request *request = *state;
    if (!request) {
        request = *state = begin_request(http, link, path, method);
        return request->status == MHD_HTTP_CONTENT_TOO_LARGE ? answer(request) : MHD_YES;
    }
    if (*size == 0)
        return answer(request);
    take_body(request, bytes, *size);
    *size = 0;
    return MHD_YES;
}

static void on_completed(void *http, struct MHD_Connection *link, void **state,
                         enum MHD_RequestTerminationCode how)
{
    tt_request *request = *state;
    tt_visit *visit = tt_visit_of(link);
    visit->is_being_answered = false;
    visit->age_s = 0;
    if (!request)
        return;
    if (request->response)
        MHD_destroy_response(request->response);
    tt_pass_return(&request->stream_pass);
    ttp_buffer_free(&request->body);
    free(request);
}

/* A zero byte would cut the text short, so that a proxy and this server read different paths. */
static size_t unescape(void *context, struct MHD_Connection *link, char *text)
{
    return strstr(text, "%00") ? strlen(text) : MHD_http_unescape(text);
}

tt_http *tt_http_start(const tt_http_settings *settings)
{
    tt_http *http = tt_allocate(1, sizeof *http);
    *http = (tt_http){*settings, .poll.data = http, .timer.data = http, .soon.data = http};
    http->daemon = ttp_or_abort(MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_UPGRADE, 0, NULL, NULL, on_request, http,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_NOTIFY_COMPLETED, on_completed, http,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)TT_LARGEST_LIMIT, MHD_OPTION_CONNECTION_TIMEOUT,
        (unsigned)STALL_S, MHD_OPTION_UNESCAPE_CALLBACK, unescape, NULL, MHD_OPTION_END));
    uv_loop_t *loop = &settings->connections->loop->uv;
    if (uv_poll_init(loop, &http->poll,
                     MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd) < 0)
        abort();
    uv_poll_start(&http->poll, UV_READABLE, on_ready);
    uv_timer_init(loop, &http->timer);
    uv_idle_init(loop, &http->soon);
    return http;
}

void tt_http_adopt(void *context, int socket)
{
    tt_http *http = context;
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    if (!http->daemon || getpeername(socket, (struct sockaddr *)&peer, &size) < 0) {
        close(socket);
        return;
    }
    MHD_add_connection(http->daemon, socket, (struct sockaddr *)&peer, size); /* it closes what it refuses */
    tt_http_wake(http);
}

void tt_http_stop(tt_http *http)
{
    if (!http->daemon)
        return;
    MHD_run(http->daemon); /* for the last replies */
    uv_poll_stop(&http->poll);
    uv_timer_stop(&http->timer);
    uv_idle_stop(&http->soon);
    MHD_stop_daemon(http->daemon);
    http->daemon = NULL;
}

void tt_http_free(tt_http *http)
{
    free(http);
}

const char *tt_request_header(const tt_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->link, MHD_HEADER_KIND, name);
}

const char *tt_request_query(const tt_request *request, const char *name)
{
    return MHD_lookup_connection_value(request->link, MHD_GET_ARGUMENT_KIND, name);
}
