/* Applies the step's commands by team, then seat, then arrival. It runs in every stage. */
#include "sim/control/commands.h"

#include "sim/control/controllers.h"
#include "sim/script/script.h"

tt_verdict tt_check_standing(const tt_team *team)
{
    if (tt_level_is_decided(tt_team_level(team)))
        return TT_REFUSED_LEVEL_IS_OVER;
    return tt_team_is_alive(team) ? TT_ACCEPTED : TT_REFUSED_TEAM_IS_OUT;
}

static void drop_missing_units(tt_level *level, tt_command *command)
{
    int kept = 0;
    for (int i = 0; i < command->unit_count; i++)
        if (tt_entity_exists(tt_level_find(level, command->units[i])))
            command->units[kept++] = command->units[i];
    command->unit_count = kept;
}

static void apply(tt_level *level, tt_command *command)
{
    tt_team *team = &level->teams.items[command->team];
    command->target = tt_level_true_id(level, command->target);
    for (int unit = 0; unit < command->unit_count; unit++)
        command->units[unit] = tt_level_true_id(level, command->units[unit]);
    if (level->forgives_missing_units)
        drop_missing_units(level, command);
    if (command->own)
        command->verdict = tt_command_own(team, command);
    else if (tt_verb_rules_of(command->verb)->takes_units)
        command->verdict = tt_command_units(team, command);
    else
        command->verdict = tt_command_seat(team, command);
    team->recent_verbs |= (uint32_t)(command->verdict == TT_ACCEPTED) << command->verb;
}

/* A script can let one team's command take from another at once, so where there are scripts they go by lot.
 */
static uint64_t turn_of(const tt_level *level, const tt_command *command)
{
    int32_t team = level->script ? tt_script_turn_of(&level->teams.items[command->team]) : command->team;
    return (uint64_t)team << 32 | (uint32_t)command->seat;
}

void tt_control_commands(tt_level *level)
{
    tt_ranking *turns = &level->ranking;
    tt_ranking_clear(turns);
    for (int i = 0; i < level->command_count; i++)
        tt_ranking_add(turns, turn_of(level, &level->commands[i]), i);
    tt_ranking_sort(turns);
    for (int i = 0; i < turns->ranks.count; i++)
        apply(level, &level->commands[turns->ranks.items[i].item]);
}
