/* A connection's messages. */
#include "proto/message/session.h"
#include "server/net/connection_state.h"
#include "server/util/json_wire.h"

tt_address tt_connection_address(const tt_connection *connection)
{
    return connection->pass.address;
}

tt_framing tt_connection_framing(const tt_connection *connection)
{
    return connection->websocket ? tt_websocket_framing(connection->websocket) : TT_BARE;
}

const char *tt_connection_topic(const tt_connection *connection)
{
    return connection->topic;
}

ttp_buffer *tt_connection_outbox(tt_connection *connection)
{
    return &connection->outbox;
}

size_t tt_connection_backlog(const tt_connection *connection)
{
    return connection->is_blocked ? connection->outbox.size - connection->sent : 0;
}

static void note_answers(tt_connection *connection, size_t size_before)
{
    connection->unread_answers += connection->is_blocked ? connection->outbox.size - size_before : 0;
}

static void add_draft(tt_connection *connection)
{
    size_t size_before = connection->outbox.size;
    if (!connection->is_ending)
        tt_add_message(&connection->outbox, tt_connection_framing(connection),
                       ttp_buffer_bytes(&connection->draft));
    note_answers(connection, size_before);
    ttp_buffer_recycle(&connection->draft);
}

void tt_connection_add(tt_connection *connection, const ttp_shape *shape, const void *message)
{
    ttp_write(&connection->draft, shape, message);
    add_draft(connection);
}

void tt_connection_add_json(tt_connection *connection, const json_t *message)
{
    tt_pack_json(message, &connection->draft);
    add_draft(connection);
}

static void add_reason(tt_connection *connection, const ttp_shape *shape, ttp_refusal refusal)
{
    tt_write_refusal(&connection->draft, shape, refusal);
    add_draft(connection);
}

void tt_connection_add_refusal(tt_connection *connection, int32_t id, const char *reason)
{
    tt_count(&connection->list->metrics->refusals[TT_REFUSED_COMMAND], 1);
    add_reason(connection, &ttp_refused_shape, (ttp_refusal){reason, .id = id});
}

static void end_with(tt_connection *connection, tt_close_code code)
{
    if (connection->websocket && !connection->is_ending)
        tt_websocket_close(connection->websocket, code);
    connection->listener = (tt_listener){0};
    connection->is_ending = true;
    connection->is_held = false;
    connection->age_s = 0;
    tt_connection_flush(connection);
}

void tt_connection_end(tt_connection *connection)
{
    end_with(connection, TT_CLOSE_NORMAL);
}

void tt_connection_refuse(tt_connection *connection, const char *reason)
{
    add_reason(connection, &ttp_error_shape, (ttp_refusal){.reason = reason});
    end_with(connection, TT_CLOSE_REFUSED);
}

void tt_connection_put_off(tt_connection *connection, const char *reason)
{
    add_reason(connection, &ttp_error_shape, (ttp_refusal){reason, .retry = true});
    end_with(connection, TT_CLOSE_RESTART);
}

void tt_connection_turn_away(tt_connection *connection, const char *reason)
{
    tt_listener listener = connection->listener;
    tt_count(&connection->list->metrics->refusals[TT_REFUSED_MESSAGE], *reason != '\0');
    if (*reason)
        tt_connection_refuse(connection, reason);
    else
        tt_connection_end(connection);
    if (listener.on_gone)
        listener.on_gone(listener.context);
}

msgpack_zone *tt_connection_zone(const tt_connection *connection)
{
    return connection->inbox.zone;
}

bool tt_connection_read(tt_connection *connection, ttp_reader *reader, const ttp_shape *shape,
                        const msgpack_object *message, void *value)
{
    reader->zone = connection->inbox.zone;
    return ttp_read(reader, shape, message, value);
}

/* More connections, or fresh ones, buy an address little more. Past its share all that it sends costs dearly,
 * which ends those of its connections that send much, and spares their neighbours. */
static bool is_within_rate(tt_connection *connection, tt_rate_kind kind, int64_t rate, int64_t amount)
{
    enum { RATES_OF_AN_ADDRESS = 4, SURCHARGE = 32 };
    const tt_connection_list *list = connection->list;
    if (list->has_no_rates && !connection->listener.is_handshake)
        return true;
    if (!tt_pass_spend(&connection->pass, kind, RATES_OF_AN_ADDRESS * rate, amount))
        amount *= SURCHARGE;
    if (tt_allowance_spend(&connection->allowances[kind], rate, uv_now(&list->loop->uv), amount))
        return true;
    tt_connection_turn_away(connection, "you are sending too fast");
    return false;
}

/* Returns whether there may be another. */
static bool deliver_message(tt_connection *connection)
{
    const tt_listener *listener = &connection->listener;
    msgpack_object message;
    switch (ttp_inbox_next(&connection->inbox, listener->message_limit_bytes, &message)) {
    case TTP_UNPACKED:
        if (is_within_rate(connection, TT_MESSAGES, connection->list->limits->messages_per_s, 1))
            listener->on_message(listener->context, connection, &message);
        return true;
    case TTP_TOO_LARGE: tt_connection_turn_away(connection, "the message is too large"); return false;
    case TTP_MALFORMED:
        tt_connection_turn_away(connection, "the message is not MessagePack, or nests too deep");
        return false;
    default: return false;
    }
}

static void deliver_messages(tt_connection *connection)
{
    if (connection->is_delivering)
        return;
    connection->is_delivering = true;
    while (!connection->is_ending && !connection->is_held && deliver_message(connection))
        continue;
    connection->is_delivering = false;
}

void tt_connection_hand_over(tt_connection *connection, tt_listener listener)
{
    connection->listener = listener;
    connection->is_held = false;
    connection->age_s = 0;
    deliver_messages(connection);
    tt_connection_flush(connection);
}

static void take_bare(tt_connection *connection, ttp_bytes bytes)
{
    for (; bytes.size > 0 && connection->magic_seen < TTP_MAGIC_BYTES; bytes.size--) {
        if (*bytes.data++ != (uint8_t)TTP_MAGIC[connection->magic_seen++]) {
            tt_connection_turn_away(connection,
                                    "a connection starts with an HTTP request, or with the bytes " TTP_MAGIC);
            return;
        }
    }
    ttp_inbox_add(&connection->inbox, bytes.data, bytes.size);
    deliver_messages(connection);
}

/* What came before a close is still delivered, unless the connection has then gone to wait elsewhere. */
static void take_frames(tt_connection *connection, ttp_bytes bytes)
{
    tt_error error;
    size_t size_before = connection->outbox.size;
    bool goes_on =
        tt_websocket_receive(connection->websocket, bytes, connection->listener.message_limit_bytes, &error);
    note_answers(connection, size_before);
    if (goes_on || !connection->listener.is_handshake)
        deliver_messages(connection);
    if (!goes_on && !connection->is_ending)
        tt_connection_turn_away(connection, error.text);
}

void tt_connection_take(tt_connection *connection, ttp_bytes bytes)
{
    if (!is_within_rate(connection, TT_BYTES, connection->list->limits->kib_per_s * 1024,
                        (int64_t)bytes.size)) {
        tt_connection_drop(connection); /* or it could keep the loop reading for as long as it lingers */
        return;
    }
    if (connection->websocket && connection->is_ending)
        tt_websocket_skip(connection->websocket, bytes);
    else if (connection->websocket)
        take_frames(connection, bytes);
    else if (!connection->is_ending)
        take_bare(connection, bytes);
}
