/* The commands that name units: orders, and what is asked of producers. */
#include "sim/control/aim.h"
#include "sim/control/books.h"
#include "sim/control/commands.h"
#include "sim/control/errand.h"
#include "sim/control/formation.h"
#include "sim/control/production.h"
#include "sim/control/tasks.h"

static bool is_able(tt_entity unit, const tt_command *command, tt_entity target)
{
    const tt_unit_type *type = tt_entity_type(unit);
    const tt_team *team = tt_entity_team(unit);
    switch (command->verb) {
    case TT_DO_STOP:
    case TT_DO_HOLD: return true;
    case TT_DO_ATTACK: return type->weapon && !type->weapon->heals && tt_can_affect(type->weapon, target);
    case TT_DO_HEAL:
        return (type->traits & TT_HEALS) && tt_team_is_ally(team, tt_entity_team(target)) &&
               tt_can_affect(type->weapon, target);
    case TT_DO_GATHER: return tt_can_gather_from(team, type, target);
    case TT_DO_RETURN: return tt_get(unit, TT_LOAD) > 0;
    case TT_DO_BUILD: return tt_is_among(type->builds, command->type);
    case TT_DO_ASSIST:
        return tt_is_among(type->builds, tt_get(target, TT_TYPE)) &&
               tt_team_is_ally(team, tt_entity_team(target)) && !tt_entity_is_finished(target);
    case TT_DO_TRAIN: return tt_is_among(type->trains, command->type) && tt_entity_is_finished(unit);
    case TT_DO_CANCEL:
        return tt_entity_is_finished(unit) ? tt_get(unit, TT_QUEUED) > 0 : !tt_get(unit, TT_LEAVES_AT);
    case TT_DO_RALLY: return type->traits & TT_TRAINS;
    case TT_DO_OWN:
        return tt_is_among(command->own->units, tt_get(unit, TT_TYPE)) && tt_entity_is_finished(unit);
    default: return type->speed > 0;
    }
}

