#include "sim/script/object.h"

#include "sim/control/books.h"
#include "sim/script/values.h"

#define MEMBERS lua_upvalueindex(1)

enum { MEMBER_FUEL = 4, METHOD_FUEL = 8, OBJECT_FUEL = 8 };

const tt_class_rules *tt_class_rules_of(tt_class class)
{
    static const tt_class_rules *const classes[TT_CLASSES] = {
        &tt_entity_class, &tt_team_class, &tt_level_class, &tt_seat_class, &tt_zone_class, &tt_timer_class};
    return classes[class];
}

_Static_assert((int)TT_ENTITY == TT_OF_ENTITIES && (int)TT_TEAM_OBJECT == TT_OF_TEAMS &&
                   (int)TT_LEVEL == TT_OF_THE_LEVEL,
               "a holder of fields is a class");

tt_names tt_script_members(tt_holder holder)
{
    const tt_class_rules *rules = tt_class_rules_of((tt_class)holder);
    return TT_NAMES(rules->members, rules->member_count);
}

static tt_variables fields_of(const tt_game *game, tt_class class)
{
    return class <= TT_LEVEL ? game->fields[class] : (tt_variables){0};
}

/* The price is the same whether or not the collector has taken the last such object. */
tt_object *tt_push_object(lua_State *lua, tt_class class, uint64_t key)
{
    tt_object wanted = {class, .key = key};
    tt_charge(lua, OBJECT_FUEL);
    tt_push_shelf(lua, TT_OBJECTS);
    if (lua_rawgeti(lua, -1, (lua_Integer)tt_object_order(&wanted)) == LUA_TNIL) {
        *(tt_object *)lua_newuserdatauv(lua, sizeof wanted, 0) = wanted;
        tt_push_shelf(lua, TT_CLASS_TABLES);
        lua_rawgeti(lua, -1, class);
        lua_setmetatable(lua, -3);
        lua_pop(lua, 1);
        lua_copy(lua, -1, -2);
        lua_rawseti(lua, -3, (lua_Integer)tt_object_order(&wanted));
    }
    lua_remove(lua, -2);
    return lua_touserdata(lua, -1);
}

tt_object *tt_to_object(lua_State *lua, int index, tt_class class)
{
    tt_object *object = lua_type(lua, index) == LUA_TUSERDATA ? lua_touserdata(lua, index) : NULL;
    return object && object->class == class ? object : NULL;
}

tt_object *tt_check_self(lua_State *lua, tt_class class)
{
    tt_object *self = tt_to_object(lua, 1, class);
    if (!self)
        tt_raise(lua, "call a method with a colon, as in %s:method()", tt_class_rules_of(class)->name);
    tt_charge(lua, METHOD_FUEL);
    return self;
}

void tt_push_entity(lua_State *lua, tt_entity entity)
{
    if (tt_entity_exists(entity))
        tt_push_object(lua, TT_ENTITY, tt_entity_id(entity))->slot = entity.slot;
    else
        lua_pushnil(lua);
}

tt_entity tt_entity_of(lua_State *lua, tt_object *object)
{
    tt_entity entity = {tt_level_of(lua), object->slot};
    if (tt_entity_exists(entity) &&
        (entity.slot >= entity.level->entities.count || tt_entity_id(entity) != object->key))
        entity.slot = object->slot = tt_level_locate(entity.level, object->key).slot;
    return entity;
}

void tt_push_teams(lua_State *lua, tt_team_set teams)
{
    lua_Integer count = 0;
    lua_createtable(lua, __builtin_popcount(teams), 0);
    TT_EACH_TEAM_IN (team, tt_level_of(lua), teams) {
        if (team->fate == TT_ABSENT)
            continue;
        tt_push_team(lua, team);
        lua_rawseti(lua, -2, ++count);
    }
}

static bool is_gone(lua_State *lua, tt_object *self)
{
    return self->class == TT_ENTITY && !tt_entity_exists(tt_entity_of(lua, self));
}

static int32_t *cell_of(tt_level *level, const tt_object *self, int field)
{
    if (self->class == TT_ENTITY)
        return &level->entities.columns[TT_ENTITY_FIELD_COUNT + field][self->slot];
    return &(self->class == TT_LEVEL ? level->own : level->teams.items[self->key].own)[field];
}

/* A team's resources are numbered after its fields. */
static void get_field(lua_State *lua, const tt_object *self, int field)
{
    tt_level *level = tt_level_of(lua);
    tt_variables fields = fields_of(level->game, self->class);
    if (field < fields.count)
        tt_push_value(lua, &fields.items[field], *cell_of(level, self, field));
    else
        lua_pushinteger(lua, level->teams.items[self->key].economy.stock.of[field - fields.count]);
}

