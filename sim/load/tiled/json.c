/* From .tmj, .tsj and .tj files to the tree. */
#include "sim/load/json.h"
#include "sim/load/tiled/tree.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    tt_json json; /* first, so that it leads here */
    tt_tiled_reader *reader;
} source;

enum { NAME_BYTES = 32 }; /* more than any key that matters */

/* The name in the tree of each item of a list. */
static const char *const singulars[][2] = {
    {"layers", "layer"},   {"tilesets", "tileset"}, {"tiles", "tile"},
    {"objects", "object"}, {"chunks", "chunk"},     {"properties", "property"},
};

static tt_tiled_reader *reader_of(tt_json *in)
{
    return ((source *)in)->reader;
}

static bool add_text(tt_json *in, tt_branch *parent, const char *name, tt_place place)
{
    return tt_branch_add(reader_of(in), parent, name, in->text.items, in->text.count, place);
}

static bool read_value(tt_json *in, tt_branch *parent, const char *name, int depth);

static bool read_member(tt_json *in, tt_branch *object, int depth)
{
    char name[NAME_BYTES] = "";
    if (!tt_json_read_key(in))
        return false;
    memcpy(name, in->text.items, tt_min(in->text.count, NAME_BYTES - 1));
    return read_value(in, object, name, depth);
}

/* Before Tiled 1.2 these were keyed by name or id. To pass over them would lose walls without a word. */
static bool is_outdated(const tt_element *object)
{
    static const char *const names[] = {"properties", "tiles", "tileproperties"};
    return object->first && tt_names_find(TT_NAMES(names, TT_COUNT_OF(names)), object->name) != TT_NOT_FOUND;
}

static bool read_object(tt_json *in, tt_branch *parent, const char *name, int depth)
{
    tt_branch object = {tt_branch_add(reader_of(in), parent, name, "", 0, in->place), NULL};
    tt_json_step(in);
    if (!object.element || tt_json_take(in, '}'))
        return object.element;
    do {
        if (!read_member(in, &object, depth + 1))
            return false;
    } while (tt_json_take(in, ','));
    const char *type = tt_child_text(object.element, "type", "tilelayer");
    if (strcmp(name, "layer") == 0 && strcmp(type, "tilelayer") != 0)
        object.element->name = type;
    if (is_outdated(object.element) && !tt_name_is(parent->element->name, "value"))
        tt_problem_at(in->problems, object.element->place,
                      "\"%s\" is in the form from before Tiled 1.2; save the file with a later Tiled", name);
    return tt_json_take(in, '}') || tt_json_expected(in, in->place, "\",\" or \"}\"");
}

static bool read_items(tt_json *in, tt_branch *parent, const char *name, int depth)
{
    tt_json_step(in);
    if (tt_json_take(in, ']'))
        return true;
    do {
        if (!read_value(in, parent, name, depth + (tt_json_skip_blanks(in) == '[')))
            return false;
    } while (tt_json_take(in, ','));
    return tt_json_take(in, ']') || tt_json_expected(in, in->place, "\",\" or \"]\"");
}

/* [{"x": 1, "y": 2}, ...] becomes the points "1,2 ...". */
static bool read_points(tt_json *in, tt_branch *parent, const char *name, int depth)
{
    tt_branch shape = {tt_branch_add(reader_of(in), parent, name, "", 0, in->place), NULL};
    if (!shape.element || !read_items(in, &shape, "corner", depth))
        return false;
    in->text.count = 0;
    TT_EACH_CHILD (corner, shape.element, "corner") {
        const char *parts[] = {tt_child_text(corner, "x", "?"), ",", tt_child_text(corner, "y", "?"), " "};
        for (int i = 0; i < TT_COUNT_OF(parts); i++)
            tt_json_append(in, parts[i], strlen(parts[i]));
    }
    return add_text(in, &shape, "points", shape.element->place);
}

/* Moves past the list at hand, unless it holds more than numbers. */
static bool skip_numbers(tt_json *in)
{
    tt_json ahead = *in;
    tt_json_step(&ahead);
    for (char letter; (letter = tt_json_peek(&ahead)) != ']'; tt_json_step(&ahead))
        if (!letter || letter == '"' || letter == '[' || letter == '{')
            return false;
    tt_json_step(&ahead);
    *in = ahead;
    return true;
}

static bool read_list(tt_json *in, tt_branch *parent, const char *name, int depth)
{
    const char *inside = in->at + 1;
    tt_place place = in->place;
    if (strcmp(name, "data") == 0 && skip_numbers(in))
        return tt_branch_add(reader_of(in), parent, name, inside, in->at - 1 - inside, place);
    if (strcmp(name, "polygon") == 0 || strcmp(name, "polyline") == 0)
        return read_points(in, parent, name, depth);
    int plural = tt_names_find(TT_NAMES(singulars, TT_COUNT_OF(singulars)), name);
    return read_items(in, parent, plural == TT_NOT_FOUND ? name : singulars[plural][1], depth);
}

static bool read_value(tt_json *in, tt_branch *parent, const char *name, int depth)
{
    char first = tt_json_skip_blanks(in);
    tt_place place = in->place;
    if (depth > TT_MAX_TREE_DEPTH) {
        tt_problem_at(in->problems, place, "values can nest at most %d deep", TT_MAX_TREE_DEPTH);
        return false;
    }
    switch (first) {
    case '{': return read_object(in, parent, name, depth);
    case '[': return read_list(in, parent, name, depth);
    case '"': return tt_json_read_string(in) && add_text(in, parent, name, place);
    default: return tt_json_read_word(in) && (first == 'n' || add_text(in, parent, name, place));
    }
}

tt_element *tt_tree_from_json(tt_tiled_reader *reader, const char *file, tt_text_line start)
{
    tt_element document = {.name = ""};
    source from = {{reader->problems, start.start, start.end, .place = {file, start.number, start.column}},
                   reader};
    tt_json *in = &from.json;
    bool is_read = read_object(in, &(tt_branch){&document, NULL}, "", 0);
    tt_json_skip_blanks(in);
    free(in->text.items);
    if (!is_read || (in->at < in->end && !tt_json_expected(in, in->place, "the end of the file")))
        return NULL;
    document.first->name = tt_child_text(document.first, "type", "");
    return document.first;
}
