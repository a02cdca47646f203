/* The first messages of a connection. */
#include "server/host/front.h"
#include "server/match/plan.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE_BYTES = 4096, NO_SUCH_SEAT = -3 };

/* A connection that is held while the store is asked. */
typedef struct {
    tt_front *front;
    tt_connection *connection;
} visitor;

static visitor *hold(tt_front *front, tt_connection *connection)
{
    visitor *held = tt_allocate(1, sizeof *held);
    *held = (visitor){front, connection};
    tt_connection_hold(connection);
    return held;
}

static void add_message(tt_connection *connection, const char *type, json_t *content)
{
    json_t *message = json_pack("{ss}", "type", type);
    json_object_update(message, content);
    tt_connection_add_json(connection, message);
    json_decref(message);
}

static void tell_booking(void *context, int status, json_t *answer)
{
    visitor *held = context;
    const char *reason = json_string_value(json_object_get(answer, "error"));
    if (!reason)
        add_message(held->connection, "created", answer);
    if (status == TT_UNAVAILABLE || status == TT_TOO_MANY)
        tt_connection_put_off(held->connection, reason);
    else if (reason)
        tt_connection_refuse(held->connection, reason);
    else if (held->front->venue->is_stopping)
        tt_connection_end(held->connection);
    else
        tt_connection_hand_over(held->connection, tt_reception_listener(held->front));
    json_decref(answer);
    free(held);
}

static void create(tt_front *front, tt_connection *connection, const ttp_create *request)
{
    tt_patron patron = {tell_booking, NULL, tt_connection_address(connection),
                        tt_http_is_admin_token(front->http, request->admin_token)};
    if (!patron.is_admin && !tt_gate_allows_request(front->venue->gate, patron.address)) {
        tt_connection_put_off(connection, "your address has made too many requests");
    } else if (request->admin_token && !patron.is_admin) {
        tt_connection_refuse(connection, "that is not the admin token");
    } else {
        patron.context = hold(front, connection);
        tt_book(front, &patron, request);
    }
}

/* Whoever comes back too late is told how it ended. That is no secret. */
static void tell_result(void *context, const json_t *found)
{
    visitor *held = context;
    json_t *result = json_object_get(json_array_get(found, 0), "result");
    if (result) {
        add_message(held->connection, "result", result);
        tt_connection_end(held->connection);
    } else if (held->front->venue->is_stopping) {
        tt_connection_put_off(held->connection, "the server is stopping");
    } else if (!found) {
        tt_connection_put_off(held->connection, "the server could not read its database");
    } else {
        tt_connection_refuse(held->connection, "there is no such match, or no seat with this token");
    }
    free(held);
}

/* Every token is compared, so that the time tells nothing either. */
static int seat_of(const tt_match_entry *entry, const char *token)
{
    if (!token)
        return TT_SPECTATOR;
    tt_fingerprint shown = tt_fingerprint_of(token);
    int seat = tt_fingerprints_match(&entry->caster, &shown) ? TT_CASTER : NO_SUCH_SEAT;
    for (int i = 0; i < entry->seats.count; i++)
        seat = tt_fingerprints_match(&entry->tokens[i], &shown) ? i : seat;
    return seat;
}

static void usher(tt_listing *listing, tt_guest *guest, const char *name)
{
    if (guest->seat >= 0) {
        ttp_seat *record = &listing->entry.seats.items[guest->seat];
        listing->cards[guest->seat].has_joined = true;
        if (name && *name && !record->name && tt_listing_is_lobby(listing))
            record->name = tt_arena_string(&listing->arena, name);
        snprintf(guest->name, sizeof guest->name, "%s", record->name ? record->name : "");
    }
    guest->hall = listing->hall;
    tt_hall_receive(guest);
}

/* From the WebSocket's address, or the message, or else the start of the token. */
static bool name_match(const tt_connection *connection, const ttp_join *request, tt_match_id *match,
                       tt_error *error)
{
    const char *topic = tt_connection_topic(connection), *named = *topic           ? topic
                                                                  : request->match ? request->match
                                                                                   : request->token;
    if (!named)
        return tt_error_set(error, "a join needs a \"token\", or to watch, a \"match\"");
    snprintf(match->text, sizeof match->text, "%.*s", TT_MATCH_ID_LENGTH, named);
    return true;
}

static void join(tt_front *front, tt_connection *connection, const ttp_join *request)
{
    tt_guest guest = {.connection = connection};
    tt_error error;
    int encoding =
        request->encoding ? tt_choose(tt_encoding_names(), "encoding", request->encoding, &error) : TT_PLAIN;
    if (encoding == TT_NOT_FOUND || !tt_check_name("name", request->name, &error) ||
        !name_match(connection, request, &guest.match, &error)) {
        tt_connection_refuse(connection, error.text);
        return;
    }
    tt_listing *listing = tt_listing_find(front, guest.match.text);
    guest.encoding = encoding;
    guest.seat = listing ? seat_of(&listing->entry, request->token) : NO_SUCH_SEAT;
    if (!*tt_connection_topic(connection) &&
        !tt_gate_allows_request(front->venue->gate, tt_connection_address(connection))) {
        tt_connection_put_off(connection, "your address has made too many requests");
    } else if (tt_is_replay_stream(connection)) {
        tt_admit_to_replay(front, &guest);
    } else if (!listing) {
        tt_front_find_result(front, guest.match, tell_result, hold(front, connection));
    } else if (guest.seat == NO_SUCH_SEAT) {
        tt_connection_refuse(connection, "this match has no seat with that token");
    } else {
        usher(listing, &guest, request->name);
    }
}

static void on_message(void *context, tt_connection *connection, const msgpack_object *message)
{
    tt_front *front = context;
    ttp_reader reader = {.error = "the first message has the type \"create\" or \"join\""};
    ttp_create creation;
    ttp_join joining;
    if (!tt_venue_hosts_matches(front->venue) &&
        !(tt_is_replay_stream(connection) && ttp_message_is(message, &ttp_join_shape)))
        tt_connection_refuse(connection, "this server only shows a replay; join its stream");
    else if (ttp_message_is(message, &ttp_create_shape) &&
             tt_connection_read(connection, &reader, &ttp_create_shape, message, &creation))
        create(front, connection, &creation);
    else if (ttp_message_is(message, &ttp_join_shape) &&
             tt_connection_read(connection, &reader, &ttp_join_shape, message, &joining))
        join(front, connection, &joining);
    else
        tt_connection_refuse(connection, reader.error);
}

tt_listener tt_reception_listener(tt_front *front)
{
    return (tt_listener){on_message, NULL, front, MAX_MESSAGE_BYTES, .is_handshake = true};
}
