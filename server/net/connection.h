/* One client's stream of messages, over TCP or a WebSocket, within bounds. It knows nothing of matches. */
#ifndef TT_NET_CONNECTION_H
#define TT_NET_CONNECTION_H

#include "server/net/gate.h"
#include "server/net/websocket.h"
#include "server/util/loop.h"

typedef struct tt_connection tt_connection;

/* Whoever a connection now talks to. */
typedef struct {
    void (*on_message)(void *context, tt_connection *connection, const msgpack_object *message);
    void (*on_gone)(void *context); /* may be NULL */
    void *context;
    size_t message_limit_bytes;
    bool is_handshake; /* which must not take long */
} tt_listener;

/* All the connections of one loop. */
typedef struct {
    tt_loop *loop;
    const tt_limits *limits;
    tt_metrics *metrics;
    bool has_no_rates;

    /* Takes over a socket that turns out to speak HTTP. */
    void (*on_http)(void *context, int socket);
    void *context;

    tt_connection *first;
    bool is_closing;
    uint8_t read_space[64 * 1024];
} tt_connection_list;

/* Both take over the socket and the pass. A WebSocket has had its handshake, and `early` came after that. */
void tt_connection_open(tt_connection_list *list, int socket, tt_pass pass, tt_listener listener);
void tt_connection_open_websocket(tt_connection_list *list, int socket, tt_pass pass, tt_listener listener,
                                  const char *topic, ttp_bytes early);

tt_address tt_connection_address(const tt_connection *connection);
tt_framing tt_connection_framing(const tt_connection *connection);

/* What a WebSocket's URL names, or else empty. */
const char *tt_connection_topic(const tt_connection *connection);

/* A connection that is held takes no messages and cannot go away, so it can wait for an answer from
 * elsewhere. It goes on with tt_connection_hand_over(), or with any of the ways to end it. */
void tt_connection_hold(tt_connection *connection);
void tt_connection_hand_over(tt_connection *connection, tt_listener listener);

/* Holds it, takes it to another loop, and makes the call there. */
void tt_connection_move(tt_connection *connection, tt_connection_list *to, tt_letter on_arrival);

/* Reads the message that is being delivered. What it gives lasts as long as that message. */
bool tt_connection_read(tt_connection *connection, ttp_reader *reader, const ttp_shape *shape,
                        const msgpack_object *message, void *value);
msgpack_zone *tt_connection_zone(const tt_connection *connection);

/* What is added goes out at the next flush, in one write. */
void tt_connection_add(tt_connection *connection, const ttp_shape *shape, const void *message);
void tt_connection_add_json(tt_connection *connection, const json_t *message);
void tt_connection_flush(tt_connection *connection);

/* For messages that are framed already. */
ttp_buffer *tt_connection_outbox(tt_connection *connection);

/* Answers a command, and counts it. The reason may quote anything that the client sent. */
void tt_connection_add_refusal(tt_connection *connection, int32_t id, const char *reason);

/* Bytes that the client has had no room for. */
size_t tt_connection_backlog(const tt_connection *connection);

/* These send what is left and then close. The listener hears no more, not even `on_gone`. */
void tt_connection_end(tt_connection *connection);
void tt_connection_refuse(tt_connection *connection, const char *reason);
void tt_connection_put_off(tt_connection *connection, const char *reason); /* it should try again */

/* Once a second: drops those that have overstayed, or have stopped reading. */
void tt_connections_patrol(tt_connection_list *list);

/* As the server stops: puts off those that are still in their handshake. */
void tt_connections_dismiss_visitors(tt_connection_list *list);

#endif
