/* Changes a table of a packed state in place, from its first row to its last, as edits come. Rows move only
 * where one is removed or inserted. */
#ifndef TTP_SNAPSHOT_EDITOR_H
#define TTP_SNAPSHOT_EDITOR_H

#include "proto/snapshot/packed.h"

/* The rows before `done` are where they will stay. Those from `passed` to `next` are finished but have yet to
 * close up to them, and those from `next` on are still as expected. */
typedef struct {
    const ttp_packed_layout *layout;
    ttp_rows *rows, *steps;
    int done, passed, next;
    int inserted;
} ttp_editor;

/* Has each row repeat its step. */
ttp_editor ttp_editor_open(ttp_packed *state, int table);
void ttp_editor_close(ttp_editor *editor);

static inline int ttp_editor_rows_left(const ttp_editor *editor)
{
    return editor->rows->count - editor->next;
}

static inline int32_t *ttp_editor_row(const ttp_editor *editor)
{
    return ttp_row(editor->rows, editor->next);
}

/* Corrects one of the next row's moving fields, and so its step. */
static inline void ttp_editor_swerve(const ttp_editor *editor, int moving, uint32_t difference)
{
    int32_t *value = ttp_editor_row(editor) + editor->layout->cells[moving];
    int32_t *step = ttp_row(editor->steps, editor->next) + moving;
    *value = (int32_t)(*value + difference);
    *step = (int32_t)(*step + difference);
}

void ttp_editor_remove(ttp_editor *editor);

/* Before the next row, adds one that is like the last, or of zeros if there is none. */
int32_t *ttp_editor_insert(ttp_editor *editor);

#endif
