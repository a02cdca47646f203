#include "proto/snapshot/editor.h"

#include <string.h>

static void repeat_step(const ttp_editor *editor, int moving)
{
    int32_t *values = editor->rows->cells + editor->layout->cells[moving];
    const int32_t *steps = editor->steps->cells + moving;
    ptrdiff_t width = editor->rows->width, step_width = editor->steps->width;
#pragma GCC unroll 8
    for (ptrdiff_t i = 0, count = editor->rows->count; i < count; i++)
        values[i * width] = (int32_t)((uint32_t)values[i * width] + (uint32_t)steps[i * step_width]);
}

ttp_editor ttp_editor_open(ttp_packed *state, int table)
{
    ttp_editor editor = {&state->layouts[table], &state->frame.tables[table],
                         .steps = &state->steps.tables[table]};
    for (int moving = 0; editor.rows->count > 0 && moving < editor.layout->moving_count; moving++)
        repeat_step(&editor, moving);
    return editor;
}

static void move(const ttp_rows *rows, int to, int from, int count)
{
    memmove(ttp_row(rows, to), ttp_row(rows, from), (size_t)count * rows->width * sizeof *rows->cells);
}

static void move_rows(const ttp_editor *editor, int to, int from, int count)
{
    if (to != from) {
        move(editor->rows, to, from, count);
        move(editor->steps, to, from, count);
    }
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
    int32_t *row = ttp_row(editor->rows, index);
    for (int cell = 0; cell < width; cell++)
        row[cell] = index > 0 ? row[cell - width] : 0;
    memset(ttp_row(editor->steps, index), 0, editor->steps->width * sizeof *row);
    return row;
}
