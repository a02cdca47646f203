/* Growing memory. Every size is bounded by a stated limit, so running out of memory ends the process. */
#ifndef TTP_WIRE_BUFFER_H
#define TTP_WIRE_BUFFER_H

#include <msgpack.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define TTP_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Somebody else's bytes. */
typedef struct {
    const uint8_t *data;
    size_t size;
} ttp_bytes;

/* A zeroed buffer is empty. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} ttp_buffer;

void *ttp_or_abort(void *memory);

void ttp_buffer_grow(ttp_buffer *buffer, size_t more);
void ttp_buffer_drop_front(ttp_buffer *buffer, size_t size);

/* Empties it. The memory is kept for the next use, unless it was far more than this one needed. */
void ttp_buffer_recycle(ttp_buffer *buffer);
void ttp_buffer_free(ttp_buffer *buffer);

/* Makes room for `more` bytes after the end, and returns where they go. The size stays. */
static inline uint8_t *ttp_buffer_room(ttp_buffer *buffer, size_t more)
{
    if (!buffer->data || more > buffer->capacity - buffer->size)
        ttp_buffer_grow(buffer, more);
    return buffer->data + buffer->size;
}

static inline void ttp_buffer_add(ttp_buffer *buffer, const void *data, size_t size)
{
    if (size > 0)
        memcpy(ttp_buffer_room(buffer, size), data, size);
    buffer->size += size;
}

static inline ttp_bytes ttp_buffer_bytes(const ttp_buffer *buffer)
{
    return (ttp_bytes){buffer->data, buffer->size};
}

/* A packer that adds to the buffer. */
msgpack_packer ttp_packer(ttp_buffer *buffer);

/* A zone owns many allocations that end together. What it gives out is zeroed. */
msgpack_zone *ttp_zone_create(void);
void *ttp_zone_allocate(msgpack_zone *zone, size_t count, size_t item_size);

#endif