/* Outside play, the dead of the last tick still have their slots. */
static void select_if_able(tt_entity unit, const tt_command *command, tt_entity target)
{
    bool is_anothers =
        command->seat != TT_NO_SEAT && tt_get(unit, TT_SEAT) && tt_get(unit, TT_SEAT) != 1 + command->seat;
    if (tt_entity_is_alive(unit) && !is_anothers && unit.slot != target.slot &&
        is_able(unit, command, target))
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

static void select_all(const tt_team *team, const tt_command *command, tt_entity target)
{
    tt_level *level = tt_team_level(team);
    TT_EACH_ENTITY (unit, team)
        select_if_able(unit, command, target);
    for (tt_entity newborn = {level, level->sorted_count}; newborn.slot < level->entities.count;
         newborn.slot++)
        if (tt_entity_team(newborn) == team)
            select_if_able(newborn, command, target);
}

tt_verdict tt_select_units(tt_team *team, const tt_command *command, tt_entity target)
{
    tt_level *level = tt_team_level(team);
    level->numbers.count = 0;
    if (command->all_units)
        select_all(team, command, target);
    for (int i = 0; i < command->unit_count; i++) {
        tt_entity unit = tt_level_find(level, command->units[i]);
        if (!tt_entity_exists(unit) || tt_entity_team(unit) != team)
            return TT_REFUSED_NO_SUCH_UNIT;
        select_if_able(unit, command, target);
    }
    drop_repeats(level);
    bool is_order = tt_rules_of(command).order != TT_ORDER_IDLE || command->verb == TT_DO_STOP;
    if (command->is_queued && is_order && !have_room_to_queue(level))
        return TT_REFUSED_QUEUE_IS_FULL;
    return level->numbers.count > 0 ? TT_ACCEPTED : TT_REFUSED_UNABLE;
}

static tt_verdict check_target(const tt_team *team, const tt_command *command, tt_entity target)
{
    if (!tt_entity_exists(target) || !tt_entity_is_seen_by(target, team))
        return TT_REFUSED_NO_SUCH_UNIT;
    bool is_friendly = command->verb == TT_DO_ATTACK && tt_team_is_ally(team, tt_entity_team(target));
    return is_friendly ? TT_REFUSED_FRIENDLY_TARGET : TT_ACCEPTED;
}

static void give_orders(tt_level *level, const tt_command *command, tt_vec goal)
{
    tt_formation formation = tt_formation_of(level, level->numbers.items, level->numbers.count);
    tt_task task = {tt_verb_rules_of(command->verb)->order, goal, .crowd_radius = formation.radius,
                    .target = command->target,
                    .blueprint = command->verb == TT_DO_BUILD ? 1 + command->type : 0};
    for (int i = 0; i < level->numbers.count; i++) {
        tt_entity unit = {level, level->numbers.items[i]};
        task.place = tt_formation_place(&formation, tt_entity_position(unit));
        tt_obey(unit, &task, command->is_queued);
    }
}

/* The plot is checked against the team's chart, so that a refusal tells nothing of what is hidden. */
static tt_verdict order_building(const tt_team *team, const tt_command *command)
{
    tt_level *level = tt_team_level(team);
    const tt_unit_type *type = &level->game->types[command->type];
    tt_plot plot = tt_plot_at(command->to, type->footprint);
    tt_verdict verdict = tt_check_order(team, type);
    if (verdict == TT_ACCEPTED && !tt_ground_has_room(tt_planner_ground(&team->planner), plot))
        return TT_REFUSED_NO_ROOM;
    if (verdict == TT_ACCEPTED)
        give_orders(level, command, tt_plot_centre(plot));
    return verdict;
}

static tt_verdict carry_out(tt_team *team, const tt_command *command)
{
    tt_level *level = tt_team_level(team);
    const int32_t *slots = level->numbers.items;
    int count = level->numbers.count;
    switch (command->verb) {
    case TT_DO_BUILD: return order_building(team, command);
    case TT_DO_TRAIN: return tt_order_job(team, slots, count, command->type);
    case TT_DO_CANCEL:
        for (int i = 0; i < count; i++)
            tt_cancel((tt_entity){level, slots[i]});
        break;
    case TT_DO_RALLY: /* (0, 0) stands for none */
        for (int i = 0; i < count; i++)
            tt_set_vec((tt_entity){level, slots[i]}, TT_RALLY_X,
                       (tt_vec){tt_max(command->to.x, 1), command->to.y});
        break;
    default: give_orders(level, command, command->to); break;
    }
    return TT_ACCEPTED;
}

static tt_verdict check_occasion(const tt_team *team, const tt_command *command)
{
    const tt_level *level = tt_team_level(team);
    tt_verdict verdict = command->seat == TT_NO_SEAT ? TT_ACCEPTED : tt_check_standing(team);
    if (verdict != TT_ACCEPTED)
        return verdict;
    if (tt_mode_stage(&level->mode) == TT_STAGE_PAUSE && level->game->pause_orders == TT_PAUSE_REFUSES_ORDERS)
        return TT_REFUSED_PAUSED;
    bool is_outside = tt_verb_rules_of(command->verb)->takes_point &&
                      !tt_ground_contains(tt_level_ground(level), command->to);
    return is_outside ? TT_REFUSED_OUTSIDE_MAP : TT_ACCEPTED;
}

tt_verdict tt_command_units(tt_team *team, const tt_command *command)
{
    tt_entity target = tt_level_find(tt_team_level(team), command->target);
    tt_verdict verdict = check_occasion(team, command);
    if (verdict == TT_ACCEPTED && tt_verb_rules_of(command->verb)->takes_target)
        verdict = check_target(team, command, target);
    if (verdict == TT_ACCEPTED)
        verdict = tt_select_units(team, command, target);
    return verdict == TT_ACCEPTED ? carry_out(team, command) : verdict;
}
