/* How a message goes on the wire. */
#ifndef TT_NET_FRAMING_H
#define TT_NET_FRAMING_H

#include "proto/message/session.h"

typedef enum { TT_BARE, TT_BINARY_FRAMES, TT_TEXT_FRAMES, TT_JSON_LINES, TT_FRAMING_COUNT } tt_framing;

/* Adds one MessagePack value. In text frames it is JSON, unless it is a packed snapshot. Lines are for the
 * plain encoding alone. */
void tt_add_message(ttp_buffer *out, tt_framing framing, ttp_bytes message);

/* Writes a `refused` or an `error` as MessagePack. Its reason may quote anything that a client sent. */
void tt_write_refusal(ttp_buffer *out, const ttp_shape *shape, ttp_refusal refusal);

/* How many bytes follow the first two of a WebSocket frame's header, to tell its length. */
int tt_frame_length_bytes(uint64_t payload_bytes);

#endif
