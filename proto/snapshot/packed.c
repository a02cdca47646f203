#include "proto/snapshot/packed.h"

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
    for (int table = 0; table < schema->count; table++) {
        state->layouts[table] = layout_of(&schema->items[table]);
        ttp_rows_init(&state->steps.tables[table], state->layouts[table].moving_count);
    }
    ttp_frame_init(&state->frame, schema);
}

void ttp_packed_free(ttp_packed *state)
{
    ttp_frame_free(&state->frame);
    ttp_frame_free(&state->steps);
}

void ttp_packed_restart(ttp_packed *state, const ttp_frame *frame)
{
    ttp_frame_copy(&state->frame, frame, state->schema);
    for (int table = 0; table < state->schema->count; table++) {
        state->steps.tables[table].count = 0;
        if (!state->schema->items[table].transient)
            ttp_rows_add(&state->steps.tables[table], NULL, frame->tables[table].count);
    }
    state->has_frame = true;
}
