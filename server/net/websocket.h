/* The receiving half of a WebSocket, and its control frames. It does no I/O. */
#ifndef TT_NET_WEBSOCKET_H
#define TT_NET_WEBSOCKET_H

#include "proto/wire/unpack.h"
#include "server/net/framing.h"
#include "server/util/text.h"

typedef struct tt_websocket tt_websocket;

/* It adds messages to the inbox as MessagePack, and its own frames to the outbox. */
tt_websocket *tt_websocket_create(ttp_inbox *inbox, ttp_buffer *outbox);
void tt_websocket_free(tt_websocket *websocket);

/* Returns false when the stream is over. If the client is to be told why, the error is set. */
bool tt_websocket_receive(tt_websocket *websocket, ttp_bytes bytes, size_t message_limit_bytes,
                          tt_error *error);

/* After the server's close: passes over messages, and looks only for the client's. */
void tt_websocket_skip(tt_websocket *websocket, ttp_bytes bytes);
bool tt_websocket_is_over(const tt_websocket *websocket);

/* That of the client's first message. */
tt_framing tt_websocket_framing(const tt_websocket *websocket);

typedef enum { TT_CLOSE_NORMAL = 1000, TT_CLOSE_REFUSED = 1008, TT_CLOSE_RESTART = 1012 } tt_close_code;

void tt_websocket_close(tt_websocket *websocket, tt_close_code code);

/* The answer to a handshake's key. */
typedef struct {
    char text[32];
} tt_websocket_accept;

tt_websocket_accept tt_websocket_accept_key(const char *key);

#endif
