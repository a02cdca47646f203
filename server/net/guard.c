/* What every request must pass: its rate, its Host, its Origin and any bearer token. */
#include "server/net/http_state.h"

#include <netinet/in.h>
#include <string.h>
#include <strings.h>

static enum MHD_Result add_hops(void *hops, enum MHD_ValueKind kind, const char *name, const char *value)
{
    if (strcasecmp(name, "X-Forwarded-For") == 0)
        tt_text_add(hops, ",%s", value);
    return MHD_YES;
}

/* Each proxy adds to the end, and whatever stands before the last named one is the client's own word. */
static tt_address client_of(const tt_request *request)
{
    const tt_gate *gate = request->http->settings.gate;
    tt_address address = tt_visit_of(request->link)->pass.address, earlier;
    ttp_buffer hops = {0};
    if (tt_gate_is_proxy(gate, address))
        MHD_get_connection_values(request->link, MHD_HEADER_KIND, add_hops, &hops);
    for (char *comma; tt_gate_is_proxy(gate, address) && (comma = strrchr(tt_text(&hops), ','));
         *comma = '\0') {
        char *hop = comma + 1 + strspn(comma + 1, " ");
        hop[strcspn(hop, " ")] = '\0';
        if (!tt_address_parse(hop, &earlier))
            break;
        address = earlier;
    }
    ttp_buffer_free(&hops);
    return address;
}

static bool is_listed(ttp_texts list, const char *text)
{
    return tt_names_find(TT_NAMES(list.items, list.count), text) != TT_NOT_FOUND;
}

/* A page can point a name of its own at this server, but not an address. */
static bool is_own_host(const tt_request *request, const char *host)
{
    char name[256];
    bool is_bracketed = *host == '[';
    snprintf(name, sizeof name, "%.*s", (int)strcspn(host + is_bracketed, is_bracketed ? "]" : ":"),
             host + is_bracketed);
    return tt_address_parse(name, &(tt_address){0}) || tt_name_is(name, "localhost") ||
           is_listed(request->http->settings.hosts, name);
}

static bool is_same_origin(const char *origin, const char *host)
{
    const char *scheme_end = strstr(origin, "://");
    return scheme_end && host && tt_name_is(scheme_end + strlen("://"), host);
}

/* NULL when the request has none. */
static const char *bearer_token(const tt_request *request)
{
    static const char scheme[] = "Bearer ";
    const char *header = tt_request_header(request, MHD_HTTP_HEADER_AUTHORIZATION);
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;
    return header + strlen(scheme) + strspn(header + strlen(scheme), " ");
}

bool tt_http_is_admin_token(const tt_http *http, const char *token)
{
    tt_fingerprint shown = token ? tt_fingerprint_of(token) : (tt_fingerprint){0};
    return tt_fingerprints_match(&http->settings.admin_token, &shown);
}

static void answer_preflight(tt_request *request)
{
    tt_reply_json(request, MHD_HTTP_OK, json_object());
    tt_reply_add_header(request, "Access-Control-Allow-Methods", "GET, POST");
    tt_reply_add_header(request, "Access-Control-Allow-Headers",
                        "Authorization, Content-Type, Idempotency-Key");
    tt_reply_add_header(request, "Access-Control-Max-Age", "3600");
}

void tt_guard(tt_request *request)
{
    const tt_http_settings *settings = &request->http->settings;
    const char *host = tt_request_header(request, MHD_HTTP_HEADER_HOST),
               *origin = tt_request_header(request, MHD_HTTP_HEADER_ORIGIN), *token = bearer_token(request);
    request->address = client_of(request);
    request->is_admin = tt_http_is_admin_token(request->http, token);
    request->foreign_origin = origin && is_listed(settings->origins, origin) ? origin : NULL;
    if (request->is_admin)
        tt_pass_waive(&tt_visit_of(request->link)->pass);

    bool has_rate = !request->is_admin && strncmp(request->path, TT_PAGE_PATH, strlen(TT_PAGE_PATH)) != 0;
    if (has_rate && !tt_gate_allows_request(settings->gate, request->address))
        tt_reply_error(request, MHD_HTTP_TOO_MANY_REQUESTS, "your address has made too many requests");
    else if (host && !is_own_host(request, host))
        tt_reply_error(
            request, MHD_HTTP_FORBIDDEN,
            "this server does not answer to the name \"%.100s\"; its operator can allow it with --host",
            host);
    else if (origin && !request->foreign_origin && !is_same_origin(origin, host))
        tt_reply_error(
            request, MHD_HTTP_FORBIDDEN,
            "pages from \"%.100s\" may not use this server; its operator can allow them with --origin",
            origin);
    else if (token && !request->is_admin)
        tt_reply_error(request, MHD_HTTP_UNAUTHORIZED, "that is not the admin token");
    else if (request->foreign_origin && strcmp(request->method, MHD_HTTP_METHOD_OPTIONS) == 0)
        answer_preflight(request);
}
