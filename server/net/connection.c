#include "server/net/connection.h"

#include "proto/message/session.h"
#include "server/util/text.h"
#include "sim/base/memory.h"

#include <stdlib.h>

enum {
    MAX_BACKLOG_BYTES = 32 << 20,
    MAX_STALL_S = 10,
    LINGER_S = 2,                   /* for a client to hang up, once the server is stopping */
    SEND_BUFFER_BYTES = 128 * 1024, /* a larger one would hide how far behind a client is */
};

struct tt_connection {
    uv_tcp_t socket;
    uv_write_t write;
    uv_shutdown_t shutdown;
    tt_connection_list *list;
    tt_connection *next, **link;
    tt_listener listener;

    size_t magic_seen;
    ttp_inbox inbox;
    ttp_buffer outbox, writing;
    bool is_ending, is_shut;

    /* Counted in patrols, so that a stall of the server is never held against the client. */
    int age_s, stall_s;
    size_t unwritten;
};

static uv_stream_t *stream_of(tt_connection *connection)
{
    return (uv_stream_t *)&connection->socket;
}

static void on_closed(uv_handle_t *handle)
{
    tt_connection *connection = handle->data;
    if (connection->listener.on_gone)
        connection->listener.on_gone(connection->listener.context);
    *connection->link = connection->next;
    if (connection->next)
        connection->next->link = connection->link;
    connection->list->count--;
    ttp_inbox_free(&connection->inbox);
    ttp_buffer_free(&connection->outbox);
    ttp_buffer_free(&connection->writing);
    free(connection);
}

/* The listener hears of it later, from the loop, so no caller loses a connection under its feet. */
static void drop(tt_connection *connection)
{
    connection->is_ending = connection->is_shut = true;
    if (!uv_is_closing((uv_handle_t *)&connection->socket))
        uv_close((uv_handle_t *)&connection->socket, on_closed);
}

static void on_written(uv_write_t *write, int status)
{
    tt_connection *connection = write->handle->data;
    ttp_buffer_free(&connection->writing);
    connection->stall_s = 0;
    if (status < 0)
        drop(connection);
    else
        tt_connection_flush(connection);
}

static void start_writing(tt_connection *connection)
{
    uv_buf_t bytes = uv_buf_init((char *)connection->outbox.data, (unsigned)connection->outbox.size);
    int written = uv_try_write(stream_of(connection), &bytes, 1);
    if (written == (int)bytes.len) {
        connection->outbox.size = 0;
        return;
    }
    if (written > 0)
        bytes = uv_buf_init(bytes.base + written, (unsigned)bytes.len - written);
    connection->writing = connection->outbox;
    connection->outbox = (ttp_buffer){0};
    if ((written < 0 && written != UV_EAGAIN) ||
        uv_write(&connection->write, stream_of(connection), &bytes, 1, on_written) < 0)
        drop(connection);
}

void tt_connection_flush(tt_connection *connection)
{
    if (connection->is_shut)
        connection->outbox.size = 0;
    if (connection->outbox.size > 0 && !tt_connection_is_writing(connection))
        start_writing(connection);
    if (connection->outbox.size > MAX_BACKLOG_BYTES)
        drop(connection);
    /* Closing outright with input unread would reset the connection, and could lose the last messages. */
    if (connection->is_ending && !connection->is_shut && !tt_connection_is_writing(connection)) {
        connection->is_shut = true;
        connection->age_s = 0;
        if (uv_shutdown(&connection->shutdown, stream_of(connection), NULL) < 0)
            drop(connection);
    }
}

ttp_buffer *tt_connection_outbox(tt_connection *connection)
{
    return &connection->outbox;
}

size_t tt_connection_backlog(const tt_connection *connection)
{
    return connection->outbox.size;
}

bool tt_connection_is_writing(const tt_connection *connection)
{
    return connection->writing.size > 0;
}

void tt_connection_end(tt_connection *connection)
{
    connection->listener = (tt_listener){0};
    connection->is_ending = true;
    tt_connection_flush(connection);
}

void tt_connection_add_refusal(tt_connection *connection, const ttp_shape *shape, int32_t id,
                               const char *reason)
{
    ttp_buffer printable = {0};
    tt_text_add(&printable, "%s", reason);
    ttp_write(&connection->outbox, shape, &(ttp_refusal){tt_text(&printable), id});
    ttp_buffer_free(&printable);
}

