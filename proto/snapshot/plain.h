/* The plain encoding: a MessagePack map with named fields, and changes only. */
#ifndef TTP_SNAPSHOT_PLAIN_H
#define TTP_SNAPSHOT_PLAIN_H

#include "proto/snapshot/frame.h"

/* Adds a "snapshot" message. With a NULL `before`, it is a keyframe. */
void ttp_plain_encode(const ttp_schema *schema, const ttp_frame *before, const ttp_frame *frame,
                      ttp_buffer *out);

typedef struct {
    const ttp_schema *schema;
    ttp_name_index *names[TTP_MAX_TABLES]; /* by field */
    msgpack_zone *zone;
    ttp_frame frame; /* the latest */
    ttp_frame spare;
} ttp_plain_decoder;

void ttp_plain_decoder_init(ttp_plain_decoder *decoder, const ttp_schema *schema);
void ttp_plain_decoder_free(ttp_plain_decoder *decoder);

/* `zone` is the one that holds the message. */
bool ttp_plain_decode(ttp_plain_decoder *decoder, const msgpack_object *message, msgpack_zone *zone);

#endif
