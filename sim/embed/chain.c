/* Walks the chain: teams, entities and events. */
#include "sim/embed/embed.h"

tt_team *tt_embed_team(truetick_match *match, const char *name)
{
    int index = tt_embed_choose(match, tt_game_team_names(match->level->game), "team", name);
    return index == TT_NOT_FOUND ? NULL : &match->level->teams.items[index];
}

const char *truetick_team(const truetick_match *match, int index)
{
    const tt_team_list *teams = &match->level->teams;
    return index >= 0 && index < teams->count ? teams->items[index].rules->name : NULL;
}

const char *truetick_opponent(truetick_match *match, const char *team, int index)
{
    const tt_team *own = tt_embed_team(match, team);
    TT_EACH_TEAM_IN (other, match->level, own && index >= 0 ? own->rules->opponents : 0)
        if (other->fate != TT_ABSENT && index-- == 0)
            return other->rules->name;
    return NULL;
}

/* A team has one run of slots, and may have newborns after all the runs. */
static int32_t next_slot_of(const tt_team *team, int32_t slot)
{
    if (slot < team->slots.first + team->slots.count && team->slots.count > 0)
        return tt_max(slot, team->slots.first);
    return tt_max(slot, tt_team_level(team)->sorted_count);
}

static truetick_entity first_living_after(tt_entity entity, const tt_team *team)
{
    for (;;) {
        entity.slot = team ? next_slot_of(team, entity.slot + 1) : entity.slot + 1;
        if (entity.slot >= entity.level->entities.count)
            return 0;
        if (tt_entity_is_alive(entity) && (!team || tt_entity_team(entity) == team))
            return tt_embed_handle(entity);
    }
}

truetick_entity truetick_next(truetick_match *match, const char *team, truetick_entity previous)
{
    const tt_team *owner = team ? tt_embed_team(match, team) : NULL;
    tt_entity last = tt_no_entity(match->level);
    if ((team && !owner) || (previous && !tt_embed_entity(match, previous, &last)))
        return 0;
    return first_living_after(last, owner);
}

truetick_entity truetick_find(truetick_match *match, const char *name)
{
    tt_level *level = match->level;
    tt_entity entity =
        tt_level_find(level, tt_level_true_id(level, tt_level_resolve(level, tt_or_empty(name))));
    if (!tt_entity_exists(entity))
        tt_error_set(&match->error, "no living entity has the name or id \"%.64s\"", tt_or_empty(name));
    return tt_embed_handle(entity);
}

bool truetick_is_alive(truetick_match *match, truetick_entity entity)
{
    return tt_entity_exists(tt_level_find(match->level, tt_embed_id(match->level, entity)));
}

bool truetick_sees(truetick_match *match, const char *team, truetick_entity entity)
{
    const tt_team *watcher = tt_embed_team(match, team);
    tt_entity watched;
    return watcher && tt_embed_entity(match, entity, &watched) && tt_entity_is_seen_by(watched, watcher);
}

bool truetick_event_at(const truetick_match *match, int index, truetick_event *event)
{
    tt_level *level = match->level;
    int32_t *const *columns = level->events.columns;
    if (index < 0 || index >= level->events.count)
        return false;
    *event = (truetick_event){
        .kind = tt_value_name(level->game, TT_KIND_EVENT, columns[TT_EVENT_KIND][index]),
        .team = tt_value_name(level->game, TT_KIND_TEAM, columns[TT_TEAM][index]),
        .weapon = tt_value_name(level->game, TT_KIND_WEAPON, columns[TT_EVENT_WEAPON][index]),
        .entity = tt_embed_handle(tt_linked_entity(level, columns[TT_EVENT_ENTITY][index])),
        .target = tt_embed_handle(tt_linked_entity(level, columns[TT_EVENT_TARGET][index])),
        .at = {columns[TT_X][index], columns[TT_Y][index]},
        .amount = columns[TT_EVENT_AMOUNT][index],
        .seen_by = columns[TT_SEEN_BY][index]};
    return true;
}
