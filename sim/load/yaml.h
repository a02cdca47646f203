/* A YAML document as a tree in which each node knows its place. Aliases and merge keys are resolved. */
#ifndef TT_LOAD_YAML_H
#define TT_LOAD_YAML_H

#include "sim/load/problems.h"

typedef enum { TT_YAML_NULL, TT_YAML_SCALAR, TT_YAML_LIST, TT_YAML_MAP } tt_yaml_kind;

typedef struct tt_yaml tt_yaml;

typedef struct {
    const tt_yaml *key; /* NULL in a list; a scalar in a map */
    const tt_yaml *value;
} tt_yaml_item;

struct tt_yaml {
    tt_yaml_kind kind;
    tt_place place;
    const char *text; /* of a scalar; else empty */
    const tt_yaml_item *items;
    int count;
    int weight;    /* nodes in and under it, with aliases written out */
    bool is_plain; /* a scalar without quotes */
};

/* NULL, with the problem reported, unless the bytes are one YAML document. */
const tt_yaml *tt_yaml_parse(tt_arena *arena, tt_problems *problems, const char *file, const char *bytes,
                             size_t size);

/* NULL when the key is absent or has no value. */
const tt_yaml *tt_yaml_get(const tt_yaml *map, const char *key);

/* These two take any other node as a list of one, and NULL as an empty list. */
static inline int tt_yaml_count(const tt_yaml *node)
{
    return node && node->kind == TT_YAML_LIST ? node->count : node != NULL;
}

static inline const tt_yaml *tt_yaml_at(const tt_yaml *node, int index)
{
    return node->kind == TT_YAML_LIST ? node->items[index].value : node;
}

#endif
