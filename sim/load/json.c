#include "sim/load/json.h"

#include "sim/load/decimal.h"
#include "sim/load/lines.h"

#include <jansson.h>
#include <string.h>

char tt_json_peek(const tt_json *in)
{
    return (char)(in->at < in->end ? *in->at : '\0');
}

void tt_json_step(tt_json *in)
{
    char letter = *in->at++;
    in->place.line += letter == '\n';
    in->place.column = letter == '\n' ? 1 : in->place.column + ((letter & 0xc0) != 0x80);
}

char tt_json_skip_blanks(tt_json *in)
{
    while (tt_is_space(tt_json_peek(in)))
        tt_json_step(in);
    return tt_json_peek(in);
}

bool tt_json_take(tt_json *in, char mark)
{
    bool is_there = tt_json_skip_blanks(in) == mark;
    if (is_there)
        tt_json_step(in);
    return is_there;
}

bool tt_json_expected(const tt_json *in, tt_place place, const char *what)
{
    tt_problem_at(in->problems, place, "this is not valid JSON: %s was expected", what);
    return false;
}

void tt_json_append(tt_json *in, const char *text, size_t length)
{
    TT_RESERVE(in->text, in->text.count + (int)length + 1);
    memcpy(in->text.items + in->text.count, text, length);
    in->text.count += (int)length;
    in->text.items[in->text.count] = '\0';
}

static bool decode_string(tt_json *in, const char *start, tt_place place)
{
    json_error_t error;
    json_t *string = json_loadb(start, in->at - start, JSON_DECODE_ANY, &error);
    if (!string) {
        tt_problem_at(in->problems, place, "this is not valid JSON: %s", error.text);
        return false;
    }
    tt_json_append(in, json_string_value(string), json_string_length(string));
    json_decref(string);
    return true;
}

bool tt_json_read_string(tt_json *in)
{
    const char *start = in->at;
    tt_place place = in->place;
    bool is_plain = true, is_escaped = false;
    for (tt_json_step(in); tt_json_peek(in) && (is_escaped || tt_json_peek(in) != '"'); tt_json_step(in)) {
        is_escaped = !is_escaped && tt_json_peek(in) == '\\';
        is_plain &= !is_escaped && tt_json_peek(in) >= ' ' && tt_json_peek(in) <= '~';
    }
    if (!tt_json_take(in, '"'))
        return tt_json_expected(in, place, "the end of this string");
    in->text.count = 0;
    if (!is_plain)
        return decode_string(in, start, place);
    tt_json_append(in, start + 1, in->at - start - 2);
    return true;
}

bool tt_json_read_key(tt_json *in)
{
    if (tt_json_skip_blanks(in) != '"')
        return tt_json_expected(in, in->place, "a key in double quotes");
    return tt_json_read_string(in) && (tt_json_take(in, ':') || tt_json_expected(in, in->place, "\":\""));
}

bool tt_json_read_word(tt_json *in)
{
    static const char *const words[] = {"true", "false", "null"};
    const char *start = in->at;
    tt_place place = in->place;
    while (!tt_is_space(tt_json_peek(in)) && !strchr(",]}", tt_json_peek(in)))
        tt_json_step(in);
    in->text.count = 0;
    tt_json_append(in, start, in->at - start);
    return tt_decimal_parse(in->text.items, &(tt_decimal){0}) ||
           tt_names_find(TT_NAMES(words, TT_COUNT_OF(words)), in->text.items) != TT_NOT_FOUND ||
           tt_json_expected(in, place, "a value");
}
