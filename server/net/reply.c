#include "server/net/http_state.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { KEY_LENGTH = 24 };

void tt_reply_add_header(tt_request *request, const char *name, const char *value)
{
    MHD_add_response_header(request->response, name, value);
}

static void reply(tt_request *request, int status, struct MHD_Response *response, const char *type)
{
    request->status = status;
    request->response = ttp_or_abort(response);
    if (type) {
        tt_reply_add_header(request, MHD_HTTP_HEADER_CONTENT_TYPE, type);
        tt_reply_add_header(request, "X-Content-Type-Options", "nosniff");
        tt_reply_add_header(request, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    }
    if (request->foreign_origin)
        tt_reply_add_header(request, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_ORIGIN, request->foreign_origin);
    if (status == MHD_HTTP_UNAUTHORIZED)
        tt_reply_add_header(request, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    if (status == MHD_HTTP_TOO_MANY_REQUESTS || status == MHD_HTTP_SERVICE_UNAVAILABLE)
        tt_reply_add_header(request, MHD_HTTP_HEADER_RETRY_AFTER, "5");
    if (request->is_suspended) {
        request->is_suspended = false;
        MHD_resume_connection(request->link);
        tt_http_wake(request->http);
    }
}

static void reply_with_line(tt_request *request, int status, const char *type, const char *text)
{
    size_t length = strlen(text);
    char *line = memcpy(tt_allocate(length + 1, 1), text, length);
    line[length] = '\n';
    reply(request, status, MHD_create_response_from_buffer(length + 1, line, MHD_RESPMEM_MUST_FREE), type);
}

void tt_reply_text(tt_request *request, int status, const char *type, ttp_buffer *body)
{
    reply_with_line(request, status, type, tt_text(body));
    ttp_buffer_free(body);
}

void tt_reply_json(tt_request *request, int status, json_t *body)
{
    char *text = ttp_or_abort(json_dumps(body, JSON_COMPACT));
    reply_with_line(request, status, "application/json", text);
    free(text);
    json_decref(body);
}

void tt_reply_file(tt_request *request, int file, uint64_t size)
{
    reply(request, MHD_HTTP_OK, MHD_create_response_from_fd64(size, file), "application/octet-stream");
}

void tt_reply_constant(tt_request *request, const char *type, ttp_bytes body)
{
    reply(request, MHD_HTTP_OK,
          MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_PERSISTENT), type);
}

json_t *tt_error_body(const char *format, va_list arguments)
{
    ttp_buffer text = {0};
    tt_text_add_list(&text, format, arguments);
    json_t *body = json_pack("{ss}", "error", tt_text(&text));
    ttp_buffer_free(&text);
    return body;
}

void tt_reply_error(tt_request *request, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tt_reply_json(request, status, tt_error_body(format, arguments));
    va_end(arguments);
}

/* The library closes its own descriptor without a shutdown, so the stream goes on with a copy. */
static void on_upgraded(void *unused, struct MHD_Connection *link, void *state, const char *early,
                        size_t early_size, MHD_socket socket, struct MHD_UpgradeResponseHandle *upgrade)
{
    tt_request *request = state;
    const tt_http_settings *settings = &request->http->settings;
    int copy = fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy >= 0) {
        tt_connection_open_websocket(settings->connections, copy, request->stream_pass,
                                     settings->stream_listener, request->topic,
                                     (ttp_bytes){(const uint8_t *)early, early_size});
        request->stream_pass = (tt_pass){0};
    }
    MHD_upgrade_action(upgrade, MHD_UPGRADE_ACTION_CLOSE);
    tt_http_wake(request->http);
}

static bool has_header(const tt_request *request, const char *name, const char *value)
{
    const char *given = tt_request_header(request, name);
    return given && strcasecmp(given, value) == 0;
}

void tt_reply_with_stream(tt_request *request, const char *topic)
{
    const char *key = tt_request_header(request, "Sec-WebSocket-Key");
    if (!has_header(request, MHD_HTTP_HEADER_UPGRADE, "websocket") ||
        !has_header(request, "Sec-WebSocket-Version", "13") || !key || strlen(key) != KEY_LENGTH) {
        tt_reply_error(request, MHD_HTTP_UPGRADE_REQUIRED, "this route is a WebSocket, of version 13");
        tt_reply_add_header(request, "Sec-WebSocket-Version", "13");
        return;
    }
    tt_pass_return(&tt_visit_of(request->link)->pass);
    if (!tt_gate_admit(request->http->settings.gate, TT_CONNECTION_PASS, request->address,
                       &request->stream_pass)) {
        tt_reply_error(request, MHD_HTTP_TOO_MANY_REQUESTS, "your address has too many connections");
        tt_reply_add_header(request, MHD_HTTP_HEADER_CONNECTION, "close");
        return;
    }
    if (request->is_admin)
        tt_pass_waive(&request->stream_pass);
    snprintf(request->topic, sizeof request->topic, "%s", topic);
    reply(request, MHD_HTTP_SWITCHING_PROTOCOLS, MHD_create_response_for_upgrade(on_upgraded, NULL), NULL);
    tt_reply_add_header(request, MHD_HTTP_HEADER_UPGRADE, "websocket");
    tt_reply_add_header(request, "Sec-WebSocket-Accept", tt_websocket_accept_key(key).text);
}
