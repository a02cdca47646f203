#include "proto/snapshot/plain.h"

#include <string.h>

static const int32_t zeros[1 + TTP_MAX_FIELDS];

/* The fields that differ from `base`, or all of them without one. */
static void pack_row(msgpack_packer *out, const ttp_table *table, const int32_t *row, const int32_t *base)
{
    bool is_sent[TTP_MAX_FIELDS];
    size_t count = !table->transient;
    for (int i = 0; i < table->fields.count; i++) {
        const ttp_field *field = &table->fields.items[i];
        /* In an event, only 0 and nil go without saying. */
        is_sent[i] = !base || row[1 + i] != base[1 + i] || (base == zeros && ttp_value_name(field, 0));
        count += is_sent[i];
    }
    msgpack_pack_map(out, count);
    if (!table->transient) {
        ttp_pack_text(out, "id");
        msgpack_pack_int32(out, row[0]);
    }
    for (int i = 0; i < table->fields.count; i++) {
        const ttp_field *field = &table->fields.items[i];
        if (!is_sent[i])
            continue;
        ttp_pack_text(out, field->name);
        if (field->kind == TTP_NAME)
            ttp_pack_text(out, ttp_value_name(field, row[1 + i]));
        else
            msgpack_pack_int32(out, row[1 + i]);
    }
}

/* Finds rows by handle, for handles that only ever rise. */
static const int32_t *seek(const ttp_rows *rows, int *cursor, int32_t handle)
{
    while (*cursor < rows->count && ttp_row(rows, *cursor)[0] < handle)
        ++*cursor;
    return *cursor < rows->count && ttp_row(rows, *cursor)[0] == handle ? ttp_row(rows, *cursor) : NULL;
}

/* Each of these two returns its number of items, and packs them unless `out` is NULL. */
static size_t each_set(msgpack_packer *out, const ttp_table *table, const ttp_rows *before,
                       const ttp_rows *rows)
{
    size_t count = 0;
    for (int i = 0, cursor = 0; i < rows->count; i++) {
        const int32_t *row = ttp_row(rows, i), *old = seek(before, &cursor, row[0]);
        if (old && memcmp(old, row, rows->width * sizeof *row) == 0)
            continue;
        count++;
        if (out)
            pack_row(out, table, row, old);
    }
    return count;
}

static size_t each_gone(msgpack_packer *out, const ttp_rows *before, const ttp_rows *rows)
{
    size_t count = 0;
    for (int i = 0, cursor = 0; i < before->count; i++) {
        int32_t handle = ttp_row(before, i)[0];
        if (seek(rows, &cursor, handle))
            continue;
        count++;
        if (out)
            msgpack_pack_int32(out, handle);
    }
    return count;
}

static void pack_changes(msgpack_packer *out, const ttp_table *table, const ttp_rows *before,
                         const ttp_rows *rows)
{
    size_t set = each_set(NULL, table, before, rows), gone = each_gone(NULL, before, rows);
    msgpack_pack_map(out, (set > 0) + (gone > 0));
    if (set > 0) {
        ttp_pack_text(out, "set");
        msgpack_pack_array(out, set);
        each_set(out, table, before, rows);
    }
    if (gone > 0) {
        ttp_pack_text(out, "gone");
        msgpack_pack_array(out, gone);
        each_gone(out, before, rows);
    }
}

static void pack_transient(msgpack_packer *out, const ttp_table *table, const ttp_rows *rows)
{
    msgpack_pack_array(out, rows->count);
    for (int i = 0; i < rows->count; i++)
        pack_row(out, table, ttp_row(rows, i), zeros);
}

void ttp_plain_encode(const ttp_schema *schema, const ttp_frame *before, const ttp_frame *frame,
                      ttp_buffer *out)
{
    bool has_news[TTP_MAX_TABLES];
    size_t count = before ? 1 : 2;
    for (int i = 0; i < schema->count; i++) {
        has_news[i] = before && !schema->items[i].transient
                          ? !ttp_rows_are_equal(&before->tables[i], &frame->tables[i])
                          : frame->tables[i].count > 0;
        count += has_news[i];
    }
    msgpack_packer packer = ttp_packer(out);
    msgpack_pack_map(&packer, count);
    ttp_pack_text(&packer, "type");
    ttp_pack_text(&packer, "snapshot");
    if (!before) {
        ttp_pack_text(&packer, "keyframe");
        msgpack_pack_true(&packer);
    }
    for (int i = 0; i < schema->count; i++) {
        const ttp_table *table = &schema->items[i];
        if (!has_news[i])
            continue;
        ttp_pack_text(&packer, table->name);
        if (table->transient)
            pack_transient(&packer, table, &frame->tables[i]);
        else
            pack_changes(&packer, table, before ? &before->tables[i] : &(ttp_rows){0}, &frame->tables[i]);
    }
}
