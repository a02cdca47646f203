/* An entity, as scripts see it. To do anything to one that is dead does nothing. */
#include "sim/control/deeds.h"
#include "sim/control/strike.h"
#include "sim/script/values.h"

enum { MOVE_FUEL = 100, END_FUEL = 100, PLACE_FUEL = 300 };

static tt_entity entity_of(lua_State *lua, const tt_object *self)
{
    return (tt_entity){tt_level_of(lua), self->slot};
}

static bool lives(tt_entity entity)
{
    return tt_entity_exists(entity) && tt_entity_is_alive(entity);
}

static const tt_unit_type *type_of(lua_State *lua, const tt_object *self)
{
    return &tt_level_of(lua)->game->types[tt_id_type(self->key)];
}

static void get_id(lua_State *lua, const tt_object *self)
{
    tt_push_plain_text(lua, 1);
    tt_admit_string(lua);
}

static void get_name(lua_State *lua, const tt_object *self)
{
    lua_pushstring(lua, tt_value_name(tt_level_of(lua)->game, TT_KIND_SPAWN_NAME,
                                      tt_get(entity_of(lua, self), TT_NAME)));
}

static void get_type(lua_State *lua, const tt_object *self)
{
    lua_pushstring(lua, type_of(lua, self)->name);
}

static void get_team(lua_State *lua, const tt_object *self)
{
    tt_push_object(lua, TT_TEAM_OBJECT, tt_id_team(self->key));
}

static void get_seat(lua_State *lua, const tt_object *self)
{
    tt_entity entity = entity_of(lua, self);
    if (tt_entity_player(entity))
        tt_push_seat(lua, tt_entity_team(entity), tt_get(entity, TT_SEAT) - 1);
    else
        lua_pushnil(lua);
}

static void get_x(lua_State *lua, const tt_object *self)
{
    tt_push_length(lua, tt_get(entity_of(lua, self), TT_X));
}

static void get_y(lua_State *lua, const tt_object *self)
{
    tt_push_length(lua, tt_get(entity_of(lua, self), TT_Y));
}

static void get_health(lua_State *lua, const tt_object *self)
{
    tt_entity entity = entity_of(lua, self);
    lua_pushinteger(lua, lives(entity) ? tt_get(entity, TT_HEALTH) : 0);
}

static void set_health(lua_State *lua, const tt_object *self)
{
    int32_t health = tt_check_scaled(lua, 3, "health", 1);
    tt_charge(lua, health > 0 ? 0 : END_FUEL);
    if (lives(entity_of(lua, self)))
        tt_set_health(entity_of(lua, self), health);
}

static void get_max_health(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, type_of(lua, self)->health);
}

static void get_radius(lua_State *lua, const tt_object *self)
{
    tt_push_length(lua, type_of(lua, self)->radius);
}

static void get_is_alive(lua_State *lua, const tt_object *self)
{
    lua_pushboolean(lua, lives(entity_of(lua, self)));
}

static void get_is_finished(lua_State *lua, const tt_object *self)
{
    lua_pushboolean(lua, tt_entity_is_finished(entity_of(lua, self)));
}

static void get_order(lua_State *lua, const tt_object *self)
{
    lua_pushstring(
        lua, tt_value_name(tt_level_of(lua)->game, TT_KIND_ORDER, tt_get(entity_of(lua, self), TT_ORDER)));
}

static void get_target(lua_State *lua, const tt_object *self)
{
    tt_push_entity(lua, tt_entity_target(entity_of(lua, self)));
}

static tt_entity check_self(lua_State *lua)
{
    return tt_entity_of(lua, tt_check_self(lua, TT_ENTITY));
}

static int32_t check_amount(lua_State *lua)
{
    return tt_clamp(tt_check_scaled(lua, 2, "the amount", 1), 0, TT_MOST_HARM);
}

static int damage(lua_State *lua)
{
    tt_entity entity = check_self(lua);
    int32_t amount = check_amount(lua);
    const tt_team *attacker = lua_isnoneornil(lua, 3) ? NULL : tt_check_team(lua, 3, "the attacker");
    if (lives(entity))
        tt_harm(entity, attacker, amount);
    return 0;
}

