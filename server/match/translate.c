#include "server/match/translate.h"

#include "sim/load/problems.h"

static bool has_parts(const ttp_command *command, tt_verb_rules needs, tt_error *error)
{
    if (needs.takes_units && !ttp_selection_is_given(&command->units))
        return tt_error_set(error, "\"%s\" needs \"units\": \"all\", or a list of at least one", needs.name);
    if (needs.takes_point && !command->to.is_given)
        return tt_error_set(error, "\"%s\" needs \"to\": [x, y]", needs.name);
    if (needs.takes_target && !ttp_unit_is_given(&command->target))
        return tt_error_set(error, "\"%s\" needs a \"target\"", needs.name);
    if (needs.takes_type && !command->unit)
        return tt_error_set(error, "\"%s\" needs a \"unit\": the name of a type", needs.name);
    if (needs.takes_direction && !command->direction.is_given)
        return tt_error_set(error, "\"%s\" needs a \"direction\": [x, y]", needs.name);
    return true;
}

static bool translate_cause(const tt_game *game, const char *cause, tt_command *into, tt_error *error)
{
    into->cause =
        tt_names_find(tt_kind_names(game, TT_KIND_REASON), cause) + tt_kind_first_value(TT_KIND_REASON);
    return tt_is_forfeit(into->cause) || tt_error_set(error, "\"%.64s\" is no cause of a forfeit", cause);
}

static bool translate_number(const tt_variable *variable, const ttp_value *value, tt_argument *into,
                             tt_error *error)
{
    into->number = value->number;
    if (value->kind == TTP_A_NUMBER && value->number >= variable->least && value->number <= variable->most)
        return true;
    if (variable->type == TT_A_NUMBER)
        return tt_error_set(error, "\"%s\" must be a number from %g to %g", variable->name,
                            (double)variable->least / TT_TILE, (double)variable->most / TT_TILE);
    return tt_error_set(error, "\"%s\" must be a whole number from %d to %d", variable->name, variable->least,
                        variable->most);
}

static bool translate_choice(const tt_variable *variable, const ttp_value *value, tt_argument *into,
                             tt_error *error)
{
    if (value->kind != TTP_A_TEXT)
        return tt_error_set(error, "\"%s\" must be a name; %s", variable->name,
                            tt_hint_for(variable->choices, "").text);
    into->number = 1 + tt_choose(variable->choices, variable->name, value->text, error);
    return into->number > 0;
}

static bool translate_value(const tt_variable *variable, const ttp_value *value, tt_argument *into,
                            tt_error *error)
{
    *into = (tt_argument){.is_given = true, .number = value->number, .vec = {value->point.x, value->point.y}};
    switch (variable->type) {
    case TT_A_FLAG:
        return value->kind == TTP_A_FLAG ||
               tt_error_set(error, "\"%s\" must be true or false", variable->name);
    case TT_A_POINT:
        return value->kind == TTP_A_POINT || tt_error_set(error, "\"%s\" must be [x, y]", variable->name);
    case TT_A_DIRECTION:
        return !tt_is_zero(into->vec) ||
               tt_error_set(error, "\"%s\" must be [x, y], and not [0, 0]", variable->name);
    case TT_AN_ENTITY: return true;
    default:
        return (tt_is_chosen_by_name(variable) ? translate_choice : translate_number)(variable, value, into,
                                                                                      error);
    }
}

/* Only a replay or a command file names its team, and those name entities by text. A client has handles. */
static bool translate_entity(const ttp_command *command, const ttp_argument *given, ttp_unit *into,
                             tt_error *error)
{
    *into = (ttp_unit){given->value.number, given->value.text};
    return given->value.kind == (command->team ? TTP_A_TEXT : TTP_A_NUMBER) ||
           tt_error_set(error, "\"%.64s\" must be %s", given->name,
                        command->team ? "a name or an id" : "a handle");
}

static bool translate_argument(const ttp_command *command, const ttp_argument *given, tt_translation *into,
                               tt_error *error)
{
    tt_variables declared = into->command.own->arguments;
    int index = tt_choose(TT_NAMES(declared.items, declared.count), "argument", given->name, error);
    if (index == TT_NOT_FOUND || given->value.kind == TTP_NO_VALUE)
        return index != TT_NOT_FOUND;
    if (into->arguments[index].is_given)
        return tt_error_set(error, "\"%s\" is given twice", declared.items[index].name);
    return translate_value(&declared.items[index], &given->value, &into->arguments[index], error) &&
           (declared.items[index].type != TT_AN_ENTITY ||
            translate_entity(command, given, &into->entities[index], error));
}

