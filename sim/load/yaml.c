#include "sim/load/yaml.h"

#include "sim/load/colour.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

enum { MAX_DEPTH = 32, MAX_WEIGHT = 2000000, MAX_ANCHORS = 1000, MAX_MERGED_KEYS = 2000 };

typedef struct {
    const char *name;
    const tt_yaml *node;
} anchor;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *file, *bytes;
    size_t size;
    tt_arena *arena;
    tt_problems *problems;
    TT_LIST(tt_yaml_item) pending; /* the items of all open lists and maps */
    TT_LIST(anchor) anchors;
    int weight;
} reader;

static tt_place place_of(const reader *in, yaml_mark_t mark)
{
    return (tt_place){in->file, (int)mark.line + 1, (int)mark.column + 1};
}

static tt_place place_of_offset(const reader *in, size_t offset)
{
    tt_place place = {in->file, 1, 1};
    for (size_t i = 0; i < offset; i++)
        place = in->bytes[i] == '\n' ? (tt_place){in->file, place.line + 1, 1}
                                     : (tt_place){in->file, place.line, place.column + 1};
    return place;
}

/* In a map with braces, a bare colour comments out the rest of its line, and the parser trips further on. */
static void report_bare_colour(const reader *in)
{
    size_t line = 0;
    for (size_t i = 0; i + 2 + TT_COLOUR_BYTES <= in->size && line <= in->parser.problem_mark.line; i++) {
        line += in->bytes[i] == '\n';
        if (memcmp(in->bytes + i, ": ", 2) == 0 && tt_starts_with_colour(in->bytes + i + 2)) {
            tt_problem_at(in->problems, place_of_offset(in, i + 2), TT_QUOTE_COLOURS);
            return;
        }
    }
}

static void report_syntax(const reader *in)
{
    const yaml_parser_t *parser = &in->parser;
    tt_place place = place_of(in, parser->problem_mark);
    if (parser->error == YAML_READER_ERROR)
        tt_problem_at(in->problems, place_of_offset(in, parser->problem_offset),
                      "%s; save the file as UTF-8 text", parser->problem);
    else if (parser->buffer.pointer < parser->buffer.last && *parser->buffer.pointer == '\t')
        tt_problem_at(in->problems, place, "a tab is not allowed here; indent with spaces");
    else if (parser->context)
        tt_problem_at(in->problems, place, "%s %s that starts on line %d", parser->problem, parser->context,
                      place_of(in, parser->context_mark).line);
    else
        tt_problem_at(in->problems, place, "%s", parser->problem);
}

static bool advance(reader *in)
{
    yaml_event_delete(&in->event);
    if (yaml_parser_parse(&in->parser, &in->event))
        return true;
    report_bare_colour(in);
    report_syntax(in);
    return false;
}

static const tt_yaml *refuse(const reader *in, const char *cause)
{
    tt_problem_at(in->problems, place_of(in, in->event.start_mark), "%s", cause);
    return NULL;
}

static const char *copy_text(const reader *in, const yaml_char_t *text)
{
    return text ? tt_arena_text(in->arena, (const char *)text, strlen((const char *)text)) : NULL;
}

static const tt_yaml *read_alias(reader *in)
{
    for (int i = in->anchors.count; i-- > 0;) {
        if (strcmp(in->anchors.items[i].name, (const char *)in->event.data.alias.anchor) == 0) {
            in->weight += in->anchors.items[i].node->weight;
            return in->anchors.items[i].node;
        }
    }
    return refuse(in, "this alias names no anchor that ends before it");
}

static bool read_scalar(reader *in, tt_yaml *node)
{
    const char *text = copy_text(in, in->event.data.scalar.value);
    if (strlen(text) != in->event.data.scalar.length)
        return refuse(in, "text cannot hold a zero byte");
    node->is_plain = in->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    bool is_null = node->is_plain && (!*text || tt_name_is(text, "~") || tt_name_is(text, "null"));
    node->kind = is_null ? TT_YAML_NULL : TT_YAML_SCALAR;
    node->text = text;
    return true;
}

static bool has_key(const reader *in, int first, const char *key)
{
    for (int i = first; i < in->pending.count; i++)
        if (tt_name_is(in->pending.items[i].key->text, key))
            return true;
    return false;
}

/* "<<: *other" adds the keys of another map, or of a list of maps, that this one lacks. */
static bool merge(reader *in, int first, const tt_yaml *source)
{
    if (source->kind != TT_YAML_MAP && source->kind != TT_YAML_LIST)
        return refuse(in, "\"<<\" merges a map, or a list of maps");
    for (const tt_yaml_item *item = source->items; item < source->items + source->count; item++) {
        if (in->pending.count - first > MAX_MERGED_KEYS)
            return refuse(in, "a map with \"<<\" can have at most 2000 keys");
        if (source->kind == TT_YAML_LIST && !merge(in, first, item->value))
            return false;
        if (source->kind == TT_YAML_MAP && !has_key(in, first, item->key->text))
            TT_APPEND(in->pending, *item);
    }
    return true;
}