static int heal(lua_State *lua)
{
    tt_entity entity = check_self(lua);
    int32_t amount = check_amount(lua);
    if (lives(entity))
        tt_mend(entity, amount);
    return 0;
}

static int end(lua_State *lua, void (*deed)(tt_entity entity))
{
    tt_entity entity = check_self(lua);
    tt_charge(lua, END_FUEL);
    if (lives(entity))
        deed(entity);
    return 0;
}

static int slay(lua_State *lua)
{
    return end(lua, tt_slay);
}

static int dismiss(lua_State *lua)
{
    return end(lua, tt_dismiss);
}

static int shield(lua_State *lua)
{
    tt_entity entity = check_self(lua);
    int32_t ticks = tt_check_ticks(lua, 2, "the time");
    if (lives(entity))
        tt_set(entity, TT_SHIELDED_UNTIL, ticks > 0 ? tt_add_capped(entity.level->tick, ticks) : 0);
    return 0;
}

static int move(lua_State *lua, tt_entity entity, bool (*deed)(tt_entity unit, tt_vec vec), tt_vec vec)
{
    tt_script_of(lua)->has_grid = false;
    lua_pushboolean(lua, lives(entity) && tt_entity_type(entity)->body != TT_BUILDING && deed(entity, vec));
    return 1;
}

static int place(lua_State *lua)
{
    tt_entity entity = check_self(lua);
    tt_vec at = tt_check_point(lua, 2, "the place");
    tt_charge(lua, PLACE_FUEL);
    return move(lua, entity, tt_relocate, at);
}

static int push(lua_State *lua)
{
    tt_entity entity = check_self(lua);
    int32_t x = tt_check_length(lua, 2, "x");
    tt_vec step = {x, tt_check_length(lua, 3, "y")};
    int32_t stride = tt_clamp(type_of(lua, lua_touserdata(lua, 1))->radius, 1, TT_TILE / 2);
    tt_charge(lua, MOVE_FUEL + 8 * (tt_extent(step) / stride));
    return move(lua, entity, tt_shove, step);
}

static int give_order(lua_State *lua)
{
    const tt_object *self = tt_check_self(lua, TT_ENTITY);
    return tt_give_order(lua, &tt_level_of(lua)->teams.items[tt_id_team(self->key)]);
}

static int distance_to(lua_State *lua)
{
    tt_check_self(lua, TT_ENTITY);
    tt_vec from = tt_check_point(lua, 1, "the entity");
    tt_push_length(lua, tt_length(tt_subtract(tt_check_point(lua, 2, "the point"), from)));
    return 1;
}

static int is_seen_by(lua_State *lua)
{
    tt_entity entity = check_self(lua);
    const tt_team *team = tt_check_team(lua, 2, "the watcher");
    lua_pushboolean(lua, lives(entity) && tt_entity_is_seen_by(entity, team));
    return 1;
}

static const tt_member members[] = {
    {"id", .get = get_id, .outlasts = true},
    {"type", .get = get_type, .outlasts = true},
    {"team", .get = get_team, .outlasts = true},
    {"level", .get = tt_get_level, .outlasts = true},
    {"is_alive", .get = get_is_alive, .outlasts = true},
    {"health", .get = get_health, set_health, .outlasts = true},
    {"max_health", .get = get_max_health, .outlasts = true},
    {"radius", .get = get_radius, .outlasts = true},
    {"name", .get = get_name},
    {"seat", .get = get_seat},
    {"x", .get = get_x},
    {"y", .get = get_y},
    {"is_finished", .get = get_is_finished},
    {"order", .get = get_order},
    {"target", .get = get_target},
    {"damage", .call = damage},
    {"heal", .call = heal},
    {"kill", .call = slay},
    {"remove", .call = dismiss},
    {"shield", .call = shield},
    {"place", .call = place},
    {"push", .call = push},
    {"give_order", .call = give_order},
    {"distance_to", .call = distance_to},
    {"is_seen_by", .call = is_seen_by},
};

const tt_class_rules tt_entity_class = {"entity", "an entity", members, TT_COUNT_OF(members)};
