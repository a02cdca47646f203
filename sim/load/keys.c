#include "sim/load/keys.h"

#include "sim/load/colour.h"

#include <stdio.h>
#include <string.h>

tt_subject tt_subject_named(const char *what, const char *name)
{
    tt_subject subject;
    snprintf(subject.text, sizeof subject.text, "%s \"%.64s\"", what, name);
    return subject;
}

/* One value on its way in. */
typedef struct {
    tt_loader *loader;
    const char *subject;
    const tt_key *key;
} slot;

static bool refuse(const slot *into, const tt_yaml *node, const char *expected)
{
    static const char *const shapes[] = {"nothing", "", "a list", "a map"};
    const char *quote = node->kind == TT_YAML_SCALAR ? "\"" : "";
    tt_problem_at(into->loader->problems, node->place, "\"%s\" of %s must be %s, not %s%.80s%s",
                  into->key->name, into->subject, expected, quote, *quote ? node->text : shapes[node->kind],
                  quote);
    return false;
}

/* What is above 0 in the file stays above 0, however small. */
static int32_t convert(tt_decimal value, int64_t times, int64_t over)
{
    int32_t converted = (int32_t)tt_divide_rounded(value * times, TT_ONE * over);
    return value > 0 ? tt_max(converted, 1) : converted;
}

static bool read_number(const slot *into, const tt_yaml *node, tt_key_kind kind, int32_t *number)
{
    static const char *const units[] = {"a whole number", "a number of tiles", "a number of seconds",
                                        "a number of tiles a second", "a number"};
    tt_decimal value;
    if (!tt_decimal_parse(node->text, &value) || value < into->key->least || value > into->key->most ||
        (kind == TT_KEY_WHOLE && value % TT_ONE != 0)) {
        char expected[128];
        snprintf(expected, sizeof expected, "%s from %s to %s", units[kind],
                 tt_decimal_format(into->key->least).text, tt_decimal_format(into->key->most).text);
        return refuse(into, node, expected);
    }
    int32_t tick_rate = into->loader->game->tick_rate;
    switch (kind) {
    case TT_KEY_LENGTH: *number = convert(value, TT_TILE, 1); break;
    case TT_KEY_TIME: *number = convert(value, tick_rate, 1); break;
    case TT_KEY_SPEED: *number = convert(value, (int64_t)TT_TILE * TT_FINE, tick_rate); break;
    case TT_KEY_NUMBER: *number = convert(value, TT_MILLI, 1); break;
    default: *number = convert(value, 1, 1); break;
    }
    return true;
}

static bool read_pair(const slot *into, const tt_yaml *node, tt_key_kind kind, tt_vec *pair)
{
    if (node->kind == TT_YAML_LIST && node->count != 2) {
        tt_problem_at(into->loader->problems, node->place, "\"%s\" of %s must hold two numbers, not %d",
                      into->key->name, into->subject, node->count);
        return false;
    }
    if (node->kind != TT_YAML_LIST)
        return refuse(into, node, kind == TT_KEY_WHOLE ? "[width, height]" : "[x, y]");
    return read_number(into, node->items[0].value, kind, &pair->x) &&
           read_number(into, node->items[1].value, kind, &pair->y);
}

static bool read_flag(const slot *into, const tt_yaml *node, bool *flag)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    int word = tt_names_find(TT_NAMES(words, TT_COUNT_OF(words)), node->text);
    *flag = word % 2 == 1;
    return word != TT_NOT_FOUND || refuse(into, node, "true or false");
}

static bool is_line(const char *text, size_t limit_bytes)
{
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (*byte < ' ' || *byte == 0x7f || (*byte == 0xc2 && byte[1] < 0xa0))
            return false;
    return *text && strlen(text) <= limit_bytes;
}

bool tt_is_name(const char *text)
{
    return is_line(text, TT_MAX_NAME_BYTES) && !strchr(text, '/');
}

static bool read_name(const slot *into, const tt_yaml *node, const char **name)
{
    if (!tt_is_name(node->text))
        return refuse(into, node, "a name of 1 to 64 bytes, with no slash or control character");
    *name = tt_arena_text(&into->loader->game->arena, node->text, strlen(node->text));
    return true;
}

static bool read_line(const slot *into, const tt_yaml *node, const char **line)
{
    if (!is_line(node->text, TT_MAX_LINE_BYTES))
        return refuse(into, node, "one line of 1 to 200 bytes");
    *line = tt_arena_string(&into->loader->game->arena, node->text);
    return true;
}

static bool read_colour(const slot *into, const tt_yaml *node, const char **colour)
{
    if (node->kind == TT_YAML_NULL) {
        tt_problem_at(into->loader->problems, node->place, "\"%s\" of %s has no value; " TT_QUOTE_COLOURS,
                      into->key->name, into->subject);
        return false;
    }
    if (strlen(node->text) != TT_COLOUR_BYTES || !tt_starts_with_colour(node->text))
        return refuse(into, node, "a colour such as \"#ff8800\"");
    *colour = tt_arena_string(&into->loader->game->arena, node->text);
    return true;
}

static bool read_node(const slot *into, const tt_yaml *node, bool fits, const char *expected,
                      const tt_yaml **out)
{
    if (fits)
        *out = node;
    return fits || refuse(into, node, expected);
}

