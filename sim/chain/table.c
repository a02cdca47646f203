#include "sim/chain/table.h"

#include "sim/base/wide.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

static void grow(tt_table *table, int capacity)
{
    table->capacity = capacity;
    for (int field = 0; field < table->layout->field_count; field++)
        table->columns[field] = tt_resize(table->columns[field], capacity, sizeof(int32_t));
    table->moved_to = tt_resize(table->moved_to, capacity, sizeof(int32_t));
    table->spare = tt_resize(table->spare, capacity, sizeof(int32_t));
}

void tt_table_init(tt_table *table, const tt_layout *layout)
{
    *table = (tt_table){.layout = layout};
    for (int field = 0; field < table->layout->field_count; field++)
        table->name_digests[field] = tt_name_digest(table->layout->fields[field].name);
    grow(table, FIRST_CAPACITY);
}

void tt_table_free(tt_table *table)
{
    for (int field = 0; field < table->layout->field_count; field++)
        free(table->columns[field]);
    free(table->moved_to);
    free(table->spare);
    free(table->kept.items);
}

int32_t tt_table_append(tt_table *table)
{
    if (table->count == table->capacity)
        grow(table, 2 * table->capacity);
    int32_t slot = table->count++;
    for (int field = table->layout->field_count; field-- > 0;)
        table->columns[field][slot] = 0;
    return slot;
}

TT_WIDE void tt_fill(int32_t *values, int count, int32_t value)
{
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        values[i] = value;
}

void tt_table_begin_rearranging(tt_table *table)
{
    table->kept.count = table->kept_count = 0;
    tt_fill(table->moved_to, table->count, TT_NO_SLOT);
}

TT_WIDE void tt_table_keep(tt_table *table, int32_t first, int32_t count)
{
    if (count == 0)
        return;
    int32_t *moved_to = table->moved_to + first, next = table->kept_count;
    for (int32_t i = 0; i < count; i++)
        moved_to[i] = next + i;
    table->kept_count += count;
    TT_APPEND(table->kept, (tt_slot_run){first, count});
}

/* `to` may be the column itself, if no row moves up it. */
static void copy_kept(const tt_table *table, const int32_t *column, int32_t *to)
{
    for (const tt_slot_run *run = table->kept.items, *end = run + table->kept.count; run < end; run++) {
        if (to != column + run->first)
            memmove(to, column + run->first, run->count * sizeof *to);
        to += run->count;
    }
}

static bool keeps_order(const tt_table *table)
{
    for (int i = 1; i < table->kept.count; i++)
        if (table->kept.items[i].first < table->kept.items[i - 1].first)
            return false;
    return true;
}

void tt_table_finish_rearranging(tt_table *table)
{
    bool is_in_place = keeps_order(table);
    for (int field = 0, width = tt_table_width(table); field < width; field++) {
        if (!tt_table_uses(table, field))
            continue;
        int32_t *before = table->columns[field];
        if (!is_in_place) {
            table->columns[field] = table->spare;
            table->spare = before;
        }
        copy_kept(table, before, table->columns[field]);
    }
    table->count = table->kept_count;
    table->was_rearranged = true;
}

TT_WIDE static void follow(int32_t *restrict links, int count, const int32_t *moved_to)
{
    for (int slot = 0; slot < count; slot++)
        links[slot] = (links[slot] != 0) * (1 + moved_to[tt_max(links[slot] - 1, 0)]);
}

void tt_table_follow(tt_table *table, const tt_table *entities)
{
    for (int field = 0, width = table->count > 0 ? tt_table_width(table) : 0; field < width; field++)
        if (table->layout->fields[field].kind == TT_KIND_ENTITY && tt_table_uses(table, field))
            follow(table->columns[field], table->count, entities->moved_to);
}
