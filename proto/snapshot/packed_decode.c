#include "proto/snapshot/packed_rules.h"

static ttp_edit take_edit(ttp_bit_reader *bits)
{
    ttp_edit edit = TTP_EDIT_CHANGE;
    while (edit < TTP_EDIT_END && !ttp_take_bits(bits, 1))
        edit++;
    return edit;
}

static void take_fields(ttp_bit_reader *bits, int32_t *row, const int32_t *base, int width)
{
    for (int cell = 1; cell < width; cell++)
        row[cell] = ttp_take_difference(bits, base[cell], 0);
}

static bool take_change(ttp_bit_reader *bits, ttp_editor *editor)
{
    const uint8_t *cells = editor->layout->cells;
    int moving_count = editor->layout->moving_count;
    if (ttp_take_bits(bits, 1))
        for (int i = 0; i < moving_count; i++)
            ttp_editor_swerve(editor, i, ttp_take_difference(bits, 0, TTP_MOTION_ORDER));
    for (int64_t i = moving_count; ttp_take_bits(bits, 1); i++) {
        i += ttp_take_unsigned(bits, 0);
        if (i >= editor->rows->width - 1)
            return false;
        int32_t *cell = ttp_editor_row(editor) + cells[i];
        *cell = ttp_take_difference(bits, *cell, 0);
    }
    editor->next++;
    return true;
}

static bool take_insertion(ttp_bit_reader *bits, ttp_editor *editor)
{
    int32_t *row = ttp_editor_insert(editor), width = editor->rows->width,
            left = ttp_editor_rows_left(editor);
    int64_t handle = (int64_t)row[0] + 1 + ttp_take_unsigned(bits, 0);
    row[0] = (int32_t)handle;
    take_fields(bits, row, row, width);
    return handle < (left > 0 ? ttp_editor_row(editor)[0] : TTP_MAX_HANDLE + 1) &&
           (int64_t)(editor->done + left) * width <= TTP_MAX_CELLS;
}

static bool take_edit_of(ttp_bit_reader *bits, ttp_editor *editor, ttp_edit edit)
{
    int64_t kept = ttp_take_unsigned(bits, 0);
    if (kept + (edit != TTP_EDIT_INSERT) > ttp_editor_rows_left(editor))
        return false;
    editor->next += (int)kept;
    if (edit == TTP_EDIT_CHANGE)
        return take_change(bits, editor);
    if (edit == TTP_EDIT_INSERT)
        return take_insertion(bits, editor);
    ttp_editor_remove(editor);
    return true;
}

static bool take_edits(ttp_bit_reader *bits, ttp_editor editor)
{
    bool is_sound = true;
    for (ttp_edit edit; is_sound && (edit = take_edit(bits)) != TTP_EDIT_END;)
        is_sound = take_edit_of(bits, &editor, edit);
    ttp_editor_close(&editor);
    return is_sound;
}

static bool take_transient(ttp_bit_reader *bits, ttp_rows *rows)
{
    rows->count = 0;
    for (uint32_t count = ttp_take_unsigned(bits, 0); count > 0; count--) {
        int32_t *row = ttp_rows_add(rows, NULL, 1);
        take_fields(bits, row, rows->count > 1 ? row - rows->width : row, rows->width);
        if (bits->has_failed || ttp_rows_are_full(rows))
            return false;
    }
    return true;
}

static void take_steps(ttp_bit_reader *bits, const ttp_rows *steps)
{
    for (int32_t *step = steps->cells; step < ttp_row(steps, steps->count); step++)
        *step = ttp_take_difference(bits, 0, 0);
}

static bool take_table(ttp_packed *state, ttp_bit_reader *bits, int table, bool is_keyframe)
{
    if (state->schema->items[table].transient)
        return take_transient(bits, &state->frame.tables[table]);
    if (is_keyframe)
        state->frame.tables[table].count = state->steps.tables[table].count = 0;
    if (!take_edits(bits, ttp_editor_open(state, table)))
        return false;
    if (is_keyframe)
        take_steps(bits, &state->steps.tables[table]);
    return true;
}

/* As one function, it can keep the bits in registers. */
__attribute__((flatten)) bool ttp_packed_decode(ttp_packed *state, ttp_bytes bytes)
{
    ttp_bit_reader bits = {.next = bytes.data, .end = bytes.data + bytes.size};
    bool is_keyframe = ttp_take_bits(&bits, 1), is_sound = is_keyframe || state->has_frame;
    for (int table = 0; is_sound && table < state->schema->count; table++)
        is_sound = take_table(state, &bits, table, is_keyframe);
    return state->has_frame = is_sound && ttp_bits_are_spent(&bits);
}
