/* Checks the step's commands, and turns those that pass into orders. A refused command changes nothing. */
#include "sim/control/controllers.h"
#include "sim/control/formation.h"
#include "sim/control/tasks.h"

static void select_if_able(tt_entity unit, const tt_command *command)
{
    const tt_unit_type *type = tt_entity_type(unit);
    bool is_able = type->speed > 0 || command->verb == TT_DO_STOP || command->verb == TT_DO_HOLD;
    if (command->verb == TT_DO_ATTACK)
        is_able = type->weapon;
    if (is_able && tt_entity_id(unit) != command->target)
        TT_APPEND(unit.level->numbers, unit.slot);
}

static bool have_room_to_queue(tt_level *level)
{
    for (int i = 0; i < level->numbers.count; i++)
        if (!tt_has_room_to_queue((tt_entity){level, level->numbers.items[i]}))
            return false;
    return true;
}

/* A unit that is listed twice counts once. */
static void drop_repeats(tt_level *level)
{
    int32_t *slots = level->numbers.items, *is_listed = level->entities.spare;
    int count = level->numbers.count;
    for (int i = 0; i < count; i++)
        is_listed[slots[i]] = false;
    level->numbers.count = 0;
    for (int i = 0; i < count; i++)
        if (!is_listed[slots[i]]++)
            slots[level->numbers.count++] = slots[i];
}

/* Leaves the slots of the units that can obey in `level->numbers`. */
static tt_verdict select_units(tt_team *team, const tt_command *command)
{
    tt_level *level = tt_team_level(team);
    level->numbers.count = 0;
    if (command->all_units)
        TT_EACH_ENTITY (unit, team)
            select_if_able(unit, command);
    for (int i = 0; i < command->unit_count; i++) {
        tt_entity unit = tt_level_find(level, command->units[i]);
        if (!tt_entity_exists(unit) || tt_entity_team(unit) != team)
            return TT_REFUSED_NO_SUCH_UNIT;
        select_if_able(unit, command);
    }
    drop_repeats(level);
    if (command->is_queued && !have_room_to_queue(level))
        return TT_REFUSED_QUEUE_IS_FULL;
    return level->numbers.count > 0 ? TT_ACCEPTED : TT_REFUSED_UNABLE;
}

static tt_verdict check_target(const tt_team *team, const tt_command *command)
{
    tt_entity target = tt_level_find(tt_team_level(team), command->target);
    if (!tt_entity_exists(target) || !tt_entity_is_seen_by(target, team))
        return TT_REFUSED_NO_SUCH_UNIT;
    bool is_friendly = command->verb == TT_DO_ATTACK && tt_team_is_ally(team, tt_entity_team(target));
    return is_friendly ? TT_REFUSED_FRIENDLY_TARGET : TT_ACCEPTED;
}

static void give_orders(tt_level *level, const tt_command *command)
{
    tt_formation formation = tt_formation_of(level, level->numbers.items, level->numbers.count);
    tt_task task = {tt_verb_rules_of(command->verb)->order, command->to, .crowd_radius = formation.radius,
                    .target = command->target};
    for (int i = 0; i < level->numbers.count; i++) {
        tt_entity unit = {level, level->numbers.items[i]};
        task.place = tt_formation_place(&formation, tt_entity_position(unit));
        if (command->is_queued)
            tt_queue(unit, &task);
        else
            tt_assign(unit, &task);
    }
}

static tt_verdict apply(tt_level *level, const tt_command *command)
{
    tt_team *team = &level->teams.items[command->team];
    const tt_verb_rules *verb = tt_verb_rules_of(command->verb);
    if (!tt_team_is_alive(team))
        return TT_REFUSED_TEAM_IS_OUT;
    if (command->verb == TT_DO_SURRENDER) {
        team->has_surrendered = true;
        return TT_ACCEPTED;
    }
    if (verb->takes_point && !tt_ground_contains(tt_level_ground(level), command->to))
        return TT_REFUSED_OUTSIDE_MAP;
    tt_verdict verdict = verb->takes_target ? check_target(team, command) : TT_ACCEPTED;
    if (verdict == TT_ACCEPTED)
        verdict = select_units(team, command);
    if (verdict == TT_ACCEPTED)
        give_orders(level, command);
    return verdict;
}

/* By team, then seat, then arrival. */
void tt_control_commands(tt_level *level)
{
    tt_ranking *turns = &level->ranking;
    tt_ranking_clear(turns);
    for (int i = 0; i < level->command_count; i++)
        tt_ranking_add(turns, (uint64_t)level->commands[i].team << 32 | (uint32_t)level->commands[i].seat, i);
    tt_ranking_sort(turns);
    for (int i = 0; i < turns->ranks.count; i++) {
        tt_command *command = &level->commands[turns->ranks.items[i].item];
        command->target = tt_level_true_id(level, command->target);
        for (int unit = 0; unit < command->unit_count; unit++)
            command->units[unit] = tt_level_true_id(level, command->units[unit]);
        command->verdict = apply(level, command);
    }
}
