/* A Tiled file as one tree, whether it was XML or JSON. The tree has the names of the XML form, and:
 *   - an attribute is a child with a text;
 *   - properties, chunks, "encoding" and "compression" hang from their owner, with no wrapper;
 *   - the cells of a layer or a chunk are the text of its "data", in base64 or separated by commas. */
#ifndef TT_LOAD_TILED_TREE_H
#define TT_LOAD_TILED_TREE_H

#include "sim/load/decimal.h"
#include "sim/load/lines.h"
#include "sim/load/tiled/reader.h"

enum { TT_MAX_TREE_DEPTH = 64 };

typedef struct tt_element {
    const char *name, *text;
    tt_place place;
    struct tt_element *first, *next; /* child and sibling */
} tt_element;

/* These return NULL after reporting a problem. `start` is the file's first line that is not empty. */
tt_element *tt_tree_from_xml(tt_tiled_reader *reader, const char *file, tt_text_line start);
tt_element *tt_tree_from_json(tt_tiled_reader *reader, const char *file, tt_text_line start);

/* An element that is gaining children. */
typedef struct {
    tt_element *element, *last;
} tt_branch;

/* Copies the name and the text. NULL when the files hold too much. */
tt_element *tt_branch_add(tt_tiled_reader *reader, tt_branch *branch, const char *name, const char *text,
                          size_t length, tt_place place);

/* The first of `element` and its later siblings with that name, or NULL. */
const tt_element *tt_sibling(const tt_element *element, const char *name);

static inline const tt_element *tt_child(const tt_element *parent, const char *name)
{
    return parent ? tt_sibling(parent->first, name) : NULL;
}

#define TT_EACH_CHILD(child, parent, name)                                                                   \
    for (const tt_element *child = tt_child(parent, name); child; child = tt_sibling(child->next, name))

int tt_child_count(const tt_element *parent, const char *name);

/* `otherwise` when the child is absent or empty. */
const char *tt_child_text(const tt_element *parent, const char *name, const char *otherwise);

/* True for <name/> too. */
bool tt_child_flag(const tt_element *parent, const char *name);

typedef struct {
    int64_t least, most;
} tt_range;

/* Both give `otherwise` when the child is absent, and when they report its value. */
tt_decimal tt_child_decimal(tt_problems *problems, const tt_element *parent, const char *name, tt_range range,
                            tt_decimal otherwise);
int64_t tt_child_whole(tt_problems *problems, const tt_element *parent, const char *name, tt_range range,
                       int64_t otherwise);

/* Reports the child if it is absent. */
bool tt_child_is_there(tt_problems *problems, const tt_element *parent, const char *name);

#endif