static const tt_yaml *read_node(reader *in, int depth);

static bool read_item(reader *in, bool is_keyed, int depth, tt_yaml_item *item)
{
    if (is_keyed) {
        item->key = read_node(in, depth);
        if (item->key && item->key->kind > TT_YAML_SCALAR)
            return refuse(in, "a key must be a name, not a list or a map");
        if (!item->key || !advance(in))
            return false;
    }
    item->value = read_node(in, depth);
    return item->value;
}

static bool read_items(reader *in, tt_yaml *node, int depth)
{
    if (depth > MAX_DEPTH)
        return refuse(in, "lists and maps can nest at most 32 deep");
    node->kind = in->event.type == YAML_MAPPING_START_EVENT ? TT_YAML_MAP : TT_YAML_LIST;
    int first = in->pending.count;
    const tt_yaml *merged = NULL;
    for (;;) {
        if (!advance(in))
            return false;
        if (in->event.type == YAML_MAPPING_END_EVENT || in->event.type == YAML_SEQUENCE_END_EVENT)
            break;
        tt_yaml_item item = {0};
        if (!read_item(in, node->kind == TT_YAML_MAP, depth, &item))
            return false;
        if (item.key && !merged && tt_name_is(item.key->text, "<<"))
            merged = item.value;
        else
            TT_APPEND(in->pending, item);
    }
    if (merged && !merge(in, first, merged))
        return false;
    node->count = in->pending.count - first;
    tt_yaml_item *items = tt_arena_allocate(in->arena, node->count, sizeof *items);
    for (int i = 0; i < node->count; i++)
        items[i] = in->pending.items[first + i];
    node->items = items;
    in->pending.count = first;
    return true;
}

static const yaml_char_t *anchor_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return event->data.scalar.anchor;
    return event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                   : event->data.sequence_start.anchor;
}

/* Reads the node that starts at the present event, and leaves the reader at its last event. */
static const tt_yaml *read_node(reader *in, int depth)
{
    if (in->weight > MAX_WEIGHT)
        return refuse(in, "the file holds more than 2,000,000 values, with aliases written out");
    if (in->event.type == YAML_ALIAS_EVENT)
        return read_alias(in);
    const char *name = copy_text(in, anchor_of(&in->event));
    if (name && in->anchors.count >= MAX_ANCHORS)
        return refuse(in, "a file can have at most 1000 anchors");

    tt_yaml *node = tt_arena_allocate(in->arena, 1, sizeof *node);
    *node = (tt_yaml){.place = place_of(in, in->event.start_mark), .text = ""};
    int weight_before = in->weight++;
    if (!(in->event.type == YAML_SCALAR_EVENT ? read_scalar(in, node) : read_items(in, node, depth + 1)))
        return NULL;
    node->weight = in->weight - weight_before;
    if (name)
        TT_APPEND(in->anchors, (anchor){name, node});
    return node;
}

/* Empty documents, as a stray "---" makes them, do not count. */
static const tt_yaml *read_stream(reader *in)
{
    const tt_yaml *root = NULL;
    while (advance(in)) {
        if (in->event.type == YAML_STREAM_END_EVENT)
            return root ? root : refuse(in, "the file is empty");
        if (in->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        const tt_yaml *document = advance(in) ? read_node(in, 0) : NULL;
        if (!document)
            break;
        if (document->kind == TT_YAML_NULL)
            continue;
        if (root) {
            tt_problem_at(in->problems, document->place, "a second document starts here; remove the \"---\"");
            break;
        }
        root = document;
    }
    return NULL;
}

const tt_yaml *tt_yaml_parse(tt_arena *arena, tt_problems *problems, const char *file, const char *bytes,
                             size_t size)
{
    reader in = {.file = file, .bytes = bytes, .size = size, .arena = arena, .problems = problems};
    if (!yaml_parser_initialize(&in.parser))
        abort();
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)bytes, size);
    const tt_yaml *root = read_stream(&in);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    free(in.pending.items);
    free(in.anchors.items);
    return root;
}

const tt_yaml *tt_yaml_get(const tt_yaml *map, const char *key)
{
    for (int i = 0; map->kind == TT_YAML_MAP && i < map->count; i++)
        if (tt_name_is(map->items[i].key->text, key))
            return map->items[i].value->kind == TT_YAML_NULL ? NULL : map->items[i].value;
    return NULL;
}
