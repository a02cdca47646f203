#include "proto/snapshot/editor.h"

#include <string.h>

static void add_steps(int32_t *restrict cells, const int32_t *steps, ptrdiff_t count)
{
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; i++)
        cells[i] = (int32_t)((uint32_t)cells[i] + (uint32_t)steps[i]);
}

ttp_editor ttp_editor_open(ttp_packed *state, int table)
{
    ttp_editor editor = {&state->layouts[table], &state->frame.tables[table],
                         .steps = &state->steps.tables[table]};
    if (editor.layout->moving_count > 0)
        add_steps(editor.rows->cells, editor.steps->cells,
                  (ptrdiff_t)editor.rows->count * editor.rows->width);
    return editor;
}

static void move_rows(const ttp_editor *editor, int to, int from, int count)
{
    size_t size = (size_t)count * editor->rows->width * sizeof(int32_t);
    if (to == from)
        return;
    memmove(ttp_row(editor->rows, to), ttp_row(editor->rows, from), size);
    memmove(ttp_row(editor->steps, to), ttp_row(editor->steps, from), size);
}

static void close_up(ttp_editor *editor)
{
    move_rows(editor, editor->done, editor->passed, editor->next - editor->passed);
    editor->done += editor->next - editor->passed;
    editor->passed = editor->next;
}

void ttp_editor_close(ttp_editor *editor)
{
    editor->next = editor->rows->count;
    close_up(editor);
    editor->rows->count = editor->steps->count = editor->done;
}

void ttp_editor_remove(ttp_editor *editor)
{
    close_up(editor);
    editor->passed = ++editor->next;
}

/* The gap grows with the rows inserted so far, so that the rest seldom has to move for one. */
static void open_gap(ttp_editor *editor)
{
    int left = ttp_editor_rows_left(editor),
        gap = 1 + left / 32 + (editor->inserted < left ? editor->inserted : left);
    ttp_rows_add(editor->rows, NULL, gap);
    ttp_rows_add(editor->steps, NULL, gap);
    move_rows(editor, editor->next + gap, editor->next, left);
    editor->passed = editor->next += gap;
}

int32_t *ttp_editor_insert(ttp_editor *editor)
{
    close_up(editor);
    if (editor->done == editor->next)
        open_gap(editor);
    editor->inserted++;
    int index = editor->done++, width = editor->rows->width;
    int32_t *row = ttp_row(editor->rows, index), *steps = ttp_row(editor->steps, index);
    for (int cell = 0; cell < width; cell++) {
        row[cell] = index > 0 ? row[cell - width] : 0;
        steps[cell] = 0;
    }
    return row;
}
