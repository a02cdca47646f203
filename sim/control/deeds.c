#include "sim/control/deeds.h"

#include "sim/control/controllers.h"
#include "sim/control/lifecycle.h"
#include "sim/control/placement.h"
#include "sim/control/tasks.h"
#include "sim/control/vision.h"

/* Vision may have run already, and would leave it seen where it was. */
static void show_in_place(tt_entity entity)
{
    tt_set(entity, TT_SEEN_BY, tt_who_sees(tt_entity_team(entity), tt_entity_position(entity)));
}

tt_entity tt_summon(tt_team *team, int32_t type, tt_vec near)
{
    tt_level *level = tt_team_level(team);
    const tt_unit_type *rules = &level->game->types[type];
    if (team->fate != TT_PLAYING || !tt_find_room_near(level, rules, &near))
        return tt_no_entity(level);
    tt_entity unit = tt_bear(level, &(tt_spawn){level->tick, team->index, type, .at = near}, 0);
    if (!tt_entity_exists(unit))
        return unit;
    show_in_place(unit);
    if (rules->body == TT_BUILDING) {
        level->has_newborns = true;
        tt_control_eviction(level);
    }
    return unit;
}

void tt_hand_to_seat(tt_entity unit, int32_t seat)
{
    tt_set(unit, TT_SEAT, 1 + seat);
    tt_entity_player(unit)->avatar = (struct tt_avatar){.id = tt_entity_id(unit)};
}

/* The controllers that are yet to run in this tick must find nothing to do for it. */
static void stop(tt_entity entity)
{
    tt_obey(entity, &(tt_task){.order = TT_ORDER_IDLE}, false);
}

void tt_slay(tt_entity entity)
{
    stop(entity);
    tt_kill(entity);
}

void tt_dismiss(tt_entity entity)
{
    stop(entity);
    tt_remove(entity, TT_EVENT_LEAVE);
}

void tt_set_health(tt_entity entity, int32_t health)
{
    if (health > 0)
        tt_set(entity, TT_HEALTH, tt_min(health, tt_entity_type(entity)->health));
    else
        tt_slay(entity);
}

static void find_bearings(tt_entity unit)
{
    tt_lose_way(unit);
    show_in_place(unit);
}

bool tt_relocate(tt_entity unit, tt_vec near)
{
    if (!tt_find_room_near(unit.level, tt_entity_type(unit), &near))
        return false;
    tt_set_vec(unit, TT_X, near);
    tt_set(unit, TT_ROUTE, 0);
    find_bearings(unit);
    return true;
}

bool tt_shove(tt_entity unit, tt_vec step)
{
    bool is_free = tt_displace(unit, step);
    find_bearings(unit);
    return is_free;
}

void tt_set_endurance(tt_team *team, bool endures)
{
    team->vital += endures - team->endures;
    if (endures != team->endures)
        tt_team_note(team, tt_name_digest("endures"), endures);
    team->endures = endures;
}

void tt_decree(tt_level *level, tt_outcome outcome, tt_team_set winners)
{
    tt_result *decree = &level->mode.decree;
    decree->winners |= winners;
    decree->outcome = decree->outcome == TT_UNFINISHED || decree->outcome == outcome ? outcome : TT_DRAW;
}

void tt_defeat(tt_team *team)
{
    if (team->fate != TT_PLAYING || tt_team_is_neutral(team))
        return;
    team->fate = TT_DEFEATED;
    tt_team_level(team)->mode.defeated_by_decree |= tt_team_bit(team->index);
}