static void set_field(lua_State *lua, const tt_object *self, int field)
{
    tt_level *level = tt_level_of(lua);
    tt_variables fields = fields_of(level->game, self->class);
    if (field >= fields.count)
        tt_set_stock(&level->teams.items[self->key], field - fields.count,
                     tt_check_whole(lua, 3, lua_tostring(lua, 2), 0));
    else if (self->class == TT_ENTITY)
        tt_set((tt_entity){level, self->slot}, TT_ENTITY_FIELD_COUNT + field,
               tt_check_value(lua, 3, &fields.items[field]));
    else
        *cell_of(level, self, field) = tt_check_value(lua, 3, &fields.items[field]);
}

static _Noreturn void refuse_member(lua_State *lua, const tt_object *self)
{
    const tt_game *game = tt_level_of(lua)->game;
    const tt_class_rules *rules = tt_class_rules_of(self->class);
    tt_variables fields = fields_of(game, self->class);
    const char *name = tt_push_plain_text(lua, 2);
    const char *likely = tt_names_suggest(TT_NAMES(fields.items, fields.count), name);
    if (!likely && self->class == TT_TEAM_OBJECT)
        likely = tt_names_suggest(tt_game_resource_names(game), name);
    likely = likely ? likely : tt_names_suggest(TT_NAMES(rules->members, rules->member_count), name);
    if (likely)
        tt_raise(lua, "%s has no \"%s\"; did you mean \"%s\"?", rules->with_article, name, likely);
    tt_raise(lua, "%s has no \"%s\"%s", rules->with_article, name,
             self->class <= TT_LEVEL ? "; a field of your own goes under \"fields\" in the game file" : "");
}

/* Pushes a method, a tt_member or the number of a field, and returns which. */
static int look_up(lua_State *lua, const tt_object *self)
{
    tt_charge(lua, MEMBER_FUEL);
    lua_pushvalue(lua, 2);
    int type = lua_rawget(lua, MEMBERS);
    if (type == LUA_TNIL)
        refuse_member(lua, self);
    return type;
}

static int get(lua_State *lua)
{
    tt_object *self = lua_touserdata(lua, 1);
    if (look_up(lua, self) == LUA_TFUNCTION)
        return 1;
    const tt_member *member = lua_touserdata(lua, -1);
    if (is_gone(lua, self) && !(member && member->outlasts))
        return 0;
    if (member)
        member->get(lua, self);
    else
        get_field(lua, self, (int)lua_tointeger(lua, -1));
    return 1;
}

static int set(lua_State *lua)
{
    tt_object *self = lua_touserdata(lua, 1);
    bool is_method = look_up(lua, self) == LUA_TFUNCTION;
    const tt_member *member = lua_touserdata(lua, -1);
    if (is_method || (member && !member->set))
        tt_raise(lua, "\"%s\" of %s cannot be set", lua_tostring(lua, 2),
                 tt_class_rules_of(self->class)->with_article);
    if (is_gone(lua, self))
        return 0;
    if (member)
        member->set(lua, self);
    else
        set_field(lua, self, (int)lua_tointeger(lua, -1));
    return 0;
}

static void number_names(lua_State *lua, tt_names names, int first)
{
    for (int i = 0; i < names.count; i++) {
        lua_pushinteger(lua, first + i);
        lua_setfield(lua, -2, tt_names_at(names, i));
    }
}

static void push_members(lua_State *lua, tt_class class)
{
    const tt_game *game = tt_level_of(lua)->game;
    const tt_class_rules *rules = tt_class_rules_of(class);
    tt_variables fields = fields_of(game, class);
    lua_createtable(lua, 0, rules->member_count + fields.count);
    number_names(lua, TT_NAMES(fields.items, fields.count), 0);
    if (class == TT_TEAM_OBJECT)
        number_names(lua, tt_game_resource_names(game), fields.count);
    for (const tt_member *member = rules->members; member < rules->members + rules->member_count; member++) {
        if (member->call)
            lua_pushcfunction(lua, member->call);
        else
            lua_pushlightuserdata(lua, (void *)member);
        lua_setfield(lua, -2, member->name);
    }
}

void tt_install_classes(lua_State *lua)
{
    static const luaL_Reg metamethods[] = {{"__index", get}, {"__newindex", set}, {NULL, NULL}};
    tt_push_shelf(lua, TT_CLASS_TABLES);
    for (tt_class class = 0; class < TT_CLASSES; class ++) {
        lua_newtable(lua);
        lua_pushstring(lua, tt_class_rules_of(class)->name);
        lua_setfield(lua, -2, "__name");
        push_members(lua, class);
        luaL_setfuncs(lua, metamethods, 1);
        lua_rawseti(lua, -2, class);
    }
    lua_pop(lua, 1);
}
