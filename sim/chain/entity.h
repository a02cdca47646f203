/* An entity is a small handle on a row of columns. It is good until the next tick begins; to remember an
 * entity for longer, keep its id. */
#ifndef TT_CHAIN_ENTITY_H
#define TT_CHAIN_ENTITY_H

#include "sim/chain/team.h"

typedef struct {
    tt_level *level;
    int32_t slot;
} tt_entity;

#define TT_EACH_ENTITY(entity, team)                                                                         \
    for (tt_entity entity = {tt_team_level(team), (team)->slots.first},                                      \
                   entity##_end = {NULL, entity.slot + (team)->slots.count};                                 \
         entity.slot < entity##_end.slot; entity.slot++)

/* Those that fell in this tick too. A level with none pays nothing. */
#define TT_EACH_BUILDING(building, of_level)                                                                 \
    for (tt_entity building = {(of_level), 0};                                                               \
         building.level->building_count > 0 && building.slot < building.level->entities.count;               \
         building.slot++)                                                                                    \
        if (tt_entity_type(building)->body == TT_BUILDING)

static inline bool tt_entity_exists(tt_entity entity)
{
    return entity.slot != TT_NO_SLOT;
}

static inline int32_t tt_get(tt_entity entity, int field)
{
    return entity.level->entities.columns[field][entity.slot];
}

static inline void tt_set(tt_entity entity, int field, int32_t value)
{
    entity.level->entities.columns[field][entity.slot] = value;
}

static inline tt_vec tt_get_vec(tt_entity entity, int x_field)
{
    return tt_table_vec(&entity.level->entities, x_field, entity.slot);
}

static inline void tt_set_vec(tt_entity entity, int x_field, tt_vec value)
{
    tt_table_set_vec(&entity.level->entities, x_field, entity.slot, value);
}

/* An entity as a field of kind TT_KIND_ENTITY holds it, and back. */
static inline int32_t tt_entity_link(tt_entity entity)
{
    return entity.slot + 1;
}

static inline tt_entity tt_linked_entity(tt_level *level, int32_t link)
{
    return (tt_entity){level, link - 1};
}

static inline tt_team *tt_entity_team(tt_entity entity)
{
    return &entity.level->teams.items[tt_get(entity, TT_TEAM)];
}

static inline const tt_unit_type *tt_entity_type(tt_entity entity)
{
    return &entity.level->game->types[tt_get(entity, TT_TYPE)];
}

static inline tt_id tt_entity_id(tt_entity entity)
{
    return tt_id_make(tt_get(entity, TT_TEAM), tt_get(entity, TT_TYPE), tt_get(entity, TT_BIRTH));
}

static inline tt_vec tt_entity_position(tt_entity entity)
{
    return tt_get_vec(entity, TT_X);
}

static inline tt_entity tt_entity_target(tt_entity entity)
{
    return tt_linked_entity(entity.level, tt_get(entity, TT_TARGET));
}

static inline tt_plot tt_building_plot(tt_entity building)
{
    return tt_plot_at(tt_entity_position(building), tt_entity_type(building)->footprint);
}

static inline bool tt_entity_is_alive(tt_entity entity)
{
    return tt_get(entity, TT_HEALTH) > 0;
}

static inline bool tt_entity_is_teammate(tt_entity entity, tt_entity other)
{
    return tt_get(entity, TT_TEAM) == tt_get(other, TT_TEAM);
}

static inline bool tt_entity_is_seen_by(tt_entity entity, const tt_team *team)
{
    return tt_team_is_in(team, tt_get(entity, TT_SEEN_BY));
}

static inline bool tt_entity_is_within(tt_entity entity, tt_vec centre, int32_t distance)
{
    return tt_is_within(tt_entity_position(entity), centre, distance);
}

static inline bool tt_entity_has_in_range(tt_entity armed, tt_entity other)
{
    return tt_entity_is_within(other, tt_entity_position(armed), tt_entity_type(armed)->weapon->range);
}

/* The living entity with this id. It does not exist when there is none. */
tt_entity tt_level_find(tt_level *level, tt_id id);

/* What a command needs for a spawn name or a written id, or TT_NO_ID. A name is looked up only by
 * tt_level_true_id(), as the command applies, so it works in the very tick of its spawn. */
tt_id tt_level_resolve(const tt_level *level, const char *name_or_id);
tt_id tt_level_true_id(const tt_level *level, tt_id id);

/* A column of one property of each entity's type. It lasts until the level's scratch space is next used. */
const int32_t *tt_level_column_of(tt_level *level, int32_t (*property)(const tt_unit_type *));

#endif
