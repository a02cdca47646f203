/* A connection's socket. It is polled and not a libuv stream, so that it can change loops with all its state.
 */
#include "proto/message/session.h"
#include "server/net/connection_state.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_BACKLOG_BYTES = 32 << 20,
    MAX_UNREAD_ANSWERS_BYTES = 1 << 20,
    LINGER_S = 2,                   /* for a client to hang up, once the server is stopping */
    SEND_BUFFER_BYTES = 128 * 1024, /* a larger one would hide how far behind a client is */
    SILENCE_MS = 20000,             /* after which a peer that acknowledges nothing is gone */
};

static void unlink_connection(tt_connection *connection)
{
    *connection->link = connection->next;
    if (connection->next)
        connection->next->link = connection->link;
}

static void on_closed(uv_handle_t *handle)
{
    tt_connection *connection = handle->data;
    tt_connection_list *list = connection->list;
    if (connection->listener.on_gone)
        connection->listener.on_gone(connection->listener.context);
    unlink_connection(connection);
    tt_pass_return(&connection->pass);
    if (connection->speaks_http)
        list->on_http(list->context, connection->socket);
    else
        close(connection->socket);
    tt_websocket_free(connection->websocket);
    ttp_inbox_free(&connection->inbox);
    ttp_buffer_free(&connection->outbox);
    ttp_buffer_free(&connection->draft);
    free(connection);
}

void tt_connection_drop(tt_connection *connection)
{
    if (!connection->is_dropped)
        uv_close((uv_handle_t *)&connection->poll, on_closed);
    connection->is_ending = connection->is_shut = connection->is_dropped = true;
}

static void drop_slow_reader(tt_connection *connection)
{
    tt_count(&connection->list->metrics->refusals[TT_REFUSED_SLOW_READER], !connection->is_dropped);
    tt_connection_drop(connection);
}

static bool would_block(void)
{
    return errno == EAGAIN || errno == EINTR;
}

/* No method that the server knows begins with a T. */
static bool starts_as_http(const tt_connection *connection)
{
    char first;
    return connection->magic_seen == 0 && !connection->is_ending &&
           recv(connection->socket, &first, 1, MSG_PEEK) == 1 && first >= 'A' && first <= 'Z' &&
           first != TTP_MAGIC[0];
}

static void read_socket(tt_connection *connection)
{
    tt_connection_list *list = connection->list;
    connection->speaks_http = starts_as_http(connection);
    ssize_t size =
        connection->speaks_http ? 0 : recv(connection->socket, list->read_space, sizeof list->read_space, 0);
    if (size > 0) {
        tt_count(&list->metrics->received_bytes, size);
        tt_connection_take(connection, (ttp_bytes){list->read_space, (size_t)size});
    } else if (size == 0 || !would_block()) {
        tt_connection_drop(connection);
    }
}

static void write_socket(tt_connection *connection)
{
    ttp_buffer *outbox = &connection->outbox;
    ssize_t written = send(connection->socket, outbox->data + connection->sent,
                           outbox->size - connection->sent, MSG_NOSIGNAL);
    if (written < 0 && !would_block())
        tt_connection_drop(connection);
    if (written > 0) {
        tt_count(&connection->list->metrics->sent_bytes, written);
        connection->sent += written;
        connection->stall_s = 0;
    }
    bool was_blocked = connection->is_blocked;
    connection->is_blocked = connection->sent < outbox->size;
    if (!connection->is_blocked) {
        ttp_buffer_recycle(outbox);
        connection->sent = connection->unread_answers = 0;
    } else if (connection->sent > outbox->size / 2) {
        ttp_buffer_drop_front(outbox, connection->sent);
        connection->sent = 0;
    }
    if (was_blocked && !connection->is_blocked)
        ttp_buffer_free(outbox);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    tt_connection *connection = poll->data;
    if (status < 0)
        tt_connection_drop(connection);
    if (!connection->is_shut && connection->is_blocked && (events & UV_WRITABLE))
        write_socket(connection);
    if (!connection->is_dropped && (events & UV_READABLE))
        read_socket(connection);
    tt_connection_flush(connection);
}

static void await(tt_connection *connection, int events)
{
    if (events != connection->awaited && uv_poll_start(&connection->poll, events, on_ready) < 0)
        tt_connection_drop(connection);
    connection->awaited = events;
}

/* Closing outright with input unread would reset the connection, and could lose the last messages. And a
 * WebSocket's client takes it for a fault if the stream ends before it has answered the close. */
