/* Colours are written "#rrggbb", which YAML takes for a comment unless it is in quotes. */
#ifndef TT_LOAD_COLOUR_H
#define TT_LOAD_COLOUR_H

#include <stdbool.h>
#include <string.h>

#define TT_QUOTE_COLOURS "a # starts a comment, so put a colour in quotes, as in \"#ff8800\""

enum { TT_COLOUR_BYTES = 7 };

/* `text` holds at least TT_COLOUR_BYTES. */
static inline bool tt_starts_with_colour(const char *text)
{
    for (int i = 1; i < TT_COLOUR_BYTES; i++)
        if (!text[i] || !strchr("0123456789abcdefABCDEF", text[i]))
            return false;
    return *text == '#';
}

#endif
