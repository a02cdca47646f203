/* A game's own fields, and the arguments of its commands. */
#include "sim/load/keys.h"
#include "sim/script/script.h"

enum { MOST_AMOUNT = 1000000, MOST_CHOICES = 256 };

typedef struct {
    tt_variable variable;
    const tt_yaml *choices, *initial, *least, *most;
} variable_entry;

#define AT(member) offsetof(variable_entry, member)
#define TYPES(count) .choices = {tt_value_type_names, (count), sizeof *tt_value_type_names}

static const char *const audiences[] = {
    [TT_FOR_ALL] = "all", [TT_FOR_ALLIES] = "allies", [TT_FOR_REPLAY] = "nobody"};

static const tt_key field_keys[] = {
    {"type", "What it holds.", TT_KEY_CHOICE, AT(variable.type), .is_required = true, TYPES(TT_A_POINT)},
    {"seen_by", "Which players may see it. A replay always does.", TT_KEY_CHOICE, AT(variable.audience),
     .is_required = true, TT_AMONG(audiences)},
    {"of", "The names that a choice can be.", TT_KEY_NAMES, .offset = AT(choices)},
    {"default", "What it starts as.", TT_KEY_ONE_OF, AT(initial), TT_OF(tt_parameter_form)},
    {"lasting", "Whether a team or the level keeps it from one level to the next.", TT_KEY_FLAG,
     .offset = AT(variable.is_lasting)},
};

static const tt_key field_form = {"field", "A field of the game's own.", TT_KEY_GROUP, TT_HAVING(field_keys)};

static const tt_key holder_keys[] = {
    {"entity", "The fields of each entity, by name.", TT_KEY_MAP, TT_OF_ENTITIES * sizeof(tt_yaml *),
     TT_OF(field_form)},
    {"team", "The fields of each team.", TT_KEY_MAP, TT_OF_TEAMS * sizeof(tt_yaml *), TT_OF(field_form)},
    {"level", "The fields of the level.", TT_KEY_MAP, TT_OF_THE_LEVEL * sizeof(tt_yaml *), TT_OF(field_form)},
};

const tt_key tt_fields_form = {"fields", "Fields, by what has them.", TT_KEY_GROUP, TT_HAVING(holder_keys)};

static const tt_key argument_keys[] = {
    {"type", "What it is.", TT_KEY_CHOICE, AT(variable.type), .is_required = true, TYPES(TT_A_DIRECTION + 1)},
    {"of", "The names that a choice or a unit type can be.", TT_KEY_NAMES, .offset = AT(choices)},
    {"min", "The least number; 0 by default.", TT_KEY_TEXT, .offset = AT(least)},
    {"max", "The greatest number; 1,000,000 by default.", TT_KEY_TEXT, .offset = AT(most)},
    {"optional", "Whether a command may leave it out.", TT_KEY_FLAG, .offset = AT(variable.is_optional)},
};

static const tt_key argument_forms[] = {
    {"bare_argument", "Just its type.", TT_KEY_CHOICE, TYPES(TT_A_DIRECTION + 1)},
    {"full_argument", "Its type and its bounds.", TT_KEY_GROUP, TT_HAVING(argument_keys)},
};

const tt_key tt_argument_form = {"argument", "An argument of a command.", TT_KEY_ONE_OF,
                                 TT_HAVING(argument_forms)};

