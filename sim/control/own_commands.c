/* The commands that a game declares. All that the declaration says is checked here, before any script runs.
 */
#include "sim/control/commands.h"
#include "sim/script/script.h"

static tt_verdict check_argument(const tt_team *team, const tt_variable *variable, tt_argument *argument)
{
    tt_level *level = tt_team_level(team);
    if (variable->type == TT_A_POINT && !tt_ground_contains(tt_level_ground(level), argument->vec))
        return TT_REFUSED_OUTSIDE_MAP;
    if (variable->type != TT_AN_ENTITY || !argument->is_given)
        return TT_ACCEPTED;
    argument->id = tt_level_true_id(level, argument->id);
    tt_entity entity = tt_level_find(level, argument->id);
    return tt_entity_exists(entity) && tt_entity_is_seen_by(entity, team) ? TT_ACCEPTED
                                                                          : TT_REFUSED_NO_SUCH_UNIT;
}

static tt_verdict keep_ready_units(tt_level *level, const tt_variable *ready_at)
{
    int field = tt_own_entity_field(level->game, ready_at), kept = 0;
    for (int i = 0; i < level->numbers.count; i++)
        if (tt_get((tt_entity){level, level->numbers.items[i]}, field) <= level->tick)
            level->numbers.items[kept++] = level->numbers.items[i];
    level->numbers.count = kept;
    return kept > 0 ? TT_ACCEPTED : TT_REFUSED_NOT_READY;
}

static tt_verdict check_doers(tt_team *team, const tt_command *command)
{
    tt_level *level = tt_team_level(team);
    const tt_variable *ready_at = command->own->ready_at;
    level->numbers.count = 0;
    if (command->own->units.count == 0) {
        bool must_wait =
            ready_at && team->own[ready_at - level->game->fields[TT_OF_TEAMS].items] > level->tick;
        return must_wait ? TT_REFUSED_NOT_READY : TT_ACCEPTED;
    }
    tt_verdict verdict = tt_select_units(team, command, tt_no_entity(level));
    return verdict == TT_ACCEPTED && ready_at ? keep_ready_units(level, ready_at) : verdict;
}

tt_verdict tt_command_scripts(tt_level *level, tt_command *command)
{
    return level->script ? tt_script_obey(level, command) : TT_ACCEPTED;
}

tt_verdict tt_command_own(tt_team *team, tt_command *command)
{
    tt_level *level = tt_team_level(team);
    tt_stage_kind stage = tt_mode_stage(&level->mode);
    tt_verdict verdict = tt_check_standing(team);
    if (verdict == TT_ACCEPTED && stage != TT_STAGE_PLAY)
        return stage == TT_STAGE_PAUSE ? TT_REFUSED_PAUSED : TT_REFUSED_WRONG_STAGE;
    for (int i = 0; verdict == TT_ACCEPTED && i < command->own->arguments.count; i++)
        verdict = check_argument(team, &command->own->arguments.items[i], &command->arguments[i]);
    if (verdict == TT_ACCEPTED)
        verdict = check_doers(team, command);
    if (verdict != TT_ACCEPTED)
        return verdict;
    return level->embedder ? level->embedder->obey(level->embedder, level, command)
                           : tt_command_scripts(level, command);
}
