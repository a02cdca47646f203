#include "sim/stage/draft.h"

#include "sim/load/decimal.h"

const tt_own_command *tt_find_own_command(const tt_game *game, const char *name)
{
    int index = tt_names_find_sorted(TT_NAMES(game->commands, game->command_count), name);
    return index == TT_NOT_FOUND ? NULL : &game->commands[index];
}

static bool admit_verb(const tt_game *game, const char *name, tt_command *into, tt_error *error)
{
    tt_names own = TT_NAMES(game->commands, game->command_count);
    into->own = tt_find_own_command(game, name);
    int verb = into->own ? TT_DO_OWN : tt_names_find(tt_verb_names(), name);
    if (verb == TT_NOT_FOUND)
        tt_choose(tt_names_suggest(own, name) ? own : tt_verb_names(), "command", name, error);
    else
        into->verb = verb;
    return verb != TT_NOT_FOUND;
}

static bool has_parts(const tt_wording *wording, tt_verb_rules needs, tt_error *error)
{
    if (needs.takes_units && !wording->all_units && wording->unit_count <= 0)
        return tt_error_set(error, "\"%s\" needs \"units\": \"all\", or a list of at least one", needs.name);
    if (needs.takes_point && !wording->has_point)
        return tt_error_set(error, "\"%s\" needs \"to\": [x, y]", needs.name);
    if (needs.takes_target && !wording->has_target)
        return tt_error_set(error, "\"%s\" needs a \"target\"", needs.name);
    if (needs.takes_type && !wording->type)
        return tt_error_set(error, "\"%s\" needs a \"unit\": the name of a type", needs.name);
    if (needs.takes_direction && !wording->has_direction)
        return tt_error_set(error, "\"%s\" needs a \"direction\": [x, y]", needs.name);
    return true;
}

static bool admit_cause(const tt_game *game, const char *cause, tt_command *into, tt_error *error)
{
    into->cause =
        tt_names_find(tt_kind_names(game, TT_KIND_REASON), cause) + tt_kind_first_value(TT_KIND_REASON);
    return tt_is_forfeit(into->cause) || tt_error_set(error, "\"%.64s\" is no cause of a forfeit", cause);
}

bool tt_draft_begin(tt_draft *draft, const tt_game *game, const tt_wording *wording, tt_error *error)
{
    tt_command *into = &draft->command;
    *draft = (tt_draft){.command.verdict = TT_REFUSED_LEVEL_IS_OVER};
    if (!admit_verb(game, wording->verb, into, error) || !has_parts(wording, tt_rules_of(into), error))
        return false;
    tt_verb_rules needs = tt_rules_of(into);
    if (into->verb == TT_DO_FORFEIT && wording->cause)
        return admit_cause(game, wording->cause, into, error);
    if (needs.takes_units) {
        into->is_queued = wording->is_queued;
        into->all_units = wording->all_units;
        into->unit_count = wording->unit_count;
    }
    if (needs.takes_point)
        into->to = wording->to;
    if (needs.takes_direction)
        into->direction = wording->direction;
    if (needs.takes_type)
        into->type = tt_choose(tt_game_type_names(game), "unit type", wording->type, error);
    return into->type != TT_NOT_FOUND;
}

static tt_decimal_text bound_text(int32_t bound)
{
    return tt_decimal_format(bound * TT_ONE / TT_TILE);
}

static bool admit_number(const tt_variable *variable, const tt_given *value, tt_argument *into,
                         tt_error *error)
{
    into->number = value->number;
    if (value->kind == TT_GIVEN_NUMBER && value->number >= variable->least && value->number <= variable->most)
        return true;
    if (variable->type == TT_A_NUMBER)
        return tt_error_set(error, "\"%s\" must be a number from %s to %s", variable->name,
                            bound_text(variable->least).text, bound_text(variable->most).text);
    return tt_error_set(error, "\"%s\" must be a whole number from %d to %d", variable->name, variable->least,
                        variable->most);
}

static bool admit_choice(const tt_variable *variable, const tt_given *value, tt_argument *into,
                         tt_error *error)
{
    if (value->kind != TT_GIVEN_NAME)
        return tt_error_set(error, "\"%s\" must be a name; %s", variable->name,
                            tt_hint_for(variable->choices, "").text);
    into->number = 1 + tt_choose(variable->choices, variable->name, value->name, error);
    return into->number > 0;
}

bool tt_admit_value(const tt_variable *variable, const tt_given *value, tt_argument *into, tt_error *error)
{
    *into = (tt_argument){.is_given = true, .number = value->number, .vec = value->point};
    switch (variable->type) {
    case TT_A_FLAG:
        return value->kind == TT_GIVEN_FLAG ||
               tt_error_set(error, "\"%s\" must be true or false", variable->name);
    case TT_A_POINT:
        return value->kind == TT_GIVEN_POINT || tt_error_set(error, "\"%s\" must be [x, y]", variable->name);
    case TT_A_DIRECTION:
        return !tt_is_zero(into->vec) ||
               tt_error_set(error, "\"%s\" must be [x, y], and not [0, 0]", variable->name);
    case TT_AN_ENTITY: return true;
    default:
        return (tt_is_chosen_by_name(variable) ? admit_choice : admit_number)(variable, value, into, error);
    }
}

int tt_draft_argument(tt_draft *draft, const char *name, const tt_given *value, tt_error *error)
{
    tt_variables declared = draft->command.own->arguments;
    int index = tt_choose(TT_NAMES(declared.items, declared.count), "argument", name, error);
    if (index == TT_NOT_FOUND || !value)
        return index;
    bool is_sound = draft->arguments[index].is_given
                        ? tt_error_set(error, "\"%s\" is given twice", declared.items[index].name)
                        : tt_admit_value(&declared.items[index], value, &draft->arguments[index], error);
    return is_sound ? index : TT_NOT_FOUND;
}

bool tt_draft_is_complete(const tt_draft *draft, tt_error *error)
{
    const tt_own_command *own = draft->command.own;
    for (int i = 0; own && i < own->arguments.count; i++)
        if (!draft->arguments[i].is_given && !own->arguments.items[i].is_optional)
            return tt_error_set(error, "\"%s\" needs \"%s\" among its \"args\"", own->name,
                                own->arguments.items[i].name);
    return true;
}
