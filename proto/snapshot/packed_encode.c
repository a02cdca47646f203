#include "proto/snapshot/packed_rules.h"

#include <string.h>

static void put_edit(ttp_bit_writer *bits, ttp_edit edit, uint32_t rows_kept)
{
    ttp_put_bits(bits, 1, (int)edit + 1);
    ttp_put_unsigned(bits, rows_kept, 0);
}

/* Each field against the row before it, or against 0 in the first. */
static void put_fields(ttp_bit_writer *bits, const ttp_rows *rows, const int32_t *row)
{
    for (int cell = 1; cell < rows->width; cell++)
        ttp_put_difference(bits, row[cell], row > rows->cells ? row[cell - rows->width] : 0, 0);
}

static void put_insertion(ttp_bit_writer *bits, const ttp_rows *rows, const int32_t *row, uint32_t rows_kept)
{
    put_edit(bits, TTP_EDIT_INSERT, rows_kept);
    ttp_put_unsigned(bits, row[0] - (row > rows->cells ? row[-rows->width] : 0) - 1, 0);
    put_fields(bits, rows, row);
}

static void put_change(ttp_bit_writer *bits, const ttp_editor *editor, const int32_t *row)
{
    const uint8_t *cells = editor->layout->cells;
    int moving_count = editor->layout->moving_count, field_count = editor->rows->width - 1;
    int32_t *expected = ttp_editor_row(editor);
    bool has_swerved = false;
    for (int i = 0; i < moving_count; i++)
        has_swerved |= row[cells[i]] != expected[cells[i]];
    ttp_put_bits(bits, has_swerved, 1);
    for (int i = 0; has_swerved && i < moving_count; i++) {
        ttp_put_difference(bits, row[cells[i]], expected[cells[i]], TTP_MOTION_ORDER);
        ttp_editor_swerve(editor, i, (uint32_t)row[cells[i]] - (uint32_t)expected[cells[i]]);
    }
    for (int i = moving_count, next = i; i < field_count; i++) {
        if (row[cells[i]] == expected[cells[i]])
            continue;
        ttp_put_bits(bits, 1, 1);
        ttp_put_unsigned(bits, i - next, 0);
        ttp_put_difference(bits, row[cells[i]], expected[cells[i]], 0);
        expected[cells[i]] = row[cells[i]];
        next = i + 1;
    }
    ttp_put_bits(bits, 0, 1);
}

/* How many cells are the same, of at most `count`. */
static ptrdiff_t common_length(const int32_t *a, const int32_t *b, ptrdiff_t count)
{
    enum { AT_ONCE = 8 };
    ptrdiff_t same = 0;
    while (same + AT_ONCE <= count && memcmp(a + same, b + same, AT_ONCE * sizeof *a) == 0)
        same += AT_ONCE;
    while (same < count && a[same] == b[same])
        same++;
    return same;
}

static void put_edits(ttp_bit_writer *bits, ttp_editor editor, const ttp_rows *rows)
{
    for (int next = 0;;) {
        int left = rows->count - next, old_left = ttp_editor_rows_left(&editor);
        int cells = (left < old_left ? left : old_left) * rows->width;
        int kept = (int)common_length(ttp_editor_row(&editor), ttp_row(rows, next), cells) / rows->width;
        editor.next += kept;
        next += kept;
        const int32_t *old = ttp_editor_row(&editor), *row = ttp_row(rows, next);
        if (kept == left && kept == old_left)
            break;
        if (kept == left || (kept < old_left && old[0] < row[0])) {
            put_edit(bits, TTP_EDIT_REMOVE, kept);
            ttp_editor_remove(&editor);
            continue;
        }
        if (kept == old_left || row[0] < old[0]) {
            put_insertion(bits, rows, row, kept);
            memcpy(ttp_editor_insert(&editor), row, rows->width * sizeof *row);
        } else {
            put_edit(bits, TTP_EDIT_CHANGE, kept);
            put_change(bits, &editor, row);
            editor.next++;
        }
        next++;
    }
    ttp_editor_close(&editor);
    ttp_put_bits(bits, 0, TTP_EDIT_END);
}

static void put_transient(ttp_bit_writer *bits, const ttp_rows *rows)
{
    ttp_put_unsigned(bits, rows->count, 0);
    for (int i = 0; i < rows->count; i++)
        put_fields(bits, rows, ttp_row(rows, i));
}

/* As one function, it can keep the bits in registers. */
__attribute__((flatten)) void ttp_packed_encode(ttp_packed *state, const ttp_frame *frame, ttp_buffer *out)
{
    ttp_bit_writer bits = {.out = out};
    ttp_put_bits(&bits, 0, 1);
    for (int table = 0; table < state->schema->count; table++) {
        const ttp_rows *rows = &frame->tables[table];
        if (state->schema->items[table].transient) {
            put_transient(&bits, rows);
            ttp_rows_copy(&state->frame.tables[table], rows);
        } else {
            put_edits(&bits, ttp_editor_open(state, table), rows);
        }
    }
    ttp_bits_finish(&bits);
}

static void put_whole(ttp_bit_writer *bits, const ttp_rows *rows, const ttp_rows *steps)
{
    for (int i = 0; i < rows->count; i++)
        put_insertion(bits, rows, ttp_row(rows, i), 0);
    ttp_put_bits(bits, 0, TTP_EDIT_END);
    for (const int32_t *step = steps->cells; step < ttp_row(steps, steps->count); step++)
        ttp_put_difference(bits, *step, 0, 0);
}

void ttp_packed_keyframe(const ttp_packed *state, ttp_buffer *out)
{
    ttp_bit_writer bits = {.out = out};
    ttp_put_bits(&bits, 1, 1);
    for (int table = 0; table < state->schema->count; table++) {
        const ttp_rows *rows = &state->frame.tables[table];
        if (state->schema->items[table].transient)
            put_transient(&bits, rows);
        else
            put_whole(&bits, rows, &state->steps.tables[table]);
    }
    ttp_bits_finish(&bits);
}
