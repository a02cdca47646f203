#include "proto/snapshot/packed_rules.h"

static ttp_edit take_edit(ttp_bit_reader *bits)
{
    ttp_edit edit = TTP_EDIT_CHANGE;
    while (edit < TTP_EDIT_END && !ttp_take_bits(bits, 1))
        edit++;
    return edit;
}

/* Adds a row like the last one, or of zeros if there is none. */
static int32_t *add_row(ttp_rows *rows)
{
    int32_t *row = ttp_rows_add(rows, NULL, 1);
    for (int cell = 0; rows->count > 1 && cell < rows->width; cell++)
        row[cell] = row[cell - rows->width];
    return row;
}

static void take_fields(ttp_bit_reader *bits, int32_t *row, int width)
{
    for (int cell = 1; cell < width; cell++)
        row[cell] = ttp_take_difference(bits, row[cell], 0);
}

static bool take_change(ttp_bit_reader *bits, const ttp_packed_layout *layout, int field_count, int32_t *row)
{
    const uint8_t *cells = layout->cells;
    if (ttp_take_bits(bits, 1))
        for (int i = 0; i < layout->moving_count; i++)
            row[cells[i]] = ttp_take_difference(bits, row[cells[i]], TTP_MOTION_ORDER);
    for (int64_t i = layout->moving_count; ttp_take_bits(bits, 1); i++) {
        i += ttp_take_unsigned(bits, 0);
        if (i >= field_count)
            return false;
        row[cells[i]] = ttp_take_difference(bits, row[cells[i]], 0);
    }
    return true;
}

static bool take_insertion(ttp_bit_reader *bits, ttp_rows *rows, int64_t next_handle)
{
    int32_t *row = add_row(rows);
    int64_t handle = (int64_t)row[0] + 1 + ttp_take_unsigned(bits, 0);
    row[0] = (int32_t)handle;
    take_fields(bits, row, rows->width);
    return handle < next_handle && !ttp_rows_are_full(rows);
}

static bool take_edits(ttp_bit_reader *bits, const ttp_packed_layout *layout, const ttp_rows *expected,
                       ttp_rows *rows)
{
    int next = 0;
    for (ttp_edit edit; (edit = take_edit(bits)) != TTP_EDIT_END;) {
        int64_t subject = next + (int64_t)ttp_take_unsigned(bits, 0);
        if (subject + (edit != TTP_EDIT_INSERT) > expected->count)
            return false;
        ttp_rows_add(rows, ttp_row(expected, next), (int)subject - next + (edit == TTP_EDIT_CHANGE));
        next = (int)subject + (edit != TTP_EDIT_INSERT);
        if (edit == TTP_EDIT_CHANGE &&
            !take_change(bits, layout, rows->width - 1, ttp_row(rows, rows->count - 1)))
            return false;
        if (edit == TTP_EDIT_INSERT &&
            !take_insertion(bits, rows,
                            next < expected->count ? ttp_row(expected, next)[0] : TTP_MAX_HANDLE + 1))
            return false;
    }
    ttp_rows_add(rows, ttp_row(expected, next), expected->count - next);
    return true;
}

static bool take_transient(ttp_bit_reader *bits, ttp_rows *rows)
{
    for (uint32_t count = ttp_take_unsigned(bits, 0); count > 0; count--) {
        take_fields(bits, add_row(rows), rows->width);
        if (bits->has_failed || ttp_rows_are_full(rows))
            return false;
    }
    return true;
}

static void take_steps(ttp_bit_reader *bits, const ttp_packed_layout *layout, ttp_rows *expected)
{
    for (int i = 0; i < expected->count; i++)
        for (const uint8_t *cell = layout->cells; cell < layout->cells + layout->moving_count; cell++)
            ttp_row(expected, i)[*cell] = ttp_take_difference(bits, ttp_row(expected, i)[*cell], 0);
}

static bool take_table(ttp_packed *state, ttp_bit_reader *bits, int table, bool is_keyframe)
{
    ttp_rows *expected = &state->expected.tables[table], *rows = &state->spare.tables[table];
    bool is_transient = state->schema->items[table].transient;
    rows->count = 0;
    if (is_keyframe)
        expected->count = state->frame.tables[table].count = 0;
    if (!(is_transient ? take_transient(bits, rows)
                       : take_edits(bits, &state->layouts[table], expected, rows)))
        return false;
    ttp_packed_advance(state, table);
    if (is_keyframe)
        take_steps(bits, &state->layouts[table], expected);
    return true;
}

bool ttp_packed_decode(ttp_packed *state, ttp_bytes bytes)
{
    ttp_bit_reader bits = {.next = bytes.data, .end = bytes.data + bytes.size};
    bool is_keyframe = ttp_take_bits(&bits, 1), is_sound = is_keyframe || state->has_frame;
    for (int table = 0; is_sound && table < state->schema->count; table++)
        is_sound = take_table(state, &bits, table, is_keyframe);
    return state->has_frame = is_sound && ttp_bits_are_spent(&bits);
}
