/* Who exists: brings in the spawns that are due, and clears away what ended in the last tick. */
#include "sim/control/controllers.h"
#include "sim/control/lifecycle.h"

/* The first slot from `slot` on whose row has ended, or else `end`. */
static int32_t next_ended(const int32_t *life, int32_t slot, int32_t end)
{
#pragma GCC unroll 8
    for (; slot < end; slot++)
        if (life[slot] <= 0)
            break;
    return slot;
}

static void keep_living(tt_table *table, int32_t first, int32_t end)
{
    for (int32_t ended; first < end; first = ended + 1) {
        ended = next_ended(table->columns[TT_LIFE], first, end);
        tt_table_keep(table, first, ended - first);
    }
}

static void follow_own_links(const tt_level *level, tt_holder holder, int32_t *values)
{
    tt_variables fields = level->game->fields[holder];
    for (int i = 0; i < fields.count; i++)
        if (fields.items[i].type == TT_AN_ENTITY && values[i])
            values[i] = 1 + level->entities.moved_to[values[i] - 1];
}

static void list_type_runs(tt_level *level, int32_t first, int32_t end)
{
    for (int32_t next; first < end; first = next) {
        next = tt_end_of_type((tt_entity){level, first}, end);
        TT_APPEND(level->type_runs, (tt_slot_run){first, next - first});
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
        keep_living(entities, newborn.item, newborn.item + 1);
    }
    keep_living(entities, elder, level->sorted_count);
    tt_table_finish_rearranging(entities);
    tt_table_follow(entities, entities);
    tt_table_follow(&level->projectiles, entities);
    tt_table_follow(&level->events, entities);
    follow_own_links(level, TT_OF_THE_LEVEL, level->own);

    level->sorted_count = level->type_runs.count = 0;
    TT_EACH_TEAM (team, level) {
        follow_own_links(level, TT_OF_TEAMS, team->own);
        team->slots = (tt_slot_run){level->sorted_count, team->living};
        level->sorted_count += team->living;
        list_type_runs(level, team->slots.first, level->sorted_count);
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
    tt_admit_arrivals(level);
    level->has_newborns = level->entities.count > level->sorted_count;
    if (has_roster_changed(level))
        sort_entities(level);
    drop_spent(&level->projectiles);
}
