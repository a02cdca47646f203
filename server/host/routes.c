#include "server/host/routes.h"

#include "server/bots/bot.h"
#include "server/host/drain.h"
#include "server/host/pages.h"
#include "server/util/json_wire.h"

#include <stdlib.h>
#include <string.h>

static void tell(void *request, int status, json_t *answer)
{
    tt_reply_json(request, status, answer);
}

static tt_patron patron_of(tt_request *request)
{
    return (tt_patron){tell, request, request->address, request->is_admin};
}

static void get_health(const tt_routed *call)
{
    tt_reply_json(call->request, TT_OK, json_pack("{ss}", "status", "ok"));
}

static void get_readiness(const tt_routed *call)
{
    const char *obstacle = tt_front_obstacle(call->front);
    if (obstacle)
        tt_reply_error(call->request, TT_UNAVAILABLE, "%s", obstacle);
    else
        get_health(call);
}

static void write_matches(const tt_front *front, ttp_buffer *text)
{
    static const char *const labels[] = {[TT_ROOM_PREPARING] = "{state=\"preparing\"}",
                                         [TT_ROOM_WAITING] = "{state=\"waiting\"}",
                                         [TT_ROOM_RETURNING] = "{state=\"returning\"}",
                                         [TT_ROOM_PLAYING] = "{state=\"playing\"}",
                                         [TT_ROOM_ENDING] = "{state=\"ending\"}"};
    int counts[TT_ROOM_CLOSED + 1] = {0};
    /* gcc reads an atomic subscript with a plain load. */
    for (int i = 0; i < front->listings.count; i++)
        counts[atomic_load(&front->listings.items[i]->board.phase)]++;
    tt_metric_begin(text, "matches", "gauge", "Matches that have no result yet.");
    for (int phase = 0; phase < TT_COUNT_OF(labels); phase++)
        tt_metric_sample(text, "matches", labels[phase], counts[phase]);
}

static void write_loads(const tt_front *front, ttp_buffer *text)
{
    tt_metric_begin(text, "loop_busy_ratio", "gauge",
                    "The share of the last seconds in which a loop was at work.");
    for (int i = 0; i < front->venue->settings.loop_count; i++) {
        char label[32];
        snprintf(label, sizeof label, "{loop=\"%d\"}", i);
        tt_metric_sample(text, "loop_busy_ratio", label, front->halls[i].load_percent / 100.0);
    }
}

static void write_backlogs(const tt_venue *venue, ttp_buffer *text)
{
    static const char *const labels[TT_PARCEL_KINDS] = {"{what=\"result\"}", "{what=\"replay\"}"};
    tt_metric_begin(text, "undelivered", "gauge", "What the webhook has yet to take.");
    for (int kind = 0; kind < TT_PARCEL_KINDS; kind++)
        tt_metric_sample(text, "undelivered", labels[kind],
                         venue->couriers[kind] ? tt_courier_backlog(venue->couriers[kind]) : 0);
}

static void write_gauge(ttp_buffer *text, const char *name, const char *help, int64_t value)
{
    tt_metric_begin(text, name, "gauge", help);
    tt_metric_sample(text, name, "", (double)value);
}

static void get_metrics(const tt_routed *call)
{
    const tt_venue *venue = call->front->venue;
    ttp_buffer text = {0};
    tt_metrics_write(&venue->metrics, &text);
    write_matches(call->front, &text);
    write_loads(call->front, &text);
    write_backlogs(venue, &text);
    write_gauge(&text, "connections", "Open connections of any kind.", tt_gate_connections(venue->gate));
    write_gauge(&text, "ready", "Whether a new match would be taken.", !tt_front_obstacle(call->front));
    write_gauge(&text, "revisions",
                "Revisions of the games that are current, or kept for matches made before a reload.",
                venue->settings.games->revision_count);
    write_gauge(&text, "stuck_replays", "Matches that wait because their replay cannot be written.",
                venue->store->stuck_count);
    tt_reply_text(call->request, TT_OK, "text/plain; version=0.0.4; charset=utf-8", &text);
}

static json_t *names_json(tt_names names)
{
    json_t *list = json_array();
    for (int i = 0; i < names.count; i++)
        json_array_append_new(list, tt_json_text(tt_names_at(names, i)));
    return list;
}

