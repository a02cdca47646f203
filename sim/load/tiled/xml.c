/* From .tmx, .tsx and .tx files to the tree. */
#include "sim/load/tiled/tree.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

/* A wrapper has no element of its own: what it holds goes to the branch that it stands in. */
typedef struct {
    tt_branch own, *branch;
    tt_place place;
    bool holds_cells, is_cell;
} open_tag;

typedef struct {
    tt_tiled_reader *reader;
    XML_Parser parser;
    tt_place start;
    open_tag tags[TT_MAX_TREE_DEPTH + 1];
    int depth;
    TT_LIST(char) text; /* since the last tag that was not a cell */
    bool has_stopped;
} xml;

static tt_place here(const xml *in)
{
    int line = (int)XML_GetCurrentLineNumber(in->parser),
        column = (int)XML_GetCurrentColumnNumber(in->parser);
    return (tt_place){in->start.file, in->start.line + line - 1, column + (line == 1 ? in->start.column : 1)};
}

static void stop(xml *in)
{
    in->has_stopped = true;
    XML_StopParser(in->parser, XML_FALSE);
}

static tt_element *add(xml *in, const open_tag *tag, const char *name, const char *text, size_t length)
{
    tt_element *element = tt_branch_add(in->reader, tag->branch, name, text, length, tag->place);
    if (!element)
        stop(in);
    return element;
}

static void on_text(void *context, const char *text, int length)
{
    xml *in = context;
    TT_RESERVE(in->text, in->text.count + length + 1);
    memcpy(in->text.items + in->text.count, text, length);
    in->text.count += length;
}

/* A <tile gid="7"/> among cells is kept as "7,", at a fraction of an element's cost. */
static void add_cell(xml *in, const char **attributes)
{
    while (*attributes && strcmp(*attributes, "gid") != 0)
        attributes += 2;
    const char *gid = *attributes ? attributes[1] : "0";
    on_text(in, gid, (int)strlen(gid));
    on_text(in, ",", 1);
}

static void open_element(xml *in, open_tag *tag, const char *name, const char **attributes)
{
    bool is_data = strcmp(name, "data") == 0;
    tag->place = here(in);
    tag->holds_cells = is_data || strcmp(name, "chunk") == 0;
    if (!is_data && strcmp(name, "properties") != 0) {
        tag->own.element = add(in, tag, name, "", 0);
        tag->branch = &tag->own;
    }
    for (; *attributes && !in->has_stopped; attributes += 2)
        add(in, tag, attributes[0], attributes[1], strlen(attributes[1]));
    in->text.count = 0;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    xml *in = context;
    if (in->depth == TT_MAX_TREE_DEPTH) {
        tt_problem_at(in->reader->problems, here(in), "elements can nest at most %d deep", TT_MAX_TREE_DEPTH);
        stop(in);
        return;
    }
    open_tag *outer = &in->tags[in->depth++], *tag = outer + 1;
    *tag = (open_tag){.branch = outer->branch, .is_cell = outer->holds_cells && strcmp(name, "tile") == 0};
    if (tag->is_cell)
        add_cell(in, attributes);
    else
        open_element(in, tag, name, attributes);
}

static void on_end(void *context, const char *name)
{
    xml *in = context;
    const open_tag *tag = &in->tags[in->depth--];
    if (in->has_stopped || tag->is_cell)
        return;
    /* A property's value stands between its tags when it has several lines. */
    if (in->text.count > 0 && (tag->holds_cells || strcmp(name, "property") == 0))
        add(in, tag, tag->holds_cells ? "data" : "value", in->text.items, in->text.count);
    in->text.count = 0;
}

/* Entities and attribute defaults let a small file stand for a huge one, and Tiled writes neither. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset)
{
    xml *in = context;
    if (!has_subset)
        return;
    tt_problem_at(in->reader->problems, here(in), "a DOCTYPE cannot declare entities or anything else");
    stop(in);
}

tt_element *tt_tree_from_xml(tt_tiled_reader *reader, const char *file, tt_text_line start)
{
    tt_element document = {0};
    xml in = {reader, XML_ParserCreate(NULL), .start = {file, start.number, start.column}};
    if (!in.parser)
        abort();
    in.tags[0] = (open_tag){{&document, NULL}, .branch = &in.tags[0].own};
    XML_SetUserData(in.parser, &in);
    XML_SetElementHandler(in.parser, on_start, on_end);
    XML_SetCharacterDataHandler(in.parser, on_text);
    XML_SetStartDoctypeDeclHandler(in.parser, on_doctype);
    bool is_read =
        XML_Parse(in.parser, start.start, (int)(start.end - start.start), XML_TRUE) == XML_STATUS_OK;
    if (!is_read && !in.has_stopped)
        tt_problem_at(reader->problems, here(&in), "this is not valid XML: %s",
                      XML_ErrorString(XML_GetErrorCode(in.parser)));
    else if (is_read && !document.first)
        tt_problem_at(reader->problems, in.start, "this is not a file that Tiled saved");
    XML_ParserFree(in.parser);
    free(in.text.items);
    return is_read ? document.first : NULL;
}
