#include "sim/stage/batch.h"

#include "sim/chain/team.h"

#include <stdlib.h>

/* Bounds the time that one step's commands take, and the size of its record. */
enum { MAX_UNITS_ORDERED_IN_STEP = 500000, COMMAND_AS_UNITS = 4 };

/* The spare orders are for 256 units, and for the 64 commands that a client may send in a step. */
static int32_t budget_of_a_seat(const tt_team *team)
{
    enum { ORDERS_FOR_EACH_UNIT = 8, SPARE_ORDERS = 256 + 64 * COMMAND_AS_UNITS };
    int32_t share = MAX_UNITS_ORDERED_IN_STEP / tt_team_level(team)->game->team_count /
                    tt_voices_of(team->rules, team->player_count);
    return tt_min(ORDERS_FOR_EACH_UNIT * team->living + SPARE_ORDERS, share);
}

/* However large a team is, a seat's first command of a step can be to all of it. The budget follows from the
 * state between steps, and a replay holds only some of what was submitted, so all that it holds fits again.
 */
static bool take_from_budget(tt_batch *batch, const tt_team *team, const tt_command *command)
{
    int32_t *spent = &batch->ordered_by[command->team][command->seat];
    int32_t units = command->all_units ? team->living : command->unit_count;
    bool fits = units + COMMAND_AS_UNITS <= budget_of_a_seat(team) - *spent;
    if (!fits && !(command->all_units && *spent == 0))
        return false;
    batch->has_budgets_in_use = true;
    *spent += units + COMMAND_AS_UNITS;
    return true;
}

bool tt_batch_admit(tt_batch *batch, const tt_level *level, const tt_command *command, tt_error *error)
{
    const tt_team *team = &level->teams.items[command->team];
    if (command->seat < 0 || command->seat >= tt_voices_of(team->rules, team->player_count))
        return tt_error_set(error, "team \"%s\" has no seat %d in this match", team->rules->name,
                            command->seat);
    return take_from_budget(batch, team, command) ||
           tt_error_set(error, "you have ordered too many units for one tick");
}

static int argument_count(const tt_command *command)
{
    return command->own ? command->own->arguments.count : 0;
}

void tt_batch_add(tt_batch *batch, const tt_draft *draft, int64_t tag)
{
    for (int i = 0; i < argument_count(&draft->command); i++)
        TT_APPEND(batch->arguments, draft->arguments[i]);
    TT_APPEND(batch->commands, draft->command);
    TT_APPEND(batch->tags, tag);
}

void tt_batch_close(tt_batch *waiting, tt_batch *closed)
{
    tt_batch_clear(closed);
    if (waiting->commands.count > 0) {
        tt_batch spent = *closed;
        *closed = *waiting;
        *waiting = spent;
    }
    tt_batch_clear(waiting);
    for (int i = 0, units = 0, arguments = 0; i < closed->commands.count; i++) {
        tt_command *command = &closed->commands.items[i];
        command->units = command->unit_count > 0 ? closed->units.items + units : NULL;
        command->arguments = argument_count(command) > 0 ? closed->arguments.items + arguments : NULL;
        units += command->unit_count;
        arguments += argument_count(command);
    }
}

void tt_batch_clear(tt_batch *batch)
{
    if (batch->has_budgets_in_use)
        memset(batch->ordered_by, 0, sizeof batch->ordered_by);
    batch->has_budgets_in_use = false;
    batch->commands.count = batch->tags.count = batch->units.count = batch->arguments.count = 0;
}

void tt_batch_free(tt_batch *batch)
{
    free(batch->commands.items);
    free(batch->tags.items);
    free(batch->units.items);
    free(batch->arguments.items);
}