static bool translate_arguments(const ttp_command *command, tt_translation *into, tt_error *error)
{
    const tt_own_command *own = into->command.own;
    for (int i = 0; i < command->args.count; i++)
        if (!translate_argument(command, &command->args.items[i], into, error))
            return false;
    for (int i = 0; i < own->arguments.count; i++)
        if (!into->arguments[i].is_given && !own->arguments.items[i].is_optional)
            return tt_error_set(error, "\"%s\" needs \"%s\" among its \"args\"", own->name,
                                own->arguments.items[i].name);
    return true;
}

const tt_own_command *tt_find_own_command(const tt_game *game, const char *name)
{
    int index = tt_names_find_sorted(TT_NAMES(game->commands, game->command_count), name);
    return index == TT_NOT_FOUND ? NULL : &game->commands[index];
}

static bool translate_verb(const tt_game *game, const char *name, tt_command *into, tt_error *error)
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

bool tt_command_translate(const tt_game *game, const ttp_command *command, tt_translation *translation,
                          tt_error *error)
{
    tt_command *into = &translation->command;
    *translation = (tt_translation){.command.verdict = TT_REFUSED_LEVEL_IS_OVER};
    if (!translate_verb(game, command->verb, into, error) || !has_parts(command, tt_rules_of(into), error))
        return false;
    tt_verb_rules needs = tt_rules_of(into);
    if (into->verb == TT_DO_FORFEIT && command->cause)
        return translate_cause(game, command->cause, into, error);
    if (needs.takes_units) {
        into->is_queued = command->queue;
        into->all_units = command->units.is_all;
        into->unit_count = command->units.listed.count;
    }
    if (needs.takes_point)
        into->to = (tt_vec){command->to.x, command->to.y};
    if (needs.takes_direction)
        into->direction = (tt_vec){command->direction.x, command->direction.y};
    if (needs.takes_type)
        into->type = tt_choose(tt_game_type_names(game), "unit type", command->unit, error);
    return into->own ? translate_arguments(command, translation, error) : into->type != TT_NOT_FOUND;
}

static const char *record_id(const tt_game *game, tt_id id, tt_arena *arena)
{
    char text[TT_ID_TEXT_BYTES];
    tt_id_format(game, id, text);
    return tt_arena_string(arena, text);
}

static ttp_value record_value(const tt_game *game, const tt_variable *variable, const tt_argument *argument,
                              tt_arena *arena)
{
    if (variable->type == TT_AN_ENTITY)
        return (ttp_value){TTP_A_TEXT, .text = record_id(game, argument->id, arena)};
    if (tt_is_chosen_by_name(variable))
        return (ttp_value){TTP_A_TEXT, .text = tt_names_at(variable->choices, argument->number - 1)};
    if (variable->type >= TT_A_POINT)
        return (ttp_value){TTP_A_POINT, .point = {argument->vec.x, argument->vec.y, true}};
    return (ttp_value){variable->type == TT_A_FLAG ? TTP_A_FLAG : TTP_A_NUMBER, .number = argument->number};
}

static ttp_arguments record_arguments(const tt_game *game, const tt_command *command, tt_arena *arena)
{
    tt_variables declared = command->own->arguments;
    ttp_arguments written = {tt_arena_allocate(arena, declared.count, sizeof *written.items), 0};
    for (int i = 0; i < declared.count; i++)
        if (command->arguments[i].is_given)
            written.items[written.count++] =
                (ttp_argument){declared.items[i].name,
                               record_value(game, &declared.items[i], &command->arguments[i], arena)};
    return written;
}

ttp_command tt_command_record(const tt_game *game, const tt_command *command, tt_arena *arena)
{
    tt_verb_rules verb = tt_rules_of(command);
    ttp_command written = {.team = game->teams[command->team].name,
                           .seat = command->seat,
                           .verb = verb.name,
                           .queue = command->is_queued,
                           .units = {.is_all = command->all_units, .listed.count = command->unit_count},
                           .to = {command->to.x, command->to.y, verb.takes_point},
                           .unit = verb.takes_type ? game->types[command->type].name : NULL,
                           .direction = {command->direction.x, command->direction.y, verb.takes_direction},
                           .cause = tt_value_name(game, TT_KIND_REASON, command->cause)};
    if (command->unit_count > 0)
        written.units.listed.items = tt_arena_allocate(arena, command->unit_count, sizeof(ttp_unit));
    for (int i = 0; i < command->unit_count; i++)
        written.units.listed.items[i].text = record_id(game, command->units[i], arena);
    if (verb.takes_target)
        written.target.text = record_id(game, command->target, arena);
    if (command->own)
        written.args = record_arguments(game, command, arena);
    return written;
}