/* Sorted, and of the game's unit types where the variable is one. */
static tt_names read_choices(tt_loader *loader, const tt_yaml *list, const char *subject, tt_value_type type)
{
    static const tt_key name_key = {"of", .kind = TT_KEY_NAME};
    int listed = tt_yaml_count(list), count = 0;
    if (listed < 1 || listed > MOST_CHOICES) {
        tt_problem_at(loader->problems, list->place, "%s has 1 to %d choices, not %d", subject, MOST_CHOICES,
                      listed);
        return (tt_names){0};
    }
    tt_names types = tt_game_type_names(loader->game);
    tt_definition *names = tt_arena_allocate(&loader->game->arena, listed, sizeof *names);
    for (int i = 0; i < listed; i++) {
        const tt_yaml *node = tt_yaml_at(list, i);
        int unit =
            type == TT_A_UNIT_TYPE ? tt_read_reference(loader, node, subject, "unit", types) : TT_NOT_FOUND;
        names[count] =
            (tt_definition){unit == TT_NOT_FOUND ? NULL : tt_names_at(types, unit), .place = node->place};
        count += names[count].name || tt_read_value(loader, node, subject, &name_key, &names[count].name);
    }
    tt_sort_definitions(loader, "choice", names, count);
    return TT_NAMES(names, count);
}

static void settle_choices(tt_loader *loader, variable_entry *entry, const char *subject, tt_place place)
{
    tt_variable *variable = &entry->variable;
    bool may_list = variable->type == TT_A_CHOICE || variable->type == TT_A_UNIT_TYPE;
    if (entry->choices && may_list)
        variable->choices = read_choices(loader, entry->choices, subject, variable->type);
    else if (entry->choices)
        tt_problem_at(loader->problems, entry->choices->place, "%s has \"of\", which needs \"type: choice\"",
                      subject);
    else if (variable->type == TT_A_CHOICE)
        tt_problem_at(loader->problems, place, "%s needs \"of\": the names that it can be", subject);
    else if (tt_is_chosen_by_name(variable))
        variable->choices = may_list ? tt_game_type_names(loader->game) : tt_game_team_names(loader->game);
    if (!tt_is_chosen_by_name(variable))
        return;
    int32_t *digests = tt_arena_allocate(&loader->game->arena, 1 + variable->choices.count, sizeof *digests);
    for (int i = 0; i < variable->choices.count; i++)
        digests[1 + i] = (int32_t)(tt_name_digest(tt_names_at(variable->choices, i)) >> 33 | 1);
    variable->choice_digests = digests;
}

/* Without a node, the value stays. */
static void read_number(tt_loader *loader, const tt_yaml *node, const char *subject, const char *key,
                        tt_value_type type, int32_t *value)
{
    tt_key form = {key, .kind = type == TT_A_NUMBER ? TT_KEY_LENGTH : TT_KEY_WHOLE,
                   TT_WITHIN(-MOST_AMOUNT, MOST_AMOUNT)};
    if (node && type != TT_A_WHOLE && type != TT_A_NUMBER && type != TT_A_TICK)
        tt_problem_at(loader->problems, node->place, "%s is of type %s, and cannot have \"%s\"", subject,
                      tt_value_type_names[type], key);
    else if (node)
        tt_read_value(loader, node, subject, &form, value);
}

static void read_initial(tt_loader *loader, const tt_yaml *node, const char *subject, tt_variable *variable)
{
    bool flag = false;
    if (variable->type == TT_A_FLAG)
        variable->initial =
            tt_read_value(loader, node, subject, &(tt_key){"default", .kind = TT_KEY_FLAG}, &flag) && flag;
    else if (tt_is_chosen_by_name(variable))
        variable->initial = 1 + tt_read_reference(loader, node, subject, "default", variable->choices);
    else
        read_number(loader, node, subject, "default", variable->type, &variable->initial);
}

static void read_bounds(tt_loader *loader, variable_entry *entry, const char *subject, tt_place place)
{
    tt_variable *variable = &entry->variable;
    variable->most =
        variable->type == TT_A_TICK ? INT32_MAX : MOST_AMOUNT * (variable->type == TT_A_NUMBER ? TT_TILE : 1);
    read_number(loader, entry->least, subject, "min", variable->type, &variable->least);
    read_number(loader, entry->most, subject, "max", variable->type, &variable->most);
    if (variable->least > variable->most)
        tt_problem_at(loader->problems, place, "\"min\" of %s is above its \"max\"", subject);
}

