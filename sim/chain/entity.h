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

/* A team's living entities whose type has a trait. It skips whole types, and newborns. */
#define TT_EACH_WITH(entity, team, trait)                                                                    \
    for (tt_entity entity = {tt_team_level(team), (team)->slots.first};                                      \
         (entity.level->game->traits & (trait)) && tt_skip_to_trait(&entity, team, trait); entity.slot++)

/* The living entities in which a rare field is not 0. */
#define TT_EACH_HAVING(entity, of_level, field)                                                              \
    for (tt_entity entity = {(of_level), 0};                                                                 \
         tt_table_uses(&entity.level->entities, field) && entity.slot < entity.level->entities.count;        \
         entity.slot++)                                                                                      \
        if (tt_get(entity, field) && tt_entity_is_alive(entity))

/* The slot after the last of its type, in a team whose slots stop at `end`. */
int32_t tt_end_of_type(tt_entity first, int32_t end);

/* Moves the handle on to the next such entity, and returns whether there is one. */
bool tt_skip_to_trait(tt_entity *entity, const tt_team *team, uint32_t trait);

static inline tt_entity tt_no_entity(tt_level *level)
{
    return (tt_entity){level, TT_NO_SLOT};
}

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
    tt_table_set(&entity.level->entities, field, entity.slot, value);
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

/* Whom it follows, or where it works. */
static inline tt_entity tt_entity_leader(tt_entity entity)
{
    return tt_linked_entity(entity.level, tt_get(entity, TT_LEADER));
}

/* NULL for most. */
static inline const tt_role *tt_entity_role(tt_entity entity)
{
    int32_t origin = tt_get(entity, TT_ORIGIN);
    return origin ? entity.level->rules->spawns[origin - 1].role : NULL;
}

/* NULL unless it belongs to a seat. */
static inline tt_player *tt_entity_player(tt_entity entity)
{
    int32_t seat = tt_get(entity, TT_SEAT);
    return seat ? &tt_entity_team(entity)->players[seat - 1] : NULL;
}

static inline bool tt_entity_is_finished(tt_entity entity)
{
    return tt_get(entity, TT_WORK_LEFT) == 0;
}

static inline bool tt_entity_is_hurt(tt_entity entity)
{
    return tt_get(entity, TT_HEALTH) < tt_entity_type(entity)->health;
}

static inline tt_box tt_entity_box(tt_entity entity)
{
    return tt_box_round(tt_entity_position(entity), tt_type_half_size(tt_entity_type(entity)));
}

/* What distances to it are measured to: its centre, or a building's nearest wall. */
static inline tt_vec tt_entity_point_from(tt_entity entity, tt_vec from)
{
    return tt_entity_type(entity)->body == TT_BUILDING ? tt_box_nearest(tt_entity_box(entity), from)
                                                       : tt_entity_position(entity);
}

/* How far its body reaches beyond that point. */
static inline int32_t tt_entity_girth(tt_entity entity)
{
    return tt_entity_type(entity)->body == TT_BUILDING ? 0 : tt_entity_type(entity)->radius;
}

/* Pushing leaves bodies that press on each other a little apart. */
enum { TT_TOUCH_SLACK = TT_TILE / 16 };

bool tt_entities_touch(tt_entity a, tt_entity b);

/* Whatever touches it has a part within this of its centre, across and down. */
static inline int32_t tt_entity_touch_reach(tt_entity entity)
{
    return tt_extent(tt_type_half_size(tt_entity_type(entity))) + TT_TOUCH_SLACK;
}

/* An event that is seen by those who see the entity. */
static inline tt_event tt_event_about(tt_entity entity, tt_event_kind kind, int32_t amount)
{
    return (tt_event){.kind = kind,
                      .team = tt_get(entity, TT_TEAM),
                      .seen_by = tt_get(entity, TT_SEEN_BY),
                      .entity = tt_entity_link(entity),
                      .amount = amount};
}

static inline void tt_entity_announce(tt_entity entity, tt_event_kind kind, int32_t amount)
{
    tt_event event = tt_event_about(entity, kind, amount);
    tt_level_announce(entity.level, &event);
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

/* The last tie-break, for two on the very same point. */
bool tt_entity_goes_before(tt_entity entity, tt_entity other);

static inline bool tt_entity_is_seen_by(tt_entity entity, const tt_team *team)
{
    return tt_team_is_in(team, tt_get(entity, TT_SEEN_BY));
}

static inline bool tt_entity_is_within(tt_entity entity, tt_vec centre, int32_t distance)
{
    return tt_is_within(tt_entity_position(entity), centre, distance);
}

/* The living entity with this id. It does not exist when there is none. */
tt_entity tt_level_find(tt_level *level, tt_id id);

/* The same, for one that has died in this tick too. */
tt_entity tt_level_locate(tt_level *level, tt_id id);

/* What a command needs for a spawn name or a written id, or TT_NO_ID. A name is looked up only by
 * tt_level_true_id(), as the command applies, so it works in the very tick of its spawn. */
tt_id tt_level_resolve(const tt_level *level, const char *name_or_id);
tt_id tt_level_true_id(const tt_level *level, tt_id id);

/* A column of one property of each entity's type. It lasts until the level's scratch space is next used. */
int32_t *tt_level_column_of(tt_level *level, int32_t (*property)(const tt_unit_type *));

#endif
