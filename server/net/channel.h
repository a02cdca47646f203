/* One view in one encoding. Each step is encoded once, and every client of the channel gets those bytes. */
#ifndef TT_NET_CHANNEL_H
#define TT_NET_CHANNEL_H

#include "proto/snapshot/packed.h"
#include "proto/snapshot/scene.h"
#include "server/net/framing.h"
#include "sim/base/name.h"

typedef enum { TT_PLAIN, TT_PACKED, TT_ENCODING_COUNT } tt_encoding;

tt_names tt_encoding_names(void);

typedef struct tt_channel tt_channel;

/* It borrows the scene, and follows it from step to step. */
tt_channel *tt_channel_create(const ttp_scene *scene, tt_encoding encoding);
void tt_channel_free(tt_channel *channel);

/* Where one client stands in the stream. With no level run yet, it needs a keyframe. */
typedef struct {
    tt_framing framing;
    int32_t level_run, step;
} tt_cursor;

/* Adds the messages that bring a client to the present step: the level if it is new, and then the shared
 * snapshot, or a keyframe if the client has missed one. A channel that nobody reads does no work. */
void tt_channel_send(tt_channel *channel, tt_cursor *cursor, ttp_buffer *out);

#endif