static tt_variable load_variable(tt_loader *loader, const tt_definition *definition, bool is_field)
{
    tt_subject subject = tt_subject_named(is_field ? "field" : "argument", definition->name);
    const tt_yaml *node = definition->value;
    variable_entry entry = {.variable = {definition->name, .digest = tt_name_digest(definition->name)}};
    bool is_read = !is_field && node->kind == TT_YAML_SCALAR
                       ? tt_read_value(loader, node, subject.text, &argument_keys[0], &entry.variable.type)
                       : tt_read_keys(loader, node, subject.text,
                                      is_field ? field_form.inner : TT_KEYS(argument_keys), &entry);
    if (!is_read)
        return entry.variable;
    settle_choices(loader, &entry, subject.text, node->place);
    read_bounds(loader, &entry, subject.text, node->place);
    if (entry.initial)
        read_initial(loader, entry.initial, subject.text, &entry.variable);
    return entry.variable;
}

static tt_variables load_variables(tt_loader *loader, const tt_definition *definitions, int count,
                                   bool are_fields)
{
    tt_variable *variables = tt_arena_allocate(&loader->game->arena, count, sizeof *variables);
    for (int i = 0; i < count; i++)
        variables[i] = load_variable(loader, &definitions[i], are_fields);
    return (tt_variables){variables, count};
}

tt_variables tt_load_arguments(tt_loader *loader, const tt_yaml *map)
{
    tt_definition *definitions;
    int count = tt_list_definitions(loader, map, "argument", TT_MAX_ARGUMENTS, &definitions);
    return load_variables(loader, definitions, count, false);
}

bool tt_is_built_in_field(tt_holder holder, const char *name)
{
    const tt_layout *layout = tt_built_in_layout(tt_table_of(holder));
    int field = tt_names_find(TT_NAMES(layout->fields, layout->field_count), name);
    return tt_name_is(name, "id") ||
           (field != TT_NOT_FOUND && layout->fields[field].audience != TT_FOR_NOBODY);
}

static void check_field(tt_loader *loader, tt_holder holder, const tt_variable *field, tt_place place)
{
    const char *name = field->name, *owner = holder_keys[holder].name;
    bool is_resource =
        holder == TT_OF_TEAMS && tt_names_find(tt_game_resource_names(loader->game), name) != TT_NOT_FOUND;
    if (is_resource || tt_is_built_in_field(holder, name) ||
        tt_names_find(tt_script_members(holder), name) != TT_NOT_FOUND)
        tt_problem_at(loader->problems, place, "every %s has a \"%s\" already; give the field another name",
                      owner, name);
    if (holder == TT_OF_THE_LEVEL && field->audience == TT_FOR_ALLIES)
        tt_problem_at(loader->problems, place, "the level has no allies; let \"%s\" be seen by all or nobody",
                      name);
    if (field->is_lasting &&
        (holder == TT_OF_ENTITIES || field->type == TT_AN_ENTITY || field->type == TT_A_TICK))
        tt_problem_at(loader->problems, place,
                      "entities and ticks end with their level, so \"%s\" cannot be lasting", name);
}

void tt_load_fields(tt_loader *loader, const tt_yaml *node)
{
    const tt_yaml *maps[TT_HOLDERS] = {0};
    if (node)
        tt_read_keys(loader, node, "\"fields\"", tt_fields_form.inner, maps);
    for (tt_holder holder = 0; holder < TT_HOLDERS; holder++) {
        tt_definition *definitions;
        int count = tt_list_definitions(loader, maps[holder], "field", TT_MAX_OWN_FIELDS, &definitions);
        loader->game->fields[holder] = load_variables(loader, definitions, count, true);
        for (int i = 0; i < count; i++)
            check_field(loader, holder, &loader->game->fields[holder].items[i], definitions[i].place);
    }
}
