/* The lines of a text as people save it: with a byte-order mark or none, ending in LF, CR LF or CR. */
#ifndef TT_LOAD_LINES_H
#define TT_LOAD_LINES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start; /* the line, without the blanks round it */
    int length;
    int number, column; /* from 1 */
    const char *rest, *end;
} tt_text_line;

static inline bool tt_is_space(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

tt_text_line tt_lines_begin(const char *text, size_t size);

/* Moves to the next line that is not empty. */
bool tt_lines_next(tt_text_line *line);

#endif
