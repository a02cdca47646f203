/* Lands the tick's damage on everyone at once, and counts the dead. */
#include "sim/control/controllers.h"
#include "sim/control/tasks.h"

static tt_event event_about(tt_entity entity, tt_event_kind kind)
{
    return (tt_event){.kind = kind,
                      .team = tt_get(entity, TT_TEAM),
                      .seen_by = tt_get(entity, TT_SEEN_BY),
                      .entity = tt_entity_link(entity)};
}

static void die(tt_entity entity)
{
    tt_set(entity, TT_HEALTH, 0);
    tt_entity_team(entity)->living--;
    tt_drop_queue(entity);
    tt_event death = event_about(entity, TT_EVENT_DEATH);
    death.at = tt_entity_position(entity);
    tt_level_announce(entity.level, &death);
}

static void suffer(tt_entity entity)
{
    tt_event hit = event_about(entity, TT_EVENT_HIT);
    hit.amount = tt_get(entity, TT_HARM);
    tt_level_announce(entity.level, &hit);
    tt_set(entity, TT_HARM, 0);
    tt_set(entity, TT_HEALTH, tt_get(entity, TT_HEALTH) - hit.amount);
    if (!tt_entity_is_alive(entity))
        die(entity);
}

void tt_control_damage(tt_level *level)
{
    const int32_t *harm = level->entities.columns[TT_HARM];
    for (int32_t slot = 0, count = level->entities.count; slot < count; slot++)
        if (harm[slot])
            suffer((tt_entity){level, slot});

    /* The units of a team that gave up leave the field. */
    TT_EACH_TEAM (team, level)
        if (team->has_surrendered)
            TT_EACH_ENTITY (entity, team)
                if (tt_entity_is_alive(entity))
                    die(entity);
}
