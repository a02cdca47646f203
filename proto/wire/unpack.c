#include "proto/wire/unpack.h"

enum { EMPTY_TEXT = 0xa0 };

/* What follows a first byte: a length field, fixed bytes, and what each unit of the length stands for. */
typedef struct {
    uint8_t length_bytes, fixed_bytes;
    uint8_t values_each; /* 0 when the length counts bytes */
    uint8_t length;      /* when the first byte holds it */
} format;

static format format_of(uint8_t first)
{
    static const format from_c0[] = {
        {0},          {0},          {0},          {0},                         /* nil, unused, false, true */
        {1, 0, 0, 0}, {2, 0, 0, 0}, {4, 0, 0, 0},                              /* bin */
        {1, 1, 0, 0}, {2, 1, 0, 0}, {4, 1, 0, 0},                              /* ext */
        {0, 4, 0, 0}, {0, 8, 0, 0},                                            /* float */
        {0, 1, 0, 0}, {0, 2, 0, 0}, {0, 4, 0, 0}, {0, 8, 0, 0},                /* uint */
        {0, 1, 0, 0}, {0, 2, 0, 0}, {0, 4, 0, 0}, {0, 8, 0, 0},                /* int */
        {0, 2, 0, 0}, {0, 3, 0, 0}, {0, 5, 0, 0}, {0, 9, 0, 0}, {0, 17, 0, 0}, /* fixext */
        {1, 0, 0, 0}, {2, 0, 0, 0}, {4, 0, 0, 0},                              /* str */
        {2, 0, 1, 0}, {4, 0, 1, 0},                                            /* array */
        {2, 0, 2, 0}, {4, 0, 2, 0},                                            /* map */
    };
    if (first < 0x80 || first >= 0xe0)
        return (format){0};
    if (first < 0xa0)
        return (format){.values_each = first < 0x90 ? 2 : 1, .length = first & 0x0f};
    return first < 0xc0 ? (format){.length = first & 0x1f} : from_c0[first - 0xc0];
}

static ttp_unpack_status continue_walk(ttp_walk *walk, ttp_bytes bytes, size_t size_limit)
{
    while (walk->seen <= walk->announced) {
        if (walk->walked >= bytes.size)
            return TTP_NEEDS_MORE;
        const uint8_t *at = bytes.data + walk->walked;
        format next = format_of(*at);
        if (walk->walked + next.length_bytes >= bytes.size)
            return TTP_NEEDS_MORE;
        uint64_t length = next.length;
        for (int i = 1; i <= next.length_bytes; i++)
            length = length << 8 | at[i];
        uint64_t end =
            walk->walked + 1 + next.length_bytes + next.fixed_bytes + (next.values_each ? 0 : length);
        walk->announced += length * next.values_each;
        /* Each value that is still owed takes at least a byte. */
        if (end + walk->announced - walk->seen > size_limit ||
            (walk->most_values && walk->announced > walk->most_values))
            return TTP_TOO_LARGE;
        walk->walked = (size_t)end;
        walk->seen++;
        walk->has_empty_text |= *at == EMPTY_TEXT;
    }
    return walk->walked <= bytes.size ? TTP_UNPACKED : TTP_NEEDS_MORE;
}

/* The library can leave an empty text without an address, which not even memcpy() of no bytes allows. */
static void address_empty_texts(msgpack_object *value)
{
    if (value->type == MSGPACK_OBJECT_STR && value->via.str.size == 0)
        value->via.str.ptr = "";
    for (uint32_t i = 0; value->type == MSGPACK_OBJECT_ARRAY && i < value->via.array.size; i++)
        address_empty_texts(&value->via.array.ptr[i]);
    for (uint32_t i = 0; value->type == MSGPACK_OBJECT_MAP && i < value->via.map.size; i++) {
        address_empty_texts(&value->via.map.ptr[i].key);
        address_empty_texts(&value->via.map.ptr[i].val);
    }
}

ttp_unpack_status ttp_unpack_next(ttp_walk *walk, ttp_bytes *bytes, size_t size_limit, msgpack_zone *zone,
                                  msgpack_object *value)
{
    ttp_unpack_status status = continue_walk(walk, *bytes, size_limit);
    if (status != TTP_UNPACKED)
        return status;
    /* The library refuses what nests more than 32 deep. */
    if (msgpack_unpack((const char *)bytes->data, walk->walked, NULL, zone, value) != MSGPACK_UNPACK_SUCCESS)
        return TTP_MALFORMED;
    if (walk->has_empty_text)
        address_empty_texts(value);
    *bytes = (ttp_bytes){bytes->data + walk->walked, bytes->size - walk->walked};
    *walk = (ttp_walk){0};
    return TTP_UNPACKED;
}

void ttp_inbox_init(ttp_inbox *inbox)
{
    *inbox = (ttp_inbox){.zone = ttp_zone_create()};
    ttp_buffer_room(&inbox->received, 0);
}

void ttp_inbox_free(ttp_inbox *inbox)
{
    ttp_buffer_free(&inbox->received);
    msgpack_zone_free(inbox->zone);
}

void ttp_inbox_add(ttp_inbox *inbox, const void *data, size_t size)
{
    ttp_buffer_drop_front(&inbox->received, inbox->taken);
    inbox->taken = 0;
    ttp_buffer_add(&inbox->received, data, size);
}

ttp_unpack_status ttp_inbox_next(ttp_inbox *inbox, size_t size_limit, msgpack_object *message)
{
    ttp_bytes rest = {inbox->received.data + inbox->taken, inbox->received.size - inbox->taken};
    msgpack_zone_clear(inbox->zone);
    ttp_unpack_status status = ttp_unpack_next(&inbox->walk, &rest, size_limit, inbox->zone, message);
    inbox->taken = inbox->received.size - rest.size;
    return status;
}
