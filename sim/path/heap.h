/* The open list of a search: a binary heap that gives the item with the lowest estimate first. */
#ifndef TT_PATH_HEAP_H
#define TT_PATH_HEAP_H

#include "sim/base/memory.h"

#include <stdint.h>

typedef TT_LIST(uint64_t) tt_heap;

static inline void tt_heap_push(tt_heap *heap, int32_t estimate, int32_t item)
{
    uint64_t entry = (uint64_t)estimate << 32 | (uint32_t)item;
    TT_RESERVE(*heap, heap->count + 1);
    uint64_t *entries = heap->items;
    size_t at = heap->count++;
    for (; at > 0 && entries[(at - 1) / 2] > entry; at = (at - 1) / 2)
        entries[at] = entries[(at - 1) / 2];
    entries[at] = entry;
}

static inline int32_t tt_heap_pop(tt_heap *heap)
{
    uint64_t *entries = heap->items;
    size_t count = --heap->count, at = 0;
    uint64_t first = entries[0], last = entries[count];
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += entries[child + 1] < entries[child];
        if (last <= entries[child])
            break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return (int32_t)(uint32_t)first;
}

#endif
