#include "proto/wire/buffer.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_BUFFER = 64, SPARE_FACTOR = 8, SPARE_BYTES = 1024, ZONE_CHUNK_BYTES = 1024 };

void *ttp_or_abort(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

void ttp_buffer_grow(ttp_buffer *buffer, size_t more)
{
    buffer->capacity = 2 * buffer->size + more + SMALLEST_BUFFER;
    buffer->data = ttp_or_abort(realloc(buffer->data, buffer->capacity));
}

void ttp_buffer_drop_front(ttp_buffer *buffer, size_t size)
{
    buffer->size -= size;
    if (size > 0)
        memmove(buffer->data, buffer->data + size, buffer->size);
}

void ttp_buffer_free(ttp_buffer *buffer)
{
    free(buffer->data);
    *buffer = (ttp_buffer){0};
}

void ttp_buffer_recycle(ttp_buffer *buffer)
{
    if (buffer->capacity > SPARE_FACTOR * buffer->size + SPARE_BYTES)
        ttp_buffer_free(buffer);
    buffer->size = 0;
}

static int add_packed(void *buffer, const char *data, size_t size)
{
    ttp_buffer_add(buffer, data, size);
    return 0;
}

msgpack_packer ttp_packer(ttp_buffer *buffer)
{
    return (msgpack_packer){buffer, add_packed};
}

msgpack_zone *ttp_zone_create(void)
{
    return ttp_or_abort(msgpack_zone_new(ZONE_CHUNK_BYTES));
}

void *ttp_zone_allocate(msgpack_zone *zone, size_t count, size_t item_size)
{
    /* The zone's own alignment differs between versions of the library. */
    size_t alignment = _Alignof(uint64_t), size = count * item_size;
    char *memory = ttp_or_abort(msgpack_zone_malloc_no_align(zone, size + alignment));
    return memset(memory + -(uintptr_t)memory % alignment, 0, size);
}