static json_t *game_json(const tt_package *package)
{
    const tt_game *game = package->game;
    json_t *teams = json_array();
    for (const tt_team_rules *team = game->teams; team < game->teams + game->team_count; team++)
        json_array_append_new(teams, json_pack("{ss si si}", "name", team->name, "seats", team->seats,
                                               "max_seats", team->max_seats));
    return json_pack("{ss ss* ss si sb so so}", "name", game->name, "description", game->description,
                     "content_hash", package->content_hash.text, "tick_rate", game->tick_rate, "fog",
                     game->fog, "teams", teams, "levels", names_json(tt_game_level_names(game)));
}

static void get_games(const tt_routed *call)
{
    const tt_server_settings *settings = &call->front->venue->settings;
    json_t *games = json_array();
    for (int i = 0; i < settings->games->titles.count; i++)
        json_array_append_new(games, game_json(tt_repertoire_package(settings->games, i)));
    tt_reply_json(call->request, TT_OK,
                  json_pack("{so so sb}", "games", games, "bots", names_json(tt_bot_names()), "closed",
                            settings->is_closed));
}

/* It has replied when it returns false. No body is as good as an empty object. */
static bool read_body(tt_request *request, const ttp_shape *shape, msgpack_zone *zone, void *value)
{
    ttp_bytes body =
        request->body.size > 0 ? ttp_buffer_bytes(&request->body) : (ttp_bytes){(const uint8_t *)"{}", 2};
    tt_error error;
    bool is_read = tt_read_json_text(body, shape, zone, value, &error);
    if (!is_read)
        tt_reply_error(request, TT_BAD_REQUEST, "%s", error.text);
    return is_read;
}

static void post_match(const tt_routed *call)
{
    msgpack_zone *zone = ttp_zone_create();
    tt_patron patron = patron_of(call->request);
    ttp_create request;
    if (read_body(call->request, &ttp_create_shape, zone, &request)) {
        const char *key = tt_request_header(call->request, "Idempotency-Key");
        request.idempotency_key = key ? key : request.idempotency_key;
        if (request.admin_token)
            tt_reply_error(call->request, TT_BAD_REQUEST,
                           "send the admin token as \"Authorization: Bearer TOKEN\"");
        else
            tt_book(call->front, &patron, &request);
    }
    msgpack_zone_free(zone);
}

/* It has replied when there is none. */
static tt_listing *open_match_of(const tt_routed *call)
{
    tt_listing *listing = tt_listing_find(call->front, call->match.text);
    if (!listing)
        tt_reply_error(call->request, TT_UNKNOWN, "there is no such match, or it has ended");
    return listing;
}

static void ask_for_seat(const tt_routed *call, const ttp_shape *shape,
                         void (*serve)(tt_listing *, const tt_patron *, const tt_seat_request *))
{
    msgpack_zone *zone = ttp_zone_create();
    tt_listing *listing = open_match_of(call);
    tt_patron patron = patron_of(call->request);
    tt_seat_request request;
    if (listing && read_body(call->request, shape, zone, &request))
        serve(listing, &patron, &request);
    msgpack_zone_free(zone);
}

static void post_seat(const tt_routed *call)
{
    ask_for_seat(call, &tt_claim_shape, tt_claim_seat);
}

static void post_token(const tt_routed *call)
{
    ask_for_seat(call, &tt_reissue_shape, tt_reissue_token);
}

static void post_abort(const tt_routed *call)
{
    const tt_listing *listing = open_match_of(call);
    if (!listing)
        return;
    tt_hall_abort(listing->hall, call->match, "by_admin");
    tt_reply_json(call->request, TT_ACCEPTED_FOR_LATER, json_object());
}

static void get_stream(const tt_routed *call)
{
    tt_reply_with_stream(call->request, call->match.text);
}

static void post_drain(const tt_routed *call)
{
    tt_drain(call->front);
    tt_reply_json(call->request, TT_ACCEPTED_FOR_LATER, json_object());
}

typedef struct {
    tt_request *request;
    json_t *reports;
} reloading;

