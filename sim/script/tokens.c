#include "sim/script/tokens.h"

#include <string.h>

static bool is_in_word(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_';
}

/* NULL unless a long bracket opens there. */
static const char *past_long_bracket(const char *text)
{
    size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    if (*text != '[' || text[1 + level] != '[')
        return NULL;
    const char *close = strchr(text, ']');
    while (strspn(close + 1, "=") != level || close[1 + level] != ']')
        close = strchr(close + 1, ']');
    return close + level + 2;
}

static const char *past_quotes(const char *text)
{
    const char *end = text + 1;
    while (*end != *text)
        end += *end == '\\' ? 2 : 1;
    return end + 1;
}

static const char *past_blanks(const char *text)
{
    for (;;) {
        while (*text == ' ' || (*text >= '\t' && *text <= '\r'))
            text++;
        if (text[0] != '-' || text[1] != '-')
            return text;
        const char *end = past_long_bracket(text + 2);
        text = end ? end : text + strcspn(text, "\r\n");
    }
}

/* The dot of a number is a token of its own, which does no harm: Lua allows no `..` right after one. */
static const char *past_token(const char *text)
{
    const char *end = text;
    while (*text == '.' ? *end == '.' && end - text < 3 : is_in_word(*end))
        end++;
    return end > text || !*text ? end : text + 1;
}

static tt_place place_at(tt_place place, const char *from, const char *to)
{
    for (; from < to; from++) {
        bool is_line_end = *from == '\n' || (*from == '\r' && from[1] != '\n');
        place.line += is_line_end;
        place.column = is_line_end ? 1 : place.column + ((*from & 0xc0) != 0x80);
    }
    return place;
}

tt_token tt_token_after(tt_token token)
{
    const char *start = past_blanks(token.end);
    const char *string_end = *start == '"' || *start == '\'' ? past_quotes(start) : past_long_bracket(start);
    return (tt_token){start, string_end ? string_end : past_token(start),
                      place_at(token.place, token.start, start), .is_string = string_end};
}

tt_token tt_first_token(const char *file, const char *source)
{
    return tt_token_after((tt_token){source, source, .place = {file, 1, 1}});
}

bool tt_token_is(tt_token token, const char *text)
{
    size_t length = token.end - token.start;
    return *token.start == *text && strncmp(token.start, text, length) == 0 && text[length] == '\0';
}
