/* The same value as JSON and as MessagePack. Binary data is base64 text in JSON. */
#ifndef TT_UTIL_JSON_WIRE_H
#define TT_UTIL_JSON_WIRE_H

#include "proto/wire/shape.h"
#include "server/util/text.h"

/* Adds it to the buffer. A number with nothing after its point becomes an integer, as JSON tells none apart.
 */
void tt_pack_json(const json_t *value, ttp_buffer *out);

/* The same from text that anyone may have sent. */
bool tt_pack_json_text(ttp_bytes text, ttp_buffer *out, tt_error *error);

/* The same as a value, all of which lives in the zone. */
bool tt_parse_json_text(ttp_bytes text, msgpack_zone *zone, msgpack_object *value, tt_error *error);

/* Reads such text by a shape. People type it, so an unknown key is an error. What it gives lives in the zone.
 */
bool tt_read_json_text(ttp_bytes text, const ttp_shape *shape, msgpack_zone *zone, void *value,
                       tt_error *error);

/* From one whole value. NULL when JSON cannot hold it. */
json_t *tt_unpack_json(ttp_bytes packed);

/* The same as compact text, which it adds to the buffer. If it fails, it adds nothing. */
bool tt_unpack_json_text(ttp_bytes packed, ttp_buffer *out);

#endif
