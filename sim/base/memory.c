#include "sim/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Most arenas hold a few names, so blocks start small. */
enum { FIRST_BLOCK_BYTES = 256, LARGEST_BLOCK_BYTES = 16 * 1024 };

struct tt_arena_block {
    struct tt_arena_block *older;
    size_t used, size; /* in units of `data` */
    max_align_t data[];
};

static void *or_abort(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

void *tt_allocate(size_t count, size_t item_size)
{
    return or_abort(calloc(count ? count : 1, item_size));
}

void *tt_resize(void *items, size_t count, size_t item_size)
{
    return or_abort(realloc(items, (count ? count : 1) * item_size));
}

void *tt_grow(void *items, int *capacity, int needed, size_t item_size)
{
    int grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    char *bytes = tt_resize(items, grown, item_size);
    memset(bytes + *capacity * item_size, 0, (grown - *capacity) * item_size);
    *capacity = grown;
    return bytes;
}

void *tt_arena_allocate(tt_arena *arena, size_t count, size_t item_size)
{
    size_t needed = (count * item_size + sizeof(max_align_t) - 1) / sizeof(max_align_t);
    struct tt_arena_block *block = arena->newest;
    if (!block || block->size - block->used < needed) {
        size_t doubled = block ? 2 * block->size * sizeof(max_align_t) : FIRST_BLOCK_BYTES;
        size_t usual = (doubled < LARGEST_BLOCK_BYTES ? doubled : LARGEST_BLOCK_BYTES) / sizeof(max_align_t);
        size_t size = needed > usual ? needed : usual;
        block = tt_allocate(1, sizeof *block + size * sizeof(max_align_t));
        block->older = arena->newest;
        block->size = size;
        arena->newest = block;
    }
    block->used += needed;
    return block->data + block->used - needed;
}

void *tt_arena_copy(tt_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = tt_arena_allocate(arena, count, item_size);
    return count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *tt_arena_text(tt_arena *arena, const char *text, size_t length)
{
    return memcpy(tt_arena_allocate(arena, length + 1, 1), text, length);
}

char *tt_arena_string(tt_arena *arena, const char *text)
{
    return text ? tt_arena_text(arena, text, strlen(text)) : NULL;
}

void tt_arena_clear(tt_arena *arena)
{
    struct tt_arena_block *block = arena->newest;
    if (!block)
        return;
    tt_arena_free(&(tt_arena){block->older});
    memset(block->data, 0, block->used * sizeof *block->data);
    block->older = NULL;
    block->used = 0;
}

void tt_arena_free(tt_arena *arena)
{
    while (arena->newest) {
        struct tt_arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
