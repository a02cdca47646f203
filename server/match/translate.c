#include "server/match/translate.h"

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
    static const tt_given_kind kinds[] = {[TTP_A_NUMBER] = TT_GIVEN_NUMBER,
                                          [TTP_A_FLAG] = TT_GIVEN_FLAG,
                                          [TTP_A_TEXT] = TT_GIVEN_NAME,
                                          [TTP_A_POINT] = TT_GIVEN_POINT};
    const ttp_value *sent = &given->value;
    tt_given value = {kinds[sent->kind], sent->number, sent->text, {sent->point.x, sent->point.y}};
    int index =
        tt_draft_argument(&into->draft, given->name, sent->kind == TTP_NO_VALUE ? NULL : &value, error);
    if (index == TT_NOT_FOUND || sent->kind == TTP_NO_VALUE)
        return index != TT_NOT_FOUND;
    return into->draft.command.own->arguments.items[index].type != TT_AN_ENTITY ||
           translate_entity(command, given, &into->entities[index], error);
}

static tt_wording wording_of(const ttp_command *command)
{
    return (tt_wording){.verb = command->verb,
                        .type = command->unit,
                        .cause = command->cause,
                        .is_queued = command->queue,
                        .all_units = command->units.is_all,
                        .unit_count = command->units.listed.count,
                        .has_point = command->to.is_given,
                        .has_target = ttp_unit_is_given(&command->target),
                        .has_direction = command->direction.is_given,
                        .to = {command->to.x, command->to.y},
                        .direction = {command->direction.x, command->direction.y}};
}

bool tt_command_translate(const tt_game *game, const ttp_command *command, tt_translation *into,
                          tt_error *error)
{
    tt_wording wording = wording_of(command);
    memset(into->entities, 0, sizeof into->entities);
    bool is_sound = tt_draft_begin(&into->draft, game, &wording, error);
    for (int i = 0; is_sound && into->draft.command.own && i < command->args.count; i++)
        is_sound = translate_argument(command, &command->args.items[i], into, error);
    return is_sound && tt_draft_is_complete(&into->draft, error);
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
