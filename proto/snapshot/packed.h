/* The packed encoding. Both ends expect each row to repeat its last step, and only surprises are sent.
 * docs/protocol.md gives the bits. */
#ifndef TTP_SNAPSHOT_PACKED_H
#define TTP_SNAPSHOT_PACKED_H

#include "proto/snapshot/frame.h"

/* The places in a row of a table's moving fields, and then of its still ones. */
typedef struct {
    uint8_t cells[TTP_MAX_FIELDS];
    int moving_count;
} ttp_packed_layout;

/* The state that an encoder and its decoders have in common. */
typedef struct {
    const ttp_schema *schema;
    ttp_packed_layout layouts[TTP_MAX_TABLES];
    ttp_frame frame; /* the latest */
    ttp_frame steps; /* for each of its lasting rows, a row with the step of each moving field */
    bool has_frame;
} ttp_packed;

void ttp_packed_init(ttp_packed *state, const ttp_schema *schema);
void ttp_packed_free(ttp_packed *state);

/* Makes `frame` the latest, with every step zero. */
void ttp_packed_restart(ttp_packed *state, const ttp_frame *frame);

/* Moves on to `frame`, and adds the bytes that take a decoder there. */
void ttp_packed_encode(ttp_packed *state, const ttp_frame *frame, ttp_buffer *out);

/* Adds the bytes that bring any decoder to the present state, which stays as it is. */
void ttp_packed_keyframe(const ttp_packed *state, ttp_buffer *out);

static inline bool ttp_packed_is_keyframe(ttp_bytes bytes)
{
    return bytes.size > 0 && bytes.data[0] >> 7;
}

/* After a failure, the frame means nothing, and the decoder takes nothing but a keyframe. */
bool ttp_packed_decode(ttp_packed *state, ttp_bytes bytes);

#endif
