/* How a message goes on the wire. */
#ifndef TT_NET_FRAMING_H
#define TT_NET_FRAMING_H

#include "proto/wire/buffer.h"

typedef enum { TT_BARE, TT_BINARY_FRAMES, TT_TEXT_FRAMES, TT_FRAMING_COUNT } tt_framing;

/* Adds one MessagePack value. In text frames it is JSON, unless it is a packed snapshot. */
void tt_add_message(ttp_buffer *out, tt_framing framing, ttp_bytes message);

#endif
