/* A seat's parameters, from JSON. They must come out as the server's do, or the hashes would differ. */
#include "sim/embed/embed.h"
#include "sim/load/decimal.h"
#include "sim/load/json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEEPEST = 32 };

typedef TT_LIST(tt_parameter) item_list;

/* 2.0 is as whole as 2. */
static tt_parameter number_of(const char *numeral, tt_arena *arena)
{
    char digits[24];
    int64_t whole;
    if (tt_decimal_parse_whole(numeral, &whole)) {
        snprintf(digits, sizeof digits, "%" PRId64, whole);
        numeral = digits;
    }
    return (tt_parameter){.kind = strpbrk(numeral, ".eE") ? TT_PARAMETER_FRACTION : TT_PARAMETER_WHOLE,
                          tt_arena_string(arena, numeral)};
}

static tt_parameter value_of_word(const char *word, tt_arena *arena)
{
    if (tt_name_is(word, "null"))
        return (tt_parameter){.kind = TT_PARAMETER_NOTHING};
    if (tt_name_is(word, "true") || tt_name_is(word, "false"))
        return (tt_parameter){.kind = TT_PARAMETER_FLAG, tt_name_is(word, "true") ? "true" : "false"};
    return number_of(word, arena);
}

static bool read_value(tt_json *in, tt_arena *arena, int depth, tt_parameter *value);

static bool read_new_key(tt_json *in, const item_list *earlier)
{
    if (!tt_json_read_key(in))
        return false;
    for (int i = 0; i < earlier->count; i++)
        if (strcmp(earlier->items[i].name, in->text.items) == 0)
            return tt_json_expected(in, in->place, "a key that is not there twice");
    return true;
}

static bool read_item(tt_json *in, tt_arena *arena, int depth, bool has_key, item_list *list)
{
    tt_parameter item;
    if (has_key && !read_new_key(in, list))
        return false;
    const char *name = has_key ? tt_arena_string(arena, in->text.items) : NULL;
    if (!read_value(in, arena, depth + 1, &item))
        return false;
    item.name = name;
    TT_APPEND(*list, item);
    return true;
}

static bool read_items(tt_json *in, tt_arena *arena, int depth, bool is_map, item_list *list)
{
    char closer = is_map ? '}' : ']';
    tt_json_step(in);
    if (tt_json_take(in, closer))
        return true;
    do {
        if (!read_item(in, arena, depth, is_map, list))
            return false;
    } while (tt_json_take(in, ','));
    return tt_json_take(in, closer) || tt_json_expected(in, in->place, "\",\" or a closing bracket");
}

static bool read_collection(tt_json *in, tt_arena *arena, int depth, tt_parameter *value)
{
    item_list list = {0};
    bool is_map = tt_json_peek(in) == '{';
    bool is_read = depth < DEEPEST ? read_items(in, arena, depth, is_map, &list)
                                   : tt_json_expected(in, in->place, "a value that nests less deep");
    *value = (tt_parameter){.kind = is_map ? TT_PARAMETER_MAP : TT_PARAMETER_LIST,
                            .items = tt_arena_copy(arena, list.items, list.count, sizeof *list.items),
                            list.count};
    free(list.items);
    return is_read;
}

static bool read_value(tt_json *in, tt_arena *arena, int depth, tt_parameter *value)
{
    char first = tt_json_skip_blanks(in);
    if (first == '{' || first == '[')
        return read_collection(in, arena, depth, value);
    if (!(first == '"' ? tt_json_read_string(in) : tt_json_read_word(in)))
        return false;
    *value = first == '"' ? (tt_parameter){.kind = TT_PARAMETER_TEXT, tt_arena_string(arena, in->text.items)}
                          : value_of_word(in->text.items, arena);
    return true;
}

static bool read_map(tt_json *in, tt_arena *arena, tt_parameter *map)
{
    if (tt_json_skip_blanks(in) != '{')
        return tt_json_expected(in, in->place, "\"{\"");
    return read_collection(in, arena, 0, map) &&
           (!tt_json_skip_blanks(in) || tt_json_expected(in, in->place, "the end"));
}

const tt_parameter *tt_embed_parameters(truetick_match *match, const char *json)
{
    tt_problems problems = {0};
    tt_json in = {&problems, json, json + strlen(json), .place = {"", 1, 1}};
    tt_parameter *map = tt_arena_allocate(&match->parameters, 1, sizeof *map);
    bool is_read = read_map(&in, &match->parameters, map);
    if (!is_read)
        tt_error_set(&match->error, "a seat's parameters must be a JSON object: line %d, column %d: %s",
                     problems.items->place.line, problems.items->place.column, problems.items->message);
    free(in.text.items);
    tt_problems_free(&problems);
    return is_read ? map : NULL;
}
