/* The values of `when`, and the game's default parameters. */
#include "sim/load/keys.h"

#include <string.h>

static const tt_key value_forms[] = {
    {"word", "Text or a whole number.", .kind = TT_KEY_NAME},
    {"flag", "True or false.", .kind = TT_KEY_FLAG},
};

const tt_key tt_parameter_form = {"parameter", "A value of a seat's parameter.", TT_KEY_ONE_OF,
                                  TT_HAVING(value_forms)};

static const tt_key when_forms[] = {
    {"parameters", "A value for each parameter that matters.", TT_KEY_MAP, TT_OF(tt_parameter_form)},
    {"equation", "One of them, as in deck=rush.", .kind = TT_KEY_TEXT},
};

const tt_key tt_when_form = {"when", "The parameters that a seat must have.", TT_KEY_ONE_OF,
                             TT_HAVING(when_forms)};

/* Whatever its type, a value is compared as it is written. */
static bool read_condition(tt_loader *loader, const tt_definition *parameter, const char *subject,
                           tt_condition *condition)
{
    *condition = (tt_condition){.parameter = parameter->name};
    return tt_read_value(loader, parameter->value, subject, &(tt_key){parameter->name, .kind = TT_KEY_NAME},
                         &condition->value);
}

static int find_condition(const tt_game *game, const tt_condition *wanted)
{
    for (int i = 0; i < game->condition_count; i++)
        if (tt_name_is(game->conditions[i].parameter, wanted->parameter) &&
            tt_name_is(game->conditions[i].value, wanted->value))
            return i;
    return TT_NOT_FOUND;
}

/* Its index, or TT_NOT_FOUND after a problem. */
static int add_condition(tt_loader *loader, const tt_definition *parameter, const char *subject)
{
    tt_game *game = loader->game;
    tt_condition condition;
    if (!read_condition(loader, parameter, subject, &condition))
        return TT_NOT_FOUND;
    int index = find_condition(game, &condition);
    if (index != TT_NOT_FOUND)
        return index;
    if (game->condition_count == TT_MAX_CONDITIONS) {
        tt_problem_at(loader->problems, parameter->place,
                      "a game can name at most %d different values of parameters", TT_MAX_CONDITIONS);
        return TT_NOT_FOUND;
    }
    game->conditions[game->condition_count] = condition;
    return game->condition_count++;
}

static tt_condition_set read_map(tt_loader *loader, const tt_yaml *map, const char *subject)
{
    tt_definition *parameters;
    int count = tt_list_definitions(loader, map, "parameter", TT_MAX_CONDITIONS, &parameters);
    tt_condition_set set = 0;
    for (int i = 0; i < count; i++) {
        int index = add_condition(loader, &parameters[i], subject);
        set |= index == TT_NOT_FOUND ? 0 : tt_condition_bit(index);
    }
    return set;
}

static tt_yaml trimmed_scalar(tt_loader *loader, tt_place place, const char *first, const char *end)
{
    first += strspn(first, " ");
    while (end > first && end[-1] == ' ')
        end--;
    return (tt_yaml){TT_YAML_SCALAR, place, .text = tt_arena_text(&loader->scratch, first, end - first)};
}

/* A property in Tiled cannot hold a map. */
static tt_condition_set read_equation(tt_loader *loader, const tt_yaml *node, const char *equals,
                                      const char *subject)
{
    tt_yaml key = trimmed_scalar(loader, node->place, node->text, equals),
            value = trimmed_scalar(loader, node->place, equals + 1, equals + strlen(equals));
    tt_yaml map = {TT_YAML_MAP, node->place, "", &(tt_yaml_item){&key, &value}, .count = 1};
    return read_map(loader, &map, subject);
}

tt_condition_set tt_read_when(tt_loader *loader, const tt_yaml *node)
{
    const char *equals = strchr(node->text, '=');
    if (equals)
        return read_equation(loader, node, equals, "\"when\"");
    if (node->kind == TT_YAML_MAP && node->count > 0)
        return read_map(loader, node, "\"when\"");
    tt_problem_at(loader->problems, node->place,
                  "\"when\" must give a parameter's value, as in {deck: rush} or deck=rush");
    return 0;
}

void tt_load_default_parameters(tt_loader *loader, const tt_yaml *map)
{
    tt_condition_set defaults = read_map(loader, map, "\"parameters\"");
    for (int i = 0; i < loader->game->condition_count; i++)
        loader->game->conditions[i].is_default = defaults & tt_condition_bit(i);
}
