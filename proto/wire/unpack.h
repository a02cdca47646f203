/* Takes MessagePack values from untrusted bytes. msgpack-c allocates whatever a header asks for, so each
 * value is first walked, without allocating, until all that it announces has arrived. */
#ifndef TTP_WIRE_UNPACK_H
#define TTP_WIRE_UNPACK_H

#include "proto/wire/buffer.h"

#include <stdbool.h>

typedef enum { TTP_UNPACKED, TTP_NEEDS_MORE, TTP_TOO_LARGE, TTP_MALFORMED } ttp_unpack_status;

/* A zeroed walk stands at the start of a value. */
typedef struct {
    uint64_t most_values; /* 0 leaves only the limit on size */
    size_t walked;
    uint64_t announced, seen; /* values, not counting the outermost in `announced` */
    bool has_empty_text;
} ttp_walk;

/* Takes one value off the front of `bytes`. The value points into them and into the zone.
 * After TTP_NEEDS_MORE, the same walk goes on where it stopped. */
ttp_unpack_status ttp_unpack_next(ttp_walk *walk, ttp_bytes *bytes, size_t size_limit, msgpack_zone *zone,
                                  msgpack_object *value);

/* Whether a value that starts with this byte is binary data. */
static inline bool ttp_starts_binary(uint8_t first)
{
    return first >= 0xc4 && first <= 0xc6;
}

/* Turns a stream of bytes into messages. */
typedef struct {
    ttp_buffer received;
    size_t taken;
    ttp_walk walk;
    msgpack_zone *zone; /* cleared for each message */
} ttp_inbox;

void ttp_inbox_init(ttp_inbox *inbox);
void ttp_inbox_free(ttp_inbox *inbox);
void ttp_inbox_add(ttp_inbox *inbox, const void *data, size_t size);

/* The message lasts until the next call on the inbox. */
ttp_unpack_status ttp_inbox_next(ttp_inbox *inbox, size_t size_limit, msgpack_object *message);

#endif
