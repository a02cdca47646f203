/* Takes off the field those whose time is up, those that it has scrolled past, and teams that are out. */
#include "sim/control/controllers.h"
#include "sim/control/lifecycle.h"

static void drop_if_passed(tt_entity entity)
{
    const tt_level *level = entity.level;
    int32_t lead = tt_scroll_lead(&level->rules->scroll, level->tick, tt_entity_position(entity));
    if (!tt_entity_is_alive(entity) ||
        lead >= -TT_TILE - tt_extent(tt_type_half_size(tt_entity_type(entity))))
        return;
    if (tt_entity_player(entity))
        tt_kill(entity);
    else
        tt_remove(entity, TT_EVENT_LEAVE);
}

static void disband(const tt_team *team)
{
    TT_EACH_ENTITY (entity, team)
        if (tt_entity_is_alive(entity))
            tt_remove(entity, TT_EVENT_DEATH);
}

void tt_control_departures(tt_level *level)
{
    TT_EACH_HAVING (entity, level, TT_LEAVES_AT)
        if (tt_get(entity, TT_LEAVES_AT) <= level->tick)
            tt_remove(entity, TT_EVENT_LEAVE);
    for (int32_t slot = 0; level->rules->scroll.speed > 0 && slot < level->entities.count; slot++)
        drop_if_passed((tt_entity){level, slot});
    TT_EACH_TEAM (team, level)
        if (!tt_team_is_neutral(team) && !tt_team_is_alive(team))
            disband(team);
}
