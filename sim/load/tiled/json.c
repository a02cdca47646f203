/* From .tmj, .tsj and .tj files to the tree. Jansson decodes only the strings: its own tree would lose each
 * value's place, pass numbers through a double, and allocate for every cell of a layer. */
#include "sim/load/tiled/tree.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    tt_tiled_reader *reader;
    const char *at, *end;
    tt_place place;
    TT_LIST(char) text; /* the last string or word, with a zero after it */
} json;

enum { NAME_BYTES = 32 }; /* more than any key that matters */

/* The name in the tree of each item of a list. */
static const char *const singulars[][2] = {
    {"layers", "layer"},   {"tilesets", "tileset"}, {"tiles", "tile"},
    {"objects", "object"}, {"chunks", "chunk"},     {"properties", "property"},
};

static char peek(const json *in)
{
    return (char)(in->at < in->end ? *in->at : '\0');
}

static void step(json *in)
{
    char letter = *in->at++;
    in->place.line += letter == '\n';
    in->place.column = letter == '\n' ? 1 : in->place.column + ((letter & 0xc0) != 0x80);
}

static char skip_blanks(json *in)
{
    while (tt_is_space(peek(in)))
        step(in);
    return peek(in);
}

static bool take(json *in, char mark)
{
    bool is_there = skip_blanks(in) == mark;
    if (is_there)
        step(in);
    return is_there;
}

static bool expected(const json *in, tt_place place, const char *what)
{
    tt_problem_at(in->reader->problems, place, "this is not valid JSON: %s was expected", what);
    return false;
}

static void append(json *in, const char *text, size_t length)
{
    TT_RESERVE(in->text, in->text.count + (int)length + 1);
    memcpy(in->text.items + in->text.count, text, length);
    in->text.count += (int)length;
    in->text.items[in->text.count] = '\0';
}

static bool decode_string(json *in, const char *start, tt_place place)
{
    json_error_t error;
    json_t *string = json_loadb(start, in->at - start, JSON_DECODE_ANY, &error);
    if (!string) {
        tt_problem_at(in->reader->problems, place, "this is not valid JSON: %s", error.text);
        return false;
    }
    append(in, json_string_value(string), json_string_length(string));
    json_decref(string);
    return true;
}

static bool read_string(json *in)
{
    const char *start = in->at;
    tt_place place = in->place;
    bool is_plain = true, is_escaped = false;
    for (step(in); peek(in) && (is_escaped || peek(in) != '"'); step(in)) {
        is_escaped = !is_escaped && peek(in) == '\\';
        is_plain &= !is_escaped && peek(in) >= ' ' && peek(in) <= '~';
    }
    if (!take(in, '"'))
        return expected(in, place, "the end of this string");
    in->text.count = 0;
    if (!is_plain)
        return decode_string(in, start, place);
    append(in, start + 1, in->at - start - 2);
    return true;
}

static bool read_word(json *in)
{
    static const char *const words[] = {"true", "false", "null"};
    const char *start = in->at;
    tt_place place = in->place;
    while (!tt_is_space(peek(in)) && !strchr(",]}", peek(in)))
        step(in);
    in->text.count = 0;
    append(in, start, in->at - start);
    return tt_decimal_parse(in->text.items, &(tt_decimal){0}) ||
           tt_names_find(TT_NAMES(words, TT_COUNT_OF(words)), in->text.items) != TT_NOT_FOUND ||
           expected(in, place, "a value");
}

static bool add_text(json *in, tt_branch *parent, const char *name, tt_place place)
{
    return tt_branch_add(in->reader, parent, name, in->text.items, in->text.count, place);
}

static bool read_value(json *in, tt_branch *parent, const char *name, int depth);

static bool read_member(json *in, tt_branch *object, int depth)
{
    char name[NAME_BYTES] = "";
    if (skip_blanks(in) != '"')
        return expected(in, in->place, "a key in double quotes");
    if (!read_string(in))
        return false;
    memcpy(name, in->text.items, tt_min(in->text.count, NAME_BYTES - 1));
    return take(in, ':') ? read_value(in, object, name, depth) : expected(in, in->place, "\":\"");
}

/* Before Tiled 1.2 these were keyed by name or id. To pass over them would lose walls without a word. */
static bool is_outdated(const tt_element *object)
{
    static const char *const names[] = {"properties", "tiles", "tileproperties"};
    return object->first && tt_names_find(TT_NAMES(names, TT_COUNT_OF(names)), object->name) != TT_NOT_FOUND;
}

