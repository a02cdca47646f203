/* Reads JSON a token at a time. Jansson decodes only the strings: its own tree would lose each value's place,
 * pass numbers through a double, and allocate for every value. */
#ifndef TT_LOAD_JSON_H
#define TT_LOAD_JSON_H

#include "sim/load/problems.h"

/* Free `text.items` at the end. */
typedef struct {
    tt_problems *problems;
    const char *at, *end;
    tt_place place;
    TT_LIST(char) text; /* the last string or word, with a zero after it */
} tt_json;

/* Both give the next byte, or 0 at the end. */
char tt_json_peek(const tt_json *in);
char tt_json_skip_blanks(tt_json *in);

void tt_json_step(tt_json *in);

/* Moves past the mark, if that comes next. */
bool tt_json_take(tt_json *in, char mark);

void tt_json_append(tt_json *in, const char *text, size_t length);

/* These report a problem when they return false. A key is read with its colon, and a word is a number, true,
 * false or null. */
bool tt_json_expected(const tt_json *in, tt_place place, const char *what);
bool tt_json_read_string(tt_json *in);
bool tt_json_read_key(tt_json *in);
bool tt_json_read_word(tt_json *in);

#endif
