#include "sim/control/books.h"
#include "sim/control/lifecycle.h"
#include "sim/control/tasks.h"

static void strike_off(tt_entity entity)
{
    tt_team *team = tt_entity_team(entity);
    const tt_unit_type *type = tt_entity_type(entity);
    team->living--;
    team->gone++;
    team->vital -= type->is_vital;
    team->economy.supply_used -= type->supply;
    if (tt_entity_is_finished(entity)) {
        team->economy.finished[tt_get(entity, TT_TYPE)]--;
        team->economy.supply_provided -= type->provides;
    }
}

static void set_whereabouts(tt_entity entity, tt_whereabouts whereabouts)
{
    if (tt_get(entity, TT_NAME))
        entity.level->named[tt_get(entity, TT_NAME) - 1].whereabouts = whereabouts;
}

void tt_remove(tt_entity entity, tt_event_kind event)
{
    tt_set(entity, TT_HEALTH, 0);
    strike_off(entity);
    tt_drop_queue(entity);
    set_whereabouts(entity, event == TT_EVENT_DEATH ? TT_DIED : TT_LEFT);
    if (tt_entity_player(entity))
        tt_entity_player(entity)->avatar = (struct tt_avatar){0};
    tt_event end = tt_event_about(entity, event, 0);
    end.at = tt_entity_position(entity);
    tt_level_announce(entity.level, &end);
}

static void leave_drops(tt_entity entity, const tt_drop_rules *drops)
{
    tt_level *level = entity.level;
    tt_random luck = tt_level_luck_at(level, tt_entity_position(entity));
    bool is_pickup = level->game->types[drops->type].traits & TT_IS_PICKUP;
    tt_spawn drop = {level->tick + 1, is_pickup ? level->game->team_count : tt_get(entity, TT_TEAM),
                     drops->type, .at = tt_entity_position(entity)};
    for (int32_t count = tt_random_below(&luck, 100) < drops->chance ? drops->count : 0; count > 0; count--)
        tt_expect(level, &(tt_arrival){.spawn = drop});
}

static void grant_next_life(tt_entity entity, const tt_role *role)
{
    tt_level *level = entity.level;
    int32_t origin = tt_get(entity, TT_ORIGIN);
    tt_arrival again = {level->rules->spawns[origin - 1], origin, tt_max(tt_get(entity, TT_LIVES) - 1, 0)};
    again.spawn.tick = level->tick + role->respawn;
    if (role->seat)
        tt_entity_player(entity)->avatar =
            (struct tt_avatar){.lives = again.lives, .respawns_at = again.spawn.tick};
    set_whereabouts(entity, TT_AWAITED);
    tt_expect(level, &again);
}

void tt_kill(tt_entity entity)
{
    const tt_unit_type *type = tt_entity_type(entity);
    const tt_role *role = tt_entity_role(entity);
    tt_remove(entity, TT_EVENT_DEATH);
    if (type->score > 0) {
        TT_EACH_TEAM_IN (killer, entity.level,
                         tt_get(entity, TT_HARMED_BY) & ~tt_entity_team(entity)->rules->allies)
            tt_award(killer, type->score);
    }
    if (type->drops.count > 0)
        leave_drops(entity, &type->drops);
    if (role && role->respawn > 0 && tt_get(entity, TT_LIVES) != 1)
        grant_next_life(entity, role);
}
