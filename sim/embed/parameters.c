/* A seat's parameters, from JSON. The game file's reader takes that too. */
#include "sim/embed/embed.h"
#include "sim/load/decimal.h"
#include "sim/load/yaml.h"

static tt_parameter_kind kind_of_scalar(const tt_yaml *node)
{
    const char *text = node->text;
    if (node->is_plain && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
        return TT_PARAMETER_FLAG;
    if (node->is_plain && tt_decimal_parse(text, &(tt_decimal){0}))
        return strpbrk(text, ".eE") ? TT_PARAMETER_FRACTION : TT_PARAMETER_WHOLE;
    return TT_PARAMETER_TEXT;
}

static tt_parameter parameter_of(const tt_yaml *node, tt_arena *arena)
{
    if (node->kind == TT_YAML_NULL)
        return (tt_parameter){.kind = TT_PARAMETER_NOTHING};
    if (node->kind == TT_YAML_SCALAR)
        return (tt_parameter){.kind = kind_of_scalar(node), node->text};
    tt_parameter *items = tt_arena_allocate(arena, node->count, sizeof *items);
    for (int i = 0; i < node->count; i++) {
        items[i] = parameter_of(node->items[i].value, arena);
        items[i].name = node->items[i].key ? node->items[i].key->text : NULL;
    }
    return (tt_parameter){.kind = node->kind == TT_YAML_MAP ? TT_PARAMETER_MAP : TT_PARAMETER_LIST,
                          .items = items,
                          node->count};
}

const tt_parameter *tt_embed_parameters(truetick_match *match, const char *json)
{
    tt_arena *arena = &match->parameters;
    tt_problems problems = {0};
    const tt_yaml *root = tt_yaml_parse(arena, &problems, "", json, strlen(json));
    tt_parameter map = root ? parameter_of(root, arena) : (tt_parameter){0};
    if (map.kind != TT_PARAMETER_MAP)
        tt_error_set(&match->error, "a seat's parameters must be a JSON object, and not %.64s", json);
    tt_problems_free(&problems);
    return map.kind == TT_PARAMETER_MAP ? tt_arena_copy(arena, &map, 1, sizeof map) : NULL;
}