static bool read_object(json *in, tt_branch *parent, const char *name, int depth)
{
    tt_branch object = {tt_branch_add(in->reader, parent, name, "", 0, in->place), NULL};
    step(in);
    if (!object.element || take(in, '}'))
        return object.element;
    do {
        if (!read_member(in, &object, depth + 1))
            return false;
    } while (take(in, ','));
    const char *type = tt_child_text(object.element, "type", "tilelayer");
    if (strcmp(name, "layer") == 0 && strcmp(type, "tilelayer") != 0)
        object.element->name = type;
    if (is_outdated(object.element) && !tt_name_is(parent->element->name, "value"))
        tt_problem_at(in->reader->problems, object.element->place,
                      "\"%s\" is in the form from before Tiled 1.2; save the file with a later Tiled", name);
    return take(in, '}') || expected(in, in->place, "\",\" or \"}\"");
}

static bool read_items(json *in, tt_branch *parent, const char *name, int depth)
{
    step(in);
    if (take(in, ']'))
        return true;
    do {
        if (!read_value(in, parent, name, depth + (skip_blanks(in) == '[')))
            return false;
    } while (take(in, ','));
    return take(in, ']') || expected(in, in->place, "\",\" or \"]\"");
}

/* [{"x": 1, "y": 2}, ...] becomes the points "1,2 ...". */
static bool read_points(json *in, tt_branch *parent, const char *name, int depth)
{
    tt_branch shape = {tt_branch_add(in->reader, parent, name, "", 0, in->place), NULL};
    if (!shape.element || !read_items(in, &shape, "corner", depth))
        return false;
    in->text.count = 0;
    TT_EACH_CHILD (corner, shape.element, "corner") {
        const char *parts[] = {tt_child_text(corner, "x", "?"), ",", tt_child_text(corner, "y", "?"), " "};
        for (int i = 0; i < TT_COUNT_OF(parts); i++)
            append(in, parts[i], strlen(parts[i]));
    }
    return add_text(in, &shape, "points", shape.element->place);
}

/* Moves past the list at hand, unless it holds more than numbers. */
static bool skip_numbers(json *in)
{
    json ahead = *in;
    step(&ahead);
    for (char letter; (letter = peek(&ahead)) != ']'; step(&ahead))
        if (!letter || letter == '"' || letter == '[' || letter == '{')
            return false;
    step(&ahead);
    *in = ahead;
    return true;
}

static bool read_list(json *in, tt_branch *parent, const char *name, int depth)
{
    const char *inside = in->at + 1;
    tt_place place = in->place;
    if (strcmp(name, "data") == 0 && skip_numbers(in))
        return tt_branch_add(in->reader, parent, name, inside, in->at - 1 - inside, place);
    if (strcmp(name, "polygon") == 0 || strcmp(name, "polyline") == 0)
        return read_points(in, parent, name, depth);
    int plural = tt_names_find(TT_NAMES(singulars, TT_COUNT_OF(singulars)), name);
    return read_items(in, parent, plural == TT_NOT_FOUND ? name : singulars[plural][1], depth);
}

static bool read_value(json *in, tt_branch *parent, const char *name, int depth)
{
    char first = skip_blanks(in);
    tt_place place = in->place;
    if (depth > TT_MAX_TREE_DEPTH) {
        tt_problem_at(in->reader->problems, place, "values can nest at most %d deep", TT_MAX_TREE_DEPTH);
        return false;
    }
    switch (first) {
    case '{': return read_object(in, parent, name, depth);
    case '[': return read_list(in, parent, name, depth);
    case '"': return read_string(in) && add_text(in, parent, name, place);
    default: return read_word(in) && (first == 'n' || add_text(in, parent, name, place));
    }
}

tt_element *tt_tree_from_json(tt_tiled_reader *reader, const char *file, tt_text_line start)
{
    tt_element document = {.name = ""};
    json in = {reader, start.start, start.end, .place = {file, start.number, start.column}};
    bool is_read = read_object(&in, &(tt_branch){&document, NULL}, "", 0);
    skip_blanks(&in);
    free(in.text.items);
    if (!is_read || (in.at < in.end && !expected(&in, in.place, "the end of the file")))
        return NULL;
    document.first->name = tt_child_text(document.first, "type", "");
    return document.first;
}
