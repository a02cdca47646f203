/* One step of a view: for each table of the schema, rows of numbers. */
#ifndef TTP_SNAPSHOT_FRAME_H
#define TTP_SNAPSHOT_FRAME_H

#include "proto/snapshot/schema.h"

enum { TTP_MAX_CELLS = 1 << 26 }; /* in a table; decoders refuse more */
enum { TTP_MAX_HANDLE = INT32_MAX - 1 };

/* A row is a handle and then the table's fields. Rows are sorted by handle; a transient row's is 0. */
typedef struct {
    int32_t *cells;
    int count, width;
    int capacity; /* 0 when the cells are borrowed */
} ttp_rows;

typedef struct {
    ttp_rows tables[TTP_MAX_TABLES];
} ttp_frame;

void ttp_frame_init(ttp_frame *frame, const ttp_schema *schema);
void ttp_frame_free(ttp_frame *frame);
void ttp_frame_copy(ttp_frame *frame, const ttp_frame *source, const ttp_schema *schema);
void ttp_rows_init(ttp_rows *rows, int width);
void ttp_rows_copy(ttp_rows *rows, const ttp_rows *source);
bool ttp_rows_are_equal(const ttp_rows *a, const ttp_rows *b);

static inline int32_t *ttp_row(const ttp_rows *rows, int index)
{
    return rows->cells + (ptrdiff_t)index * rows->width;
}

/* NULL when no row has that handle. */
const int32_t *ttp_rows_find(const ttp_rows *rows, int32_t handle);

/* Adds copies of `count` rows, or rows of zeros for a NULL source. Returns the first. */
int32_t *ttp_rows_add(ttp_rows *rows, const int32_t *source, int count);

static inline bool ttp_rows_are_full(const ttp_rows *rows)
{
    return (int64_t)rows->count * rows->width > TTP_MAX_CELLS;
}

static inline void ttp_rows_swap(ttp_rows *a, ttp_rows *b)
{
    ttp_rows held = *a;
    *a = *b;
    *b = held;
}

#endif
