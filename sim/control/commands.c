/* Checks the step's commands, and turns those that pass into orders. A refused command changes nothing. */
#include "sim/control/controllers.h"
#include "sim/control/formation.h"
#include "sim/control/trip.h"

static bool can_obey(tt_entity unit, tt_verb verb)
{
    const tt_unit_type *type = tt_entity_type(unit);
    if (verb == TT_DO_ATTACK)
        return type->weapon;
    return verb == TT_DO_STOP || type->speed > 0;
}

static void select_if_able(tt_entity unit, tt_verb verb)
{
    if (can_obey(unit, verb))
        TT_APPEND(unit.level->numbers, unit.slot);
}

/* Leaves the slots of the units that can obey in `level->numbers`. */
static tt_verdict select_units(tt_team *team, const tt_command *command)
{
    tt_level *level = tt_team_level(team);
    level->numbers.count = 0;
    if (command->all_units)
        TT_EACH_ENTITY (unit, team)
            select_if_able(unit, command->verb);
    for (int i = 0; i < command->unit_count; i++) {
        tt_entity unit = tt_level_find(level, command->units[i]);
        if (!tt_entity_exists(unit) || tt_entity_team(unit) != team)
            return TT_REFUSED_NO_SUCH_UNIT;
        select_if_able(unit, command->verb);
    }
    return level->numbers.count > 0 ? TT_ACCEPTED : TT_REFUSED_UNABLE;
}

static tt_verdict check_target(const tt_team *team, tt_entity target)
{
    if (!tt_entity_exists(target) || !tt_entity_is_seen_by(target, team))
        return TT_REFUSED_NO_SUCH_UNIT;
    return tt_team_is_ally(team, tt_entity_team(target)) ? TT_REFUSED_FRIENDLY_TARGET : TT_ACCEPTED;
}

static void give_order(tt_entity unit, const tt_command *command, const tt_formation *formation,
                       tt_entity target)
{
    /* A unit that is told to attack-move in the midst of a fight goes on with it. */
    if (command->verb != TT_DO_ATTACK_MOVE || tt_get(unit, TT_ORDER) == TT_ORDER_ATTACK)
        tt_set(unit, TT_TARGET, 0);
    tt_become_idle(unit);
    if (command->verb == TT_DO_STOP) {
        tt_set_vec(unit, TT_GOAL_X, tt_entity_position(unit));
    } else if (command->verb == TT_DO_ATTACK) {
        tt_set(unit, TT_ORDER, TT_ORDER_ATTACK);
        tt_set(unit, TT_TARGET, tt_entity_link(target));
    } else {
        tt_set(unit, TT_ORDER, command->verb == TT_DO_MOVE ? TT_ORDER_MOVE : TT_ORDER_ATTACK_MOVE);
        tt_set_vec(unit, TT_GOAL_X, command->to);
        tt_set_vec(unit, TT_PLACE_X, tt_formation_place(formation, tt_entity_position(unit)));
        tt_set(unit, TT_CROWD_RADIUS, formation->radius);
        tt_set_out_for_goal(unit);
    }
}

static void give_orders(tt_level *level, const tt_command *command, tt_entity target)
{
    tt_formation formation = tt_formation_of(level, level->numbers.items, level->numbers.count);
    for (int i = 0; i < level->numbers.count; i++)
        give_order((tt_entity){level, level->numbers.items[i]}, command, &formation, target);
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
    tt_entity target = tt_level_find(level, command->target);
    tt_verdict verdict = verb->takes_target ? check_target(team, target) : TT_ACCEPTED;
    if (verdict == TT_ACCEPTED)
        verdict = select_units(team, command);
    if (verdict == TT_ACCEPTED)
        give_orders(level, command, target);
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
        command->verdict = apply(level, command);
    }
}
