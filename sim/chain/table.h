/* Dense column storage: one array for each field of a layout. A row's place in it is its slot. */
#ifndef TT_CHAIN_TABLE_H
#define TT_CHAIN_TABLE_H

#include "sim/chain/fields.h"

enum { TT_NO_SLOT = -1 };
_Static_assert(TT_MAX_FIELDS - TT_FIRST_RARE_FIELD <= 64, "each rare field has a bit");

typedef struct {
    int32_t first, count;
} tt_slot_run;

typedef struct {
    const tt_layout *layout;
    int32_t *columns[TT_MAX_FIELDS];
    uint64_t name_digests[TT_MAX_FIELDS];
    int count, capacity;
    uint64_t rare_in_use; /* a bit for each rare field that has been set; the others are all 0 */

    /* Whether slots changed in this step, and where each row went (TT_NO_SLOT when it was dropped). */
    bool was_rearranged;
    int32_t *moved_to;

    TT_LIST(tt_slot_run) kept;
    int kept_count;
    int32_t *spare; /* a column for anybody's passing use */
} tt_table;

void tt_table_init(tt_table *table, const tt_layout *layout);
void tt_table_free(tt_table *table);

/* Adds a row of zeros and returns its slot. Column pointers may change. */
int32_t tt_table_append(tt_table *table);

/* To drop and reorder rows: begin, keep each surviving row in its new order, and finish. */
void tt_table_begin_rearranging(tt_table *table);
void tt_table_keep(tt_table *table, int32_t first, int32_t count);
void tt_table_finish_rearranging(tt_table *table);

/* Mends the fields of `table` that refer to entities, after `entities` was rearranged. */
void tt_table_follow(tt_table *table, const tt_table *entities);

void tt_fill(int32_t *values, int count, int32_t value);

static inline bool tt_table_uses(const tt_table *table, int field)
{
    return field < TT_FIRST_RARE_FIELD || table->rare_in_use >> (field - TT_FIRST_RARE_FIELD) & 1;
}

/* How many fields there are up to the last that is in use. */
static inline int tt_table_width(const tt_table *table)
{
    return table->rare_in_use ? table->layout->field_count
                              : tt_min(table->layout->field_count, TT_FIRST_RARE_FIELD);
}

static inline void tt_table_set(tt_table *table, int field, int32_t slot, int32_t value)
{
    table->columns[field][slot] = value;
    if (field >= TT_FIRST_RARE_FIELD && value)
        table->rare_in_use |= UINT64_C(1) << (field - TT_FIRST_RARE_FIELD);
}

static inline tt_vec tt_table_vec(const tt_table *table, int x_field, int32_t slot)
{
    return (tt_vec){table->columns[x_field][slot], table->columns[x_field + 1][slot]};
}

static inline void tt_table_set_vec(tt_table *table, int x_field, int32_t slot, tt_vec value)
{
    tt_table_set(table, x_field, slot, value.x);
    tt_table_set(table, x_field + 1, slot, value.y);
}

#endif