static bool has_problems(const json_t *reports)
{
    for (size_t i = 0; i < json_array_size(reports); i++)
        if (json_array_size(json_object_get(json_array_get(reports, i), "problems")) > 0)
            return true;
    return false;
}

static void on_reloaded(void *context)
{
    reloading *self = context;
    const char *error =
        has_problems(self->reports) ? "a game has problems, and keeps its last good revision" : NULL;
    tt_reply_json(self->request, error ? TT_UNPROCESSABLE : TT_OK,
                  json_pack("{ss* so}", "error", error, "games", self->reports));
    free(self);
}

static void post_reload(const tt_routed *call)
{
    reloading *self = tt_allocate(1, sizeof *self);
    *self = (reloading){call->request, json_array()};
    tt_reloader_ask(call->front->reloader, self->reports,
                    tt_front_expect(call->front, (tt_letter){on_reloaded, self}));
}

typedef struct {
    const char *method, *path; /* in which a star stands for a match's id */
    tt_handler *handle;
    bool needs_admin;
} route;

static const route routes[] = {
    {"GET", "/healthz", get_health, false},
    {"GET", "/readyz", get_readiness, false},
    {"GET", "/metrics", get_metrics, false},
    {"GET", "/v1/games", get_games, false},
    {"GET", "/v1/matches", tt_get_matches, false},
    {"POST", "/v1/matches", post_match, false},
    {"GET", "/v1/matches/*", tt_get_match, false},
    {"GET", "/v1/matches/*/stream", get_stream, false},
    {"GET", "/v1/matches/*/replay", tt_get_replay, false},
    {"GET", "/v1/matches/*/replay/stream", tt_get_replay_stream, false},
    {"POST", "/v1/matches/*/seats", post_seat, false},
    {"POST", "/v1/matches/*/tokens", post_token, true},
    {"POST", "/v1/matches/*/abort", post_abort, true},
    {"GET", "/v1/results", tt_get_results, false},
    {"GET", "/v1/scores", tt_get_scores, false},
    {"POST", "/v1/reload", post_reload, true},
    {"POST", "/v1/drain", post_drain, true},
};

static bool fits(const char *pattern, const char *path, tt_match_id *match)
{
    size_t head = strcspn(pattern, "*");
    if (!pattern[head])
        return strcmp(pattern, path) == 0;
    if (strncmp(pattern, path, head) != 0 || strspn(path + head, "0123456789abcdef") != TT_MATCH_ID_LENGTH)
        return false;
    memcpy(match->text, path + head, TT_MATCH_ID_LENGTH);
    return strcmp(pattern + head + 1, path + head + TT_MATCH_ID_LENGTH) == 0;
}

static bool is_offered(const tt_front *front, const route *one)
{
    return tt_venue_hosts_matches(front->venue) || one->handle == tt_get_replay_stream;
}

static void refuse_path(tt_request *request, ttp_buffer *methods)
{
    if (methods->size == 0) {
        tt_reply_error(request, TT_UNKNOWN, "there is no such route or match");
        return;
    }
    tt_reply_error(request, TT_WRONG_METHOD, "this route takes %s", tt_text(methods));
    tt_reply_add_header(request, "Allow", tt_text(methods));
}

void tt_answer_request(void *front, tt_request *request)
{
    if (tt_serve_page(request))
        return;
    const char *method = strcmp(request->method, "HEAD") == 0 ? "GET" : request->method;
    tt_routed call = {front, .request = request};
    const route *found = NULL;
    ttp_buffer methods = {0};
    for (const route *one = routes; one < routes + TT_COUNT_OF(routes); one++) {
        if (is_offered(front, one) && fits(one->path, request->path, &call.match)) {
            tt_text_add(&methods, "%s%s", methods.size > 0 ? ", " : "", one->method);
            found = strcmp(one->method, method) == 0 ? one : found;
        }
    }
    if (call.front->venue->is_stopping)
        tt_reply_error(request, TT_UNAVAILABLE, "the server is stopping");
    else if (!found)
        refuse_path(request, &methods);
    else if (found->needs_admin && !request->is_admin)
        tt_reply_error(request, TT_UNAUTHORIZED, "this route needs the admin token");
    else
        found->handle(&call);
    ttp_buffer_free(&methods);
}
