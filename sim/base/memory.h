/* Allocation. Every size is bounded by a stated limit, so running out of memory ends the process. */
#ifndef TT_BASE_MEMORY_H
#define TT_BASE_MEMORY_H

#include <stddef.h>

#define TT_COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Zeroed memory for `count` items. Release it with free(). */
void *tt_allocate(size_t count, size_t item_size);

/* Like realloc: what is added is not zeroed. */
void *tt_resize(void *items, size_t count, size_t item_size);

/* A growing array. Setting `count` to 0 empties it and keeps the memory, which is how pools work. */
#define TT_LIST(type)                                                                                        \
    struct {                                                                                                 \
        type *items;                                                                                         \
        int count, capacity;                                                                                 \
    }

/* Makes room for `needed` items. Items that never existed before are zeroed. */
#define TT_RESERVE(list, needed)                                                                             \
    ((needed) > (list).capacity                                                                              \
         ? (void)((list).items = tt_grow((list).items, &(list).capacity, (needed), sizeof *(list).items))    \
         : (void)0)

#define TT_APPEND(list, ...) (TT_RESERVE(list, (list).count + 1), (list).items[(list).count++] = __VA_ARGS__)

void *tt_grow(void *items, int *capacity, int needed, size_t item_size);

/* Owns many allocations that end together. A zeroed arena is empty. */
typedef struct {
    struct tt_arena_block *newest;
} tt_arena;

void *tt_arena_allocate(tt_arena *arena, size_t count, size_t item_size);
void *tt_arena_copy(tt_arena *arena, const void *items, size_t count, size_t item_size);
char *tt_arena_text(tt_arena *arena, const char *text, size_t length);

/* A whole C string, or NULL for NULL. */
char *tt_arena_string(tt_arena *arena, const char *text);

/* Ends all its allocations, and keeps the newest block for the next. */
void tt_arena_clear(tt_arena *arena);
void tt_arena_free(tt_arena *arena);

#endif