static bool read_choice(const slot *into, const tt_yaml *node, void *choice)
{
    tt_names choices = into->key->choices;
    int index = tt_names_find(choices, node->text);
    if (index != TT_NOT_FOUND) {
        _Static_assert(sizeof(tt_key_kind) == sizeof index, "an enum is an int");
        memcpy(choice, &index, sizeof index);
        return true;
    }
    char expected[128] = "";
    for (int i = 0; i < choices.count; i++) {
        size_t length = strlen(expected);
        const char *joint = i + 1 < choices.count ? ", " : " or ";
        snprintf(expected + length, sizeof expected - length, "%s%s", i > 0 ? joint : "",
                 tt_names_at(choices, i));
    }
    return refuse(into, node, expected);
}

static bool read_amounts(const slot *into, const tt_yaml *node, tt_amounts *amounts)
{
    if (node->kind != TT_YAML_MAP)
        return refuse(into, node, "a map from resources to amounts, as in {gold: 50}");
    tt_loader *loader = into->loader;
    for (const tt_yaml_item *item = node->items; item < node->items + node->count; item++) {
        int resource = tt_read_reference(loader, item->key, into->subject, "resource",
                                         tt_game_resource_names(loader->game));
        if (resource == TT_NOT_FOUND || !read_number(into, item->value, TT_KEY_WHOLE, &amounts->of[resource]))
            return false;
    }
    return true;
}

static bool read_group(const slot *into, const tt_yaml *node, void *target)
{
    char subject[sizeof(tt_subject) + TT_MAX_NAME_BYTES];
    snprintf(subject, sizeof subject, "\"%s\" of %s", into->key->name, into->subject);
    return tt_read_keys(into->loader, node, subject, into->key->inner, target);
}

static bool read_names(const slot *into, const tt_yaml *node, const tt_yaml **out)
{
    for (int i = 0; i < tt_yaml_count(node); i++)
        if (tt_yaml_at(node, i)->kind != TT_YAML_SCALAR)
            return refuse(into, tt_yaml_at(node, i), "a name or a list of names");
    *out = node;
    return true;
}

bool tt_read_value(tt_loader *loader, const tt_yaml *node, const char *subject, const tt_key *key,
                   void *target)
{
    slot into = {loader, subject, key};
    switch (key->kind) {
    case TT_KEY_FLAG: return read_flag(&into, node, target);
    case TT_KEY_POINT: return read_pair(&into, node, TT_KEY_LENGTH, target);
    case TT_KEY_SIZE: return read_pair(&into, node, TT_KEY_WHOLE, target);
    case TT_KEY_NAME: return read_name(&into, node, target);
    case TT_KEY_LINE: return read_line(&into, node, target);
    case TT_KEY_COLOUR: return read_colour(&into, node, target);
    case TT_KEY_CHOICE: return read_choice(&into, node, target);
    case TT_KEY_AMOUNTS: return read_amounts(&into, node, target);
    case TT_KEY_GROUP: return read_group(&into, node, target);
    case TT_KEY_NAMES: return read_names(&into, node, target);
    case TT_KEY_TEXT: return read_node(&into, node, node->kind == TT_YAML_SCALAR, "a name", target);
    case TT_KEY_LIST: return read_node(&into, node, node->kind == TT_YAML_LIST, "a list", target);
    case TT_KEY_MAP: return read_node(&into, node, node->kind == TT_YAML_MAP, "a map", target);
    case TT_KEY_ONE_OF: return read_node(&into, node, true, "", target);
    default: return read_number(&into, node, key->kind, target);
    }
}

/* Returns the key's index, or that of the key that it was likely meant to be. */
static int report_unknown(tt_loader *loader, const tt_yaml *key, const char *subject, tt_names names)
{
    bool lacks_space = strchr(key->text, ':');
    tt_problem_at(loader->problems, key->place, "%s has an unknown key \"%.80s\"; %s", subject, key->text,
                  lacks_space ? "put a space after the colon" : tt_hint_for(names, key->text).text);
    const char *meant = tt_names_suggest(names, key->text);
    return meant ? tt_names_find(names, meant) : TT_NOT_FOUND;
}

bool tt_read_keys(tt_loader *loader, const tt_yaml *map, const char *subject, tt_keys keys, void *target)
{
    tt_names names = TT_NAMES(keys.items, keys.count);
    int problems_before = loader->problems->total;
    if (map->kind != TT_YAML_MAP) {
        tt_problem_at(loader->problems, map->place, "%s must be a map with keys such as \"%s: ...\"", subject,
                      keys.items[0].name);
        return false;
    }
    uint64_t seen = 0, given = 0;
    for (const tt_yaml_item *item = map->items; item < map->items + map->count; item++) {
        int index = tt_names_find(names, item->key->text);
        if (index == TT_NOT_FOUND) {
            int meant = report_unknown(loader, item->key, subject, names);
            given |= meant == TT_NOT_FOUND ? 0 : UINT64_C(1) << meant;
            continue;
        }
        const tt_key *key = &keys.items[index];
        if (seen >> index & 1)
            tt_problem_at(loader->problems, item->key->place, "%s has \"%s\" twice", subject, key->name);
        seen |= UINT64_C(1) << index;
        if (item->value->kind == TT_YAML_NULL && key->kind >= TT_KEY_AMOUNTS)
            continue;
        given |= UINT64_C(1) << index;
        tt_read_value(loader, item->value, subject, key, (char *)target + key->offset);
    }
    for (int index = 0; index < keys.count; index++)
        if (keys.items[index].is_required && !(given >> index & 1))
            tt_problem_at(loader->problems, map->place, "%s needs \"%s\"", subject, keys.items[index].name);
    return loader->problems->total == problems_before;
}
