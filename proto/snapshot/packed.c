#include "proto/snapshot/packed_rules.h"

static ttp_packed_layout layout_of(const ttp_table *table)
{
    ttp_packed_layout layout = {0};
    for (int field = 0; field < table->fields.count; field++)
        if (ttp_field_moves(&table->fields.items[field]))
            layout.cells[layout.moving_count++] = (uint8_t)(1 + field);
    for (int field = 0, count = layout.moving_count; field < table->fields.count; field++)
        if (!ttp_field_moves(&table->fields.items[field]))
            layout.cells[count++] = (uint8_t)(1 + field);
    return layout;
}

void ttp_packed_init(ttp_packed *state, const ttp_schema *schema)
{
    *state = (ttp_packed){.schema = schema};
    for (int table = 0; table < schema->count; table++)
        state->layouts[table] = layout_of(&schema->items[table]);
    ttp_frame_init(&state->frame, schema);
    ttp_frame_init(&state->expected, schema);
    ttp_frame_init(&state->spare, schema);
}

void ttp_packed_free(ttp_packed *state)
{
    ttp_frame_free(&state->frame);
    ttp_frame_free(&state->expected);
    ttp_frame_free(&state->spare);
}

void ttp_packed_restart(ttp_packed *state, const ttp_frame *frame)
{
    ttp_frame_copy(&state->frame, frame, state->schema);
    ttp_frame_copy(&state->expected, frame, state->schema);
    state->has_frame = true;
}

static void repeat_steps(const ttp_packed_layout *layout, const ttp_rows *before, ttp_rows *expected)
{
    const int32_t *old = before->cells, *old_end = ttp_row(before, before->count);
    const uint8_t *moving_end = layout->cells + layout->moving_count;
    ptrdiff_t width = before->width;
    for (int32_t *row = expected->cells, *end = ttp_row(expected, expected->count);
         row < end && old < old_end;) {
        if (old[0] < row[0]) {
            old += width;
            continue;
        }
        if (old[0] == row[0]) {
            for (const uint8_t *cell = layout->cells; cell < moving_end; cell++)
                row[*cell] = (int32_t)(2 * (uint32_t)row[*cell] - (uint32_t)old[*cell]);
            old += width;
        }
        row += width;
    }
}

void ttp_packed_advance(ttp_packed *state, int table)
{
    ttp_rows *latest = &state->frame.tables[table], *before = &state->spare.tables[table];
    ttp_rows *expected = &state->expected.tables[table];
    ttp_rows_swap(latest, before);
    if (state->schema->items[table].transient)
        return;
    expected->count = 0;
    ttp_rows_add(expected, latest->cells, latest->count);
    repeat_steps(&state->layouts[table], before, expected);
}
