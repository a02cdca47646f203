/* Arenas and zones give out pieces of larger blocks, in which AddressSanitizer would miss an overrun.
 * The linker sends their callers here, and each piece gets a fence. */
#include "proto/wire/buffer.h"
#include "sim/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FENCE_BYTES = 32 };

void poison(const volatile void *, size_t) __asm__("__asan_poison_memory_region");
void *real_arena_allocate(tt_arena *, size_t, size_t) __asm__("__real_tt_arena_allocate");
void *fenced_arena_allocate(tt_arena *, size_t, size_t) __asm__("__wrap_tt_arena_allocate");
void *fenced_arena_copy(tt_arena *, const void *, size_t, size_t) __asm__("__wrap_tt_arena_copy");
char *fenced_arena_text(tt_arena *, const char *, size_t) __asm__("__wrap_tt_arena_text");
void fenced_arena_clear(tt_arena *) __asm__("__wrap_tt_arena_clear");
void *fenced_zone_allocate(msgpack_zone *, size_t, size_t) __asm__("__wrap_ttp_zone_allocate");

void *fenced_arena_allocate(tt_arena *arena, size_t count, size_t item_size)
{
    char *piece = real_arena_allocate(arena, count * item_size + FENCE_BYTES, 1);
    poison(piece + count * item_size, FENCE_BYTES);
    return piece;
}

void *fenced_arena_copy(tt_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = fenced_arena_allocate(arena, count, item_size);
    return count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *fenced_arena_text(tt_arena *arena, const char *text, size_t length)
{
    return memcpy(fenced_arena_allocate(arena, length + 1, 1), text, length);
}

/* No block is used again, which also catches a use after the clearing. */
void fenced_arena_clear(tt_arena *arena)
{
    tt_arena_free(arena);
}

void *fenced_zone_allocate(msgpack_zone *zone, size_t count, size_t item_size)
{
    void *piece = ttp_or_abort(calloc(count, item_size));
    if (!msgpack_zone_push_finalizer(zone, free, piece))
        abort();
    return piece;
}
