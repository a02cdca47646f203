#include "proto/snapshot/frame.h"

#include <stdlib.h>
#include <string.h>

static size_t size_of(const ttp_rows *rows, int count)
{
    return (size_t)count * rows->width * sizeof *rows->cells;
}

static void reserve(ttp_rows *rows, int count)
{
    if (count <= rows->capacity)
        return;
    rows->capacity = count + count / 4;
    size_t size = 1 + size_of(rows, rows->capacity); /* a width may be 0 */
    rows->cells = ttp_or_abort(realloc(rows->cells, size));
}

void ttp_rows_init(ttp_rows *rows, int width)
{
    *rows = (ttp_rows){.width = width};
    reserve(rows, 1);
}

void ttp_frame_init(ttp_frame *frame, const ttp_schema *schema)
{
    *frame = (ttp_frame){0};
    for (int table = 0; table < schema->count; table++)
        ttp_rows_init(&frame->tables[table], 1 + schema->items[table].fields.count);
}

void ttp_frame_free(ttp_frame *frame)
{
    for (int table = 0; table < TTP_MAX_TABLES; table++)
        free(frame->tables[table].cells);
}

void ttp_rows_copy(ttp_rows *rows, const ttp_rows *source)
{
    rows->count = 0;
    ttp_rows_add(rows, source->cells, source->count);
}

void ttp_frame_copy(ttp_frame *frame, const ttp_frame *source, const ttp_schema *schema)
{
    for (int table = 0; table < schema->count; table++)
        ttp_rows_copy(&frame->tables[table], &source->tables[table]);
}

bool ttp_rows_are_equal(const ttp_rows *a, const ttp_rows *b)
{
    return a->count == b->count && a->width == b->width &&
           memcmp(a->cells, b->cells, size_of(a, a->count)) == 0;
}

const int32_t *ttp_rows_find(const ttp_rows *rows, int32_t handle)
{
    for (int low = 0, end = rows->count; low < end;) {
        int middle = low + (end - low) / 2;
        const int32_t *row = ttp_row(rows, middle);
        if (row[0] == handle)
            return row;
        if (row[0] < handle)
            low = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

int32_t *ttp_rows_add(ttp_rows *rows, const int32_t *source, int count)
{
    reserve(rows, rows->count + count);
    int32_t *first = ttp_row(rows, rows->count);
    rows->count += count;
    return source ? memcpy(first, source, size_of(rows, count)) : memset(first, 0, size_of(rows, count));
}
