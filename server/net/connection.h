/* One client's TCP connection: bytes in and out, within bounds. It knows nothing of matches. */
#ifndef TT_NET_CONNECTION_H
#define TT_NET_CONNECTION_H

#include "proto/wire/shape.h"
#include "proto/wire/unpack.h"

#include <uv.h>

typedef struct tt_connection tt_connection;

/* Whoever a connection now talks to. */
typedef struct {
    void (*on_message)(void *context, tt_connection *connection, const msgpack_object *message);
    void (*on_gone)(void *context); /* may be NULL */
    void *context;
    size_t message_limit_bytes;
    int time_limit_s; /* to stay with this listener; 0 for none */
} tt_listener;

/* All the connections of one loop. */
typedef struct {
    tt_connection *first;
    int count;
    bool is_closing;
    char read_space[64 * 1024];
} tt_connection_list;

tt_connection *tt_connection_accept(tt_connection_list *list, uv_stream_t *server, tt_listener listener);
void tt_connection_hand_over(tt_connection *connection, tt_listener listener);

/* Reads the message that is being delivered. What it gives lasts as long as that message. */
bool tt_connection_read(tt_connection *connection, ttp_reader *reader, const ttp_shape *shape,
                        const msgpack_object *message, void *value);

/* What is added goes out at the next flush, in one write. */
ttp_buffer *tt_connection_outbox(tt_connection *connection);
void tt_connection_flush(tt_connection *connection);

/* Adds a "refused" or an "error". The reason may quote anything that the client sent. */
void tt_connection_add_refusal(tt_connection *connection, const ttp_shape *shape, int32_t id,
                               const char *reason);

/* Bytes that wait behind a write that the client has not yet taken. */
size_t tt_connection_backlog(const tt_connection *connection);
bool tt_connection_is_writing(const tt_connection *connection);

/* Both send what is left and then close. The listener hears no more, not even `on_gone`. */
void tt_connection_end(tt_connection *connection);
void tt_connection_refuse(tt_connection *connection, const char *reason);

/* Once a second: drops those that have overstayed, or have stopped reading. */
void tt_connections_patrol(tt_connection_list *list);

/* As the server stops: ends those that have a time limit, which are those that sit in no match. */
void tt_connections_dismiss_visitors(tt_connection_list *list, const char *reason);

#endif
