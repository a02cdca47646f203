/* Commands from seats, and orders from controllers. */
#include "sim/control/commands.h"
#include "sim/embed/embed.h"

/* A point that is left zero is the map's corner, or no direction. */
static tt_wording wording_of(const truetick_command *command)
{
    return (tt_wording){.verb = tt_or_empty(command->verb),
                        .type = command->unit_type,
                        .is_queued = command->is_queued,
                        .all_units = command->all_units,
                        .unit_count = command->units && !command->all_units ? command->unit_count : 0,
                        .has_point = true,
                        .has_target = command->target != 0,
                        .has_direction = true,
                        .to = tt_embed_vec(command->to),
                        .direction = tt_embed_vec(command->direction)};
}

static bool add_argument(truetick_match *match, tt_draft *draft, const truetick_argument *argument)
{
    tt_given given = tt_embed_given(argument->value);
    bool is_given = argument->value.kind != TRUETICK_NOTHING;
    int index =
        tt_draft_argument(draft, tt_or_empty(argument->name), is_given ? &given : NULL, &match->error);
    if (index == TT_NOT_FOUND || !is_given || draft->command.own->arguments.items[index].type != TT_AN_ENTITY)
        return index != TT_NOT_FOUND;
    draft->arguments[index].id = tt_embed_id(match->level, argument->value.entity);
    return tt_embed_is_entity(match, argument->name, argument->value);
}

/* With all but its sender and its units. */
static bool make_draft(truetick_match *match, const truetick_command *command, tt_draft *draft)
{
    tt_wording wording = wording_of(command);
    if (!tt_draft_begin(draft, match->level->game, &wording, &match->error))
        return false;
    if (tt_rules_of(&draft->command).takes_target)
        draft->command.target = tt_embed_id(match->level, command->target);
    for (int i = 0; draft->command.own && command->arguments && i < command->argument_count; i++)
        if (!add_argument(match, draft, &command->arguments[i]))
            return false;
    return tt_draft_is_complete(draft, &match->error);
}

int truetick_submit(truetick_match *match, const truetick_command *command)
{
    tt_draft draft;
    int team = tt_choose_team(match->level->game, tt_or_empty(command->team), &match->error);
    if (team == TT_NOT_FOUND || !make_draft(match, command, &draft))
        return -1;
    draft.command.team = team;
    draft.command.seat = command->seat;
    if (!tt_batch_admit(&match->waiting, match->level, &draft.command, &match->error))
        return -1;
    for (int i = 0; i < draft.command.unit_count; i++)
        TT_APPEND(match->waiting.units, tt_embed_id(match->level, command->units[i]));
    tt_batch_add(&match->waiting, &draft, 0);
    return match->waiting.commands.count - 1;
}

const char *truetick_refusal(const truetick_match *match, int number)
{
    if (number < 0 || number >= match->applied.commands.count)
        return "the last step had no such command";
    return tt_refusal_of(&match->applied.commands.items[number]);
}

truetick_value truetick_argument_of(const truetick_command *command, const char *name)
{
    for (int i = 0; command->arguments && i < command->argument_count; i++)
        if (tt_name_is(tt_or_empty(command->arguments[i].name), tt_or_empty(name)))
            return command->arguments[i].value;
    return (truetick_value){.kind = TRUETICK_NOTHING};
}

static bool carry_out(truetick_match *match, tt_team *team, tt_command order, const truetick_entity *units)
{
    match->ordered.count = 0;
    for (int i = 0; i < order.unit_count; i++)
        TT_APPEND(match->ordered, tt_embed_id(match->level, units[i]));
    order.team = team->index;
    order.seat = TT_NO_SEAT;
    order.units = match->ordered.items;
    tt_verdict verdict = tt_command_units(team, &order);
    return verdict == TT_ACCEPTED || tt_error_set(&match->error, "%s", tt_verdict_text(verdict));
}

bool truetick_order(truetick_match *match, const truetick_command *command)
{
    tt_draft draft;
    tt_team *team = tt_embed_may_act(match) ? tt_embed_team(match, command->team) : NULL;
    if (!team || !make_draft(match, command, &draft))
        return false;
    if (draft.command.own || !tt_rules_of(&draft.command).takes_units)
        return tt_error_set(&match->error, "\"%s\" is no order for units; submit it from a seat",
                            command->verb);
    return carry_out(match, team, draft.command, command->units);
}
