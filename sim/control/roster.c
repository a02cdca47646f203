/* Who exists: brings in the spawns that are due, and clears away what ended in the last tick. */
#include "sim/chain/entity.h"
#include "sim/control/controllers.h"

static bool claim_plot(tt_level *level, tt_plot plot)
{
    if (!tt_ground_has_room(tt_level_ground(level), plot))
        return false;
    tt_built_ground_mark(&level->built, plot, true);
    level->building_count++;
    return true;
}

/* At the team's entity limit the spawn is lost, and so is a building whose plot is taken. */
static void spawn(tt_level *level, const tt_spawn *plan)
{
    tt_team *team = &level->teams.items[plan->team];
    team->awaited--;
    const tt_unit_type *type = &level->game->types[plan->type];
    if (team->has_surrendered || team->living == level->game->entity_limit ||
        (type->body == TT_BUILDING && !claim_plot(level, tt_plot_at(plan->at, type->footprint))))
        return;
    int32_t birth = ++team->births[plan->type];
    team->living++;

    tt_entity unit = {level, tt_table_append(&level->entities)};
    tt_set(unit, TT_TEAM, plan->team);
    tt_set(unit, TT_TYPE, plan->type);
    tt_set(unit, TT_BIRTH, birth);
    tt_set(unit, TT_NAME, plan->name);
    tt_set(unit, TT_HEALTH, type->health);
    tt_set_vec(unit, TT_X, plan->at);
    tt_set(unit, TT_SEEN_BY, team->rules->allies);

    level->roster_digest += tt_digest(tt_digest(team->rules->digest, type->digest), birth);
    if (plan->name)
        level->named[plan->name - 1] = tt_entity_id(unit);
}

static void keep_living(tt_table *table, int32_t first, int32_t end)
{
    const int32_t *life = table->columns[TT_LIFE];
    for (int32_t slot = first; slot <= end; slot++) {
        if (slot == end || life[slot] <= 0) {
            tt_table_keep(table, first, slot - first);
            first = slot + 1;
        }
    }
}

static void sort_entities(tt_level *level)
{
    tt_table *entities = &level->entities;
    tt_ranking *newborns = &level->ranking;
    tt_ranking_clear(newborns);
    for (int32_t slot = level->sorted_count; slot < entities->count; slot++)
        tt_ranking_add(newborns, tt_entity_id((tt_entity){level, slot}), slot);
    tt_ranking_sort(newborns);

    tt_table_begin_rearranging(entities);
    int32_t elder = 0;
    for (int i = 0; i < newborns->ranks.count; i++) {
        tt_rank newborn = newborns->ranks.items[i];
        int32_t first = elder;
        while (elder < level->sorted_count && tt_entity_id((tt_entity){level, elder}) < newborn.key)
            elder++;
        keep_living(entities, first, elder);
        tt_table_keep(entities, newborn.item, 1);
    }
    keep_living(entities, elder, level->sorted_count);
    tt_table_finish_rearranging(entities);
    tt_table_follow(entities, entities);
    tt_table_follow(&level->projectiles, entities);

    level->sorted_count = 0;
    TT_EACH_TEAM (team, level) {
        team->slots = (tt_slot_run){level->sorted_count, team->living};
        level->sorted_count += team->living;
    }
}

static bool has_roster_changed(tt_level *level)
{
    TT_EACH_TEAM (team, level)
        if (team->living != team->slots.count)
            return true;
    return level->has_newborns;
}

static void drop_spent(tt_table *projectiles)
{
    tt_table_begin_rearranging(projectiles);
    keep_living(projectiles, 0, projectiles->count);
    if (projectiles->kept_count < projectiles->count)
        tt_table_finish_rearranging(projectiles);
}

void tt_control_roster(tt_level *level)
{
    const tt_level_rules *rules = level->rules;
    while (level->next_spawn < rules->spawn_count && rules->spawns[level->next_spawn].tick <= level->tick)
        spawn(level, &rules->spawns[level->next_spawn++]);
    level->has_newborns = level->entities.count > level->sorted_count;
    if (has_roster_changed(level))
        sort_entities(level);
    drop_spent(&level->projectiles);
}
