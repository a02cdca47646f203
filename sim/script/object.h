/* The chain as scripts hold it. An object is a key, so it stays safe to use when its entity is gone, and
 * there is one for each thing, so `==` and table keys work. */
#ifndef TT_SCRIPT_OBJECT_H
#define TT_SCRIPT_OBJECT_H

#include "sim/script/state.h"

typedef struct {
    tt_class class;
    int32_t slot; /* where an entity was last found, or TT_NO_SLOT once it is gone. For a zone, how many it
                     stands for. */
    uint64_t key; /* an id or an index */
} tt_object;

static inline uint64_t tt_object_order(const tt_object *object)
{
    return (uint64_t)object->class << 56 | object->key;
}

/* A method or a property. A setter finds its value at index 3. */
typedef struct {
    const char *name;
    lua_CFunction call;
    void (*get)(lua_State *lua, const tt_object *self);
    void (*set)(lua_State *lua, const tt_object *self);
    bool outlasts; /* its entity, whose other properties then read nil */
} tt_member;

typedef struct {
    const char *name, *with_article;
    const tt_member *members;
    int member_count;
} tt_class_rules;

extern const tt_class_rules tt_entity_class, tt_team_class, tt_level_class, tt_seat_class, tt_zone_class,
    tt_timer_class;

const tt_class_rules *tt_class_rules_of(tt_class class);
void tt_install_classes(lua_State *lua);

tt_object *tt_push_object(lua_State *lua, tt_class class, uint64_t key);

/* NULL for a value of any other kind. */
tt_object *tt_to_object(lua_State *lua, int index, tt_class class);

/* For a method: its object, which is at index 1. The call is charged. */
tt_object *tt_check_self(lua_State *lua, tt_class class);

void tt_get_level(lua_State *lua, const tt_object *self);

/* Nil for one that does not exist. */
void tt_push_entity(lua_State *lua, tt_entity entity);

/* It does not exist from the tick after its end. */
tt_entity tt_entity_of(lua_State *lua, tt_object *object);

static inline void tt_push_team(lua_State *lua, const tt_team *team)
{
    tt_push_object(lua, TT_TEAM_OBJECT, team->index);
}

/* A list. */
void tt_push_teams(lua_State *lua, tt_team_set teams);

static inline void tt_push_seat(lua_State *lua, const tt_team *team, int32_t seat)
{
    tt_push_object(lua, TT_SEAT_OBJECT, (uint64_t)team->index * TT_MAX_SEATS + seat);
}

/* A zone's key is the place of the first of its name, among the level's own and then the terrain's. */
void tt_push_zone(lua_State *lua, tt_zones zones);
tt_zones tt_zones_of(const tt_level *level, const tt_object *zone);

/* Whether a point is in any of them. Adds the work that it took. */
bool tt_zones_contain(tt_zones zones, tt_vec point, int64_t *work);

/* Ranks entities by their teams' lots in this tick, and within a team by age and type. */
uint64_t tt_turn_of(tt_entity entity);

/* queries.c: lists of living entities. `type` is the index of a type's name or of nil. */
void tt_push_entities_of(lua_State *lua, tt_team_set teams, int type);
void tt_push_entities_within(lua_State *lua, tt_vec centre, int32_t radius, int type);
void tt_push_entities_in(lua_State *lua, tt_zones zones, int type);

/* orders.c: `give_order` of a team or an entity, with the verb at index 2 and options at 3. */
int tt_give_order(lua_State *lua, tt_team *team);

#endif
