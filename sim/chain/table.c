#include "sim/chain/table.h"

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

void tt_table_begin_rearranging(tt_table *table)
{
    table->kept.count = table->kept_count = 0;
    memset(table->moved_to, 0xff, table->count * sizeof *table->moved_to); /* TT_NO_SLOT */
}

void tt_table_keep(tt_table *table, int32_t first, int32_t count)
{
    if (count == 0)
        return;
    int32_t *moved_to = table->moved_to + first, next = table->kept_count;
    for (int32_t i = 0; i < count; i++)
        moved_to[i] = next + i;
    table->kept_count += count;
    TT_APPEND(table->kept, (tt_slot_run){first, count});
}

void tt_table_finish_rearranging(tt_table *table)
{
    for (int field = 0, width = tt_table_width(table); field < width; field++) {
        if (!tt_table_uses(table, field))
            continue;
        int32_t *before = table->columns[field], *after = table->spare, *out = after;
        for (int i = 0; i < table->kept.count; i++) {
            tt_slot_run run = table->kept.items[i];
            memcpy(out, before + run.first, run.count * sizeof *out);
            out += run.count;
        }
        table->columns[field] = after;
        table->spare = before;
    }
    table->count = table->kept_count;
    table->was_rearranged = true;
}

void tt_table_follow(tt_table *table, const tt_table *entities)
{
    for (int field = 0, width = tt_table_width(table); field < width; field++) {
        if (table->layout->fields[field].kind != TT_KIND_ENTITY)
            continue;
        for (int32_t *link = table->columns[field], *end = link + table->count; link < end; link++)
            if (*link)
                *link = 1 + entities->moved_to[*link - 1];
    }
}