static void say_no_more(tt_connection *connection)
{
    if (!connection->is_shut)
        connection->age_s = 0;
    connection->is_shut = true;
    if (!connection->websocket || tt_websocket_is_over(connection->websocket))
        shutdown(connection->socket, SHUT_WR);
}

void tt_connection_flush(tt_connection *connection)
{
    if (connection->is_held)
        return;
    if (connection->is_shut)
        connection->outbox.size = connection->sent = 0;
    if (connection->outbox.size > 0 && !connection->is_blocked)
        write_socket(connection);
    if (connection->outbox.size > MAX_BACKLOG_BYTES || connection->unread_answers > MAX_UNREAD_ANSWERS_BYTES)
        drop_slow_reader(connection);
    if (connection->is_ending && !connection->is_blocked && !connection->is_dropped)
        say_no_more(connection);
    if (!connection->is_dropped)
        await(connection, UV_READABLE | (connection->is_blocked ? UV_WRITABLE : 0));
}

void tt_connection_hold(tt_connection *connection)
{
    await(connection, 0);
    connection->is_held = true;
}

static void join_list(tt_connection *connection)
{
    tt_connection_list *list = connection->list;
    connection->next = list->first;
    connection->link = &list->first;
    if (list->first)
        list->first->link = &connection->next;
    list->first = connection;
    if (uv_poll_init(&list->loop->uv, &connection->poll, connection->socket) < 0)
        abort();
    connection->poll.data = connection;
}

static void arrive(void *context)
{
    tt_connection *connection = context;
    join_list(connection);
    connection->on_arrival.call(connection->on_arrival.context);
}

static void depart(uv_handle_t *handle)
{
    tt_connection *connection = handle->data;
    tt_loop_post(connection->list->loop, arrive, connection);
}

void tt_connection_move(tt_connection *connection, tt_connection_list *to, tt_letter on_arrival)
{
    tt_connection_hold(connection);
    unlink_connection(connection);
    connection->list = to;
    connection->on_arrival = on_arrival;
    uv_close((uv_handle_t *)&connection->poll, depart);
}

static tt_connection *create(tt_connection_list *list, int socket, tt_pass pass, tt_listener listener)
{
    tt_connection *connection = tt_allocate(1, sizeof *connection);
    *connection = (tt_connection){socket, .list = list, .pass = pass, .listener = listener};
    ttp_inbox_init(&connection->inbox);
    join_list(connection);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){true}, sizeof(int));
    setsockopt(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, &(int){SILENCE_MS}, sizeof(int));
    setsockopt(socket, SOL_SOCKET, SO_SNDBUF, &(int){SEND_BUFFER_BYTES}, sizeof(int));
    return connection;
}

void tt_connection_open(tt_connection_list *list, int socket, tt_pass pass, tt_listener listener)
{
    tt_connection_flush(create(list, socket, pass, listener));
}

void tt_connection_open_websocket(tt_connection_list *list, int socket, tt_pass pass, tt_listener listener,
                                  const char *topic, ttp_bytes early)
{
    tt_connection *connection = create(list, socket, pass, listener);
    connection->websocket = tt_websocket_create(&connection->inbox, &connection->outbox);
    connection->magic_seen = TTP_MAGIC_BYTES;
    snprintf(connection->topic, sizeof connection->topic, "%s", topic);
    tt_connection_take(connection, early);
    tt_connection_flush(connection);
}

static void patrol(tt_connection *connection)
{
    const tt_limits *limits = connection->list->limits;
    int64_t patience_s = connection->list->is_closing ? LINGER_S : limits->stall_s;
    connection->stall_s = connection->is_blocked ? connection->stall_s + 1 : 0;
    connection->age_s++;
    if (connection->stall_s > patience_s)
        drop_slow_reader(connection);
    else if ((connection->is_shut || (connection->is_ending && connection->list->is_closing)) &&
             connection->age_s > patience_s)
        tt_connection_drop(connection);
    else if (connection->listener.is_handshake && connection->age_s > limits->handshake_s)
        tt_connection_turn_away(connection, "the time to join a match has run out");
}

void tt_connections_patrol(tt_connection_list *list)
{
    for (tt_connection *connection = list->first; connection; connection = connection->next)
        if (!connection->is_held)
            patrol(connection);
}

void tt_connections_dismiss_visitors(tt_connection_list *list)
{
    list->is_closing = true;
    for (tt_connection *connection = list->first; connection; connection = connection->next)
        if (connection->listener.is_handshake && !connection->is_held)
            tt_connection_put_off(connection, "the server is stopping");
}
