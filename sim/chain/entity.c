#include "sim/chain/entity.h"

tt_entity tt_level_locate(tt_level *level, tt_id id)
{
    for (int32_t low = 0, end = level->sorted_count; low < end;) {
        tt_entity middle = {level, low + (end - low) / 2};
        tt_id found = tt_entity_id(middle);
        if (found == id)
            return middle;
        if (found < id)
            low = middle.slot + 1;
        else
            end = middle.slot;
    }
    for (tt_entity newborn = {level, level->entities.count}; id && newborn.slot-- > level->sorted_count;)
        if (tt_entity_id(newborn) == id)
            return newborn;
    return tt_no_entity(level);
}

tt_entity tt_level_find(tt_level *level, tt_id id)
{
    tt_entity entity = tt_level_locate(level, id);
    return tt_entity_exists(entity) && tt_entity_is_alive(entity) ? entity : tt_no_entity(level);
}

tt_id tt_level_resolve(const tt_level *level, const char *name_or_id)
{
    tt_id id = tt_id_parse(level->game, name_or_id);
    if (id != TT_NO_ID)
        return id;
    int name = tt_names_find_sorted(tt_kind_names(level->game, TT_KIND_SPAWN_NAME), name_or_id);
    return name == TT_NOT_FOUND ? TT_NO_ID : tt_id_of_name(name);
}

tt_id tt_level_true_id(const tt_level *level, tt_id id)
{
    return id >= tt_id_of_name(0) ? level->named[id - tt_id_of_name(0)].id : id;
}

int32_t tt_end_of_type(tt_entity first, int32_t end)
{
    const int32_t *types = first.level->entities.columns[TT_TYPE];
    for (int32_t last = first.slot; end - last > 1;) {
        int32_t middle = last + (end - last) / 2;
        if (types[middle] == types[first.slot])
            last = middle;
        else
            end = middle;
    }
    return end;
}

bool tt_skip_to_trait(tt_entity *entity, const tt_team *team, uint32_t trait)
{
    for (int32_t end = team->slots.first + team->slots.count; entity->slot < end;) {
        if (!(tt_entity_type(*entity)->traits & trait))
            entity->slot = tt_end_of_type(*entity, end);
        else if (!tt_entity_is_alive(*entity))
            entity->slot++;
        else
            return true;
    }
    return false;
}

bool tt_entity_goes_before(tt_entity entity, tt_entity other)
{
    return tt_entity_is_teammate(entity, other)
               ? tt_entity_id(entity) < tt_entity_id(other)
               : tt_team_lot(tt_entity_team(entity)) < tt_team_lot(tt_entity_team(other));
}

bool tt_entities_touch(tt_entity a, tt_entity b)
{
    tt_vec on_b = tt_entity_point_from(b, tt_entity_position(a));
    return tt_is_within(tt_entity_point_from(a, on_b), on_b,
                        tt_entity_girth(a) + tt_entity_girth(b) + TT_TOUCH_SLACK);
}

int32_t *tt_level_column_of(tt_level *level, int32_t (*property)(const tt_unit_type *))
{
    TT_RESERVE(level->numbers, level->entities.count + 1);
    for (int i = 0; i < level->type_runs.count; i++) {
        tt_slot_run run = level->type_runs.items[i];
        tt_fill(level->numbers.items + run.first, run.count,
                property(tt_entity_type((tt_entity){level, run.first})));
    }
    return level->numbers.items;
}