void tt_connection_refuse(tt_connection *connection, const char *reason)
{
    tt_connection_add_refusal(connection, &ttp_error_shape, 0, reason);
    tt_connection_end(connection);
}

/* For a fault that the listener does not know of. */
static void turn_away(tt_connection *connection, const char *reason)
{
    tt_listener listener = connection->listener;
    tt_connection_refuse(connection, reason);
    if (listener.on_gone)
        listener.on_gone(listener.context);
}

void tt_connection_hand_over(tt_connection *connection, tt_listener listener)
{
    connection->listener = listener;
    connection->age_s = 0;
}

bool tt_connection_read(tt_connection *connection, ttp_reader *reader, const ttp_shape *shape,
                        const msgpack_object *message, void *value)
{
    reader->zone = connection->inbox.zone;
    return ttp_read(reader, shape, message, value);
}

static void deliver_messages(tt_connection *connection)
{
    while (!connection->is_ending) {
        msgpack_object message;
        switch (ttp_inbox_next(&connection->inbox, connection->listener.message_limit_bytes, &message)) {
        case TTP_UNPACKED:
            connection->listener.on_message(connection->listener.context, connection, &message);
            break;
        case TTP_NEEDS_MORE: tt_connection_flush(connection); return;
        case TTP_TOO_LARGE: turn_away(connection, "the message is too large"); return;
        case TTP_MALFORMED:
            turn_away(connection, "the message is not MessagePack, or nests too deep");
            return;
        }
    }
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *space)
{
    tt_connection *connection = stream->data;
    if (size < 0)
        drop(connection);
    const char *bytes = space->base;
    for (; size > 0 && connection->magic_seen < TTP_MAGIC_BYTES && !connection->is_ending; size--)
        if (*bytes++ != TTP_MAGIC[connection->magic_seen++])
            turn_away(connection, "a connection starts with the bytes " TTP_MAGIC);
    if (size <= 0 || connection->is_ending)
        return;
    ttp_inbox_add(&connection->inbox, bytes, size);
    deliver_messages(connection);
}

static void lend_space(uv_handle_t *handle, size_t suggested_size, uv_buf_t *space)
{
    tt_connection_list *list = ((tt_connection *)handle->data)->list;
    *space = uv_buf_init(list->read_space, sizeof list->read_space);
}

tt_connection *tt_connection_accept(tt_connection_list *list, uv_stream_t *server, tt_listener listener)
{
    tt_connection *connection = tt_allocate(1, sizeof *connection);
    *connection =
        (tt_connection){.list = list, .next = list->first, .link = &list->first, .listener = listener};
    if (list->first)
        list->first->link = &connection->next;
    list->first = connection;
    list->count++;
    ttp_inbox_init(&connection->inbox);
    uv_tcp_init(server->loop, &connection->socket);
    connection->socket.data = connection;
    if (uv_accept(server, stream_of(connection)) < 0 ||
        uv_read_start(stream_of(connection), lend_space, on_read) < 0) {
        drop(connection);
        return connection;
    }
    uv_tcp_nodelay(&connection->socket, true);
    uv_send_buffer_size((uv_handle_t *)&connection->socket, &(int){SEND_BUFFER_BYTES});
    return connection;
}

static void patrol(tt_connection *connection)
{
    size_t unwritten = uv_stream_get_write_queue_size(stream_of(connection));
    connection->stall_s = unwritten > 0 && unwritten == connection->unwritten ? connection->stall_s + 1 : 0;
    connection->unwritten = unwritten;
    connection->age_s++;
    if (connection->stall_s >= MAX_STALL_S ||
        (connection->is_shut && connection->age_s > (connection->list->is_closing ? LINGER_S : MAX_STALL_S)))
        drop(connection);
    else if (connection->listener.time_limit_s > 0 && connection->age_s > connection->listener.time_limit_s)
        turn_away(connection, "the time to join a match has run out");
}

void tt_connections_patrol(tt_connection_list *list)
{
    for (tt_connection *connection = list->first; connection; connection = connection->next)
        patrol(connection);
}

void tt_connections_dismiss_visitors(tt_connection_list *list, const char *reason)
{
    list->is_closing = true;
    for (tt_connection *connection = list->first; connection; connection = connection->next)
        if (connection->listener.time_limit_s > 0)
            turn_away(connection, reason);
}
