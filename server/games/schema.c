#include "server/games/schema.h"

#include "sim/load/keys.h"

static json_t *describe(const tt_key *key, json_t *definitions);

static json_t *bound_json(tt_decimal bound)
{
    return bound % TT_ONE == 0 ? json_integer(bound / TT_ONE) : json_real((double)bound / TT_ONE);
}

static json_t *number_form(const tt_key *key, const char *type)
{
    return json_pack("{ss so so}", "type", type, "minimum", bound_json(key->least), "maximum",
                     bound_json(key->most));
}

static json_t *pair_form(json_t *item)
{
    return json_pack("{ss so si si}", "type", "array", "items", item, "minItems", 2, "maxItems", 2);
}

/* The loader takes any scalar for text, so a level may be called 1. */
static json_t *word_form(const tt_key *key)
{
    if (key->choices.count == 0)
        return json_pack("{s[ss]}", "type", "string", "number");
    json_t *choices = json_array();
    for (int i = 0; i < key->choices.count; i++)
        json_array_append_new(choices, json_string(tt_names_at(key->choices, i)));
    return json_pack("{so}", "enum", choices);
}

static json_t *group_form(const tt_key *group, json_t *definitions)
{
    json_t *properties = json_object(), *required = json_array();
    for (const tt_key *key = group->inner.items; key < group->inner.items + group->inner.count; key++) {
        json_object_set_new(properties, key->name, describe(key, definitions));
        if (key->is_required)
            json_array_append_new(required, json_string(key->name));
    }
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required", required,
                     "additionalProperties", false);
}

/* Rules hold rules, so a form with others inside it is defined once and referred to. */
static json_t *inner_form(const tt_key *key, json_t *definitions)
{
    if (key->kind != TT_KEY_GROUP && key->kind != TT_KEY_ONE_OF)
        return describe(key, definitions);
    if (!json_object_get(definitions, key->name)) {
        json_object_set_new(definitions, key->name, json_null());
        json_object_set_new(definitions, key->name, describe(key, definitions));
    }
    return json_pack("{ss+}", "$ref", "#/definitions/", key->name);
}

static json_t *alternatives_form(const tt_key *key, json_t *definitions)
{
    json_t *alternatives = json_array();
    for (int i = 0; i < key->inner.count; i++)
        json_array_append_new(alternatives, inner_form(&key->inner.items[i], definitions));
    return json_pack("{so}", "anyOf", alternatives);
}

static json_t *form_of(const tt_key *key, json_t *definitions)
{
    switch (key->kind) {
    case TT_KEY_WHOLE: return number_form(key, "integer");
    case TT_KEY_FLAG: return json_pack("{ss}", "type", "boolean");
    case TT_KEY_POINT: return pair_form(number_form(key, "number"));
    case TT_KEY_SIZE: return pair_form(number_form(key, "integer"));
    case TT_KEY_NAME:
    case TT_KEY_CHOICE:
    case TT_KEY_TEXT: return word_form(key);
    case TT_KEY_LINE:
        return json_pack("{ss si si}", "type", "string", "minLength", 1, "maxLength", TT_MAX_LINE_BYTES);
    case TT_KEY_COLOUR: return json_pack("{ss ss}", "type", "string", "pattern", "^#[0-9a-fA-F]{6}$");
    case TT_KEY_AMOUNTS:
        return json_pack("{ss so}", "type", "object", "additionalProperties", number_form(key, "integer"));
    case TT_KEY_GROUP: return group_form(key, definitions);
    case TT_KEY_NAMES:
        return json_pack("{s[o{ss so}]}", "anyOf", word_form(key), "type", "array", "items", word_form(key));
    case TT_KEY_LIST:
        return json_pack("{ss so}", "type", "array", "items", inner_form(key->inner.items, definitions));
    case TT_KEY_MAP:
        return json_pack("{ss so}", "type", "object", "additionalProperties",
                         inner_form(key->inner.items, definitions));
    case TT_KEY_ONE_OF: return alternatives_form(key, definitions);
    default: return number_form(key, "number");
    }
}

static json_t *describe(const tt_key *key, json_t *definitions)
{
    json_t *form = json_pack("{ss}", "description", key->help);
    json_object_update_new(form, form_of(key, definitions));
    return form;
}

json_t *tt_game_schema(void)
{
    json_t *schema = json_pack("{ss}", "$schema", "http://json-schema.org/draft-07/schema#"),
           *definitions = json_object();
    json_object_update_new(schema, describe(&tt_game_form, definitions));
    json_object_set_new(schema, "definitions", definitions);
    return schema;
}
