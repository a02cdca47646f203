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

static void put_change(ttp_bit_writer *bits, const ttp_packed_layout *layout, int field_count,
                       const int32_t *row, const int32_t *expected)
{
    const uint8_t *cells = layout->cells;
    bool has_swerved = false;
    for (int i = 0; i < layout->moving_count; i++)
        has_swerved |= row[cells[i]] != expected[cells[i]];
    ttp_put_bits(bits, has_swerved, 1);
    for (int i = 0; has_swerved && i < layout->moving_count; i++)
        ttp_put_difference(bits, row[cells[i]], expected[cells[i]], TTP_MOTION_ORDER);
    for (int i = layout->moving_count, next = i; i < field_count; i++) {
        if (row[cells[i]] == expected[cells[i]])
            continue;
        ttp_put_bits(bits, 1, 1);
        ttp_put_unsigned(bits, i - next, 0);
        ttp_put_difference(bits, row[cells[i]], expected[cells[i]], 0);
        next = i + 1;
    }
    ttp_put_bits(bits, 0, 1);
}

static void put_edits(ttp_bit_writer *bits, const ttp_packed_layout *layout, const ttp_rows *expected,
                      const ttp_rows *rows)
{
    const int32_t *old = expected->cells, *old_end = ttp_row(expected, expected->count);
    const int32_t *row = rows->cells, *end = ttp_row(rows, rows->count);
    int width = rows->width;
    for (;;) {
        uint32_t kept = 0;
        for (; old < old_end && row < end && memcmp(old, row, width * sizeof *row) == 0; kept++) {
            old += width;
            row += width;
        }
        if (old == old_end && row == end)
            break;
        if (row == end || (old < old_end && old[0] < row[0])) {
            put_edit(bits, TTP_EDIT_REMOVE, kept);
            old += width;
        } else if (old == old_end || row[0] < old[0]) {
            put_edit(bits, TTP_EDIT_INSERT, kept);
            ttp_put_unsigned(bits, row[0] - (row > rows->cells ? row[-width] : 0) - 1, 0);
            put_fields(bits, rows, row);
            row += width;
        } else {
            put_edit(bits, TTP_EDIT_CHANGE, kept);
            put_change(bits, layout, width - 1, row, old);
            old += width;
            row += width;
        }
    }
    ttp_put_bits(bits, 0, TTP_EDIT_END);
}

static void put_transient(ttp_bit_writer *bits, const ttp_rows *rows)
{
    ttp_put_unsigned(bits, rows->count, 0);
    for (int i = 0; i < rows->count; i++)
        put_fields(bits, rows, ttp_row(rows, i));
}

void ttp_packed_encode(ttp_packed *state, const ttp_frame *frame, ttp_buffer *out)
{
    ttp_bit_writer bits = {.out = out};
    ttp_put_bits(&bits, 0, 1);
    ttp_frame_copy(&state->spare, frame, state->schema);
    for (int table = 0; table < state->schema->count; table++) {
        if (state->schema->items[table].transient)
            put_transient(&bits, &frame->tables[table]);
        else
            put_edits(&bits, &state->layouts[table], &state->expected.tables[table], &frame->tables[table]);
        ttp_packed_advance(state, table);
    }
    ttp_bits_finish(&bits);
}

static void put_steps(ttp_bit_writer *bits, const ttp_packed_layout *layout, const ttp_rows *rows,
                      const ttp_rows *expected)
{
    for (int i = 0; i < rows->count; i++)
        for (const uint8_t *cell = layout->cells; cell < layout->cells + layout->moving_count; cell++)
            ttp_put_difference(bits, ttp_row(expected, i)[*cell], ttp_row(rows, i)[*cell], 0);
}

void ttp_packed_keyframe(const ttp_packed *state, ttp_buffer *out)
{
    ttp_bit_writer bits = {.out = out};
    ttp_put_bits(&bits, 1, 1);
    for (int table = 0; table < state->schema->count; table++) {
        const ttp_rows *rows = &state->frame.tables[table];
        if (state->schema->items[table].transient) {
            put_transient(&bits, rows);
        } else {
            put_edits(&bits, &state->layouts[table], &(ttp_rows){.cells = rows->cells}, rows);
            put_steps(&bits, &state->layouts[table], rows, &state->expected.tables[table]);
        }
    }
    ttp_bits_finish(&bits);
}
