/* Text that may come from anyone, on its way to a terminal, a log or JSON. */
#ifndef TT_UTIL_TEXT_H
#define TT_UTIL_TEXT_H

#include "proto/wire/buffer.h"
#include "sim/base/error.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

/* Whether it is UTF-8 with no control character. */
bool tt_is_printable(const char *text);

/* Adds to a buffer, which then reads as a C string. Whatever is not printable becomes a question mark. */
TT_PRINTF(2) void tt_text_add(ttp_buffer *text, const char *format, ...);
void tt_text_add_list(ttp_buffer *text, const char *format, va_list arguments);

/* The same, on a line of its own. */
TT_PRINTF(2) void tt_text_add_line(ttp_buffer *text, const char *format, ...);

/* These add a space and a word that a shell reads back as it is. `start` needs no quotes. */
void tt_text_add_word(ttp_buffer *line, const char *start, const char *word);
void tt_text_add_path(ttp_buffer *line, const char *path);

static inline const char *tt_text(const ttp_buffer *text)
{
    return text->size > 0 ? (const char *)text->data : "";
}

/* Prints one line of printable text. */
TT_PRINTF(2) void tt_say(FILE *stream, const char *format, ...);

/* Whether the whole text is a decimal number in that range. */
bool tt_parse_number(const char *text, int64_t least, int64_t most, int64_t *number);

/* Writes printable text, such as tt_text_add() makes, for an XML element or a quoted attribute. */
void tt_write_xml_text(FILE *file, const ttp_buffer *text);

/* A JSON string, or null for NULL. It never fails on bad UTF-8. */
json_t *tt_json_text(const char *text);

#endif
