#include "sim/script/values.h"

#include "sim/control/guards.h"
#include "sim/load/problems.h"

#include <string.h>

enum { NAME_FUEL = 8, HINT_FUEL = 200 };

static const char *push_object_text(lua_State *lua, const tt_object *object)
{
    const tt_level *level = tt_level_of(lua);
    char id[TT_ID_TEXT_BYTES];
    switch (object->class) {
    case TT_ENTITY: tt_id_format(level->game, object->key, id); return lua_pushstring(lua, id);
    case TT_TEAM_OBJECT: return lua_pushstring(lua, level->game->teams[object->key].name);
    case TT_ZONE: return lua_pushstring(lua, tt_zones_of(level, object).items->name);
    default: return lua_pushstring(lua, tt_class_rules_of(object->class)->name);
    }
}

const char *tt_push_plain_text(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        if (!lua_rawequal(lua, index, index))
            return lua_pushliteral(lua, "nan"); /* its sign differs between processors */
        /* fall through */
    case LUA_TSTRING: lua_pushvalue(lua, index); return lua_tostring(lua, -1);
    case LUA_TBOOLEAN: return lua_pushstring(lua, lua_toboolean(lua, index) ? "true" : "false");
    case LUA_TUSERDATA: return push_object_text(lua, lua_touserdata(lua, index));
    case LUA_TNONE: return lua_pushliteral(lua, "nil");
    default: return lua_pushstring(lua, luaL_typename(lua, index));
    }
}

void tt_refuse_value(lua_State *lua, int index, const char *what, const char *expected)
{
    int type = lua_type(lua, index);
    const char *before = type == LUA_TSTRING ? "\"" : type == LUA_TTABLE || type == LUA_TFUNCTION ? "a " : "";
    tt_raise(lua, "%s must be %s, not %s%s%s", what, expected, before, tt_push_plain_text(lua, index),
             type == LUA_TSTRING ? "\"" : "");
}

void tt_push_fraction(lua_State *lua, int64_t numerator, int32_t denominator)
{
    lua_pushinteger(lua, numerator);
    lua_pushinteger(lua, denominator);
    lua_arith(lua, LUA_OPDIV);
}

void tt_push_point(lua_State *lua, tt_vec point)
{
    lua_createtable(lua, 0, 2);
    tt_push_length(lua, point.x);
    lua_setfield(lua, -2, "x");
    tt_push_length(lua, point.y);
    lua_setfield(lua, -2, "y");
}

void tt_push_value(lua_State *lua, const tt_variable *variable, int32_t value)
{
    if (variable->type == TT_A_NUMBER)
        tt_push_length(lua, value);
    else if (variable->type == TT_A_FLAG)
        lua_pushboolean(lua, value);
    else if (variable->type == TT_AN_ENTITY)
        tt_push_entity(lua, tt_linked_entity(tt_level_of(lua), value));
    else if (!tt_is_chosen_by_name(variable))
        lua_pushinteger(lua, value);
    else if (variable->type == TT_A_TEAM && value)
        tt_push_object(lua, TT_TEAM_OBJECT, value - 1);
    else
        lua_pushstring(lua, value ? tt_names_at(variable->choices, value - 1) : NULL);
}

int32_t tt_check_whole(lua_State *lua, int index, const char *what, int32_t least)
{
    int is_whole = false;
    lua_Integer whole = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
    if (!is_whole)
        tt_refuse_value(lua, index, what, "a whole number");
    if (whole < least || whole > INT32_MAX)
        tt_refuse_value(lua, index, what, lua_pushfstring(lua, "from %d to %d", least, INT32_MAX));
    return (int32_t)whole;
}

static void apply(lua_State *lua, int operation, lua_Integer operand)
{
    lua_pushinteger(lua, operand);
    lua_arith(lua, operation);
}

/* Rounding treats both signs alike, as the simulation's own does. */
int32_t tt_check_scaled(lua_State *lua, int index, const char *what, int32_t scale)
{
    index = lua_absindex(lua, index);
    if (lua_type(lua, index) != LUA_TNUMBER)
        tt_refuse_value(lua, index, what, "a number");
    lua_pushinteger(lua, 0);
    int32_t sign = lua_compare(lua, index, -1, LUA_OPLT) ? -1 : 1;
    lua_copy(lua, index, -1);
    apply(lua, LUA_OPDIV, sign); /* a float from here on, which cannot wrap round */
    apply(lua, LUA_OPMUL, 2 * (lua_Integer)scale);
    apply(lua, LUA_OPIDIV, 1);
    int fits = false;
    lua_Integer halves = lua_tointegerx(lua, -1, &fits);
    lua_pop(lua, 1);
    if (!fits || halves >= 2 * (lua_Integer)INT32_MAX)
        tt_refuse_value(lua, index, what, lua_pushfstring(lua, "a number within %d of 0", INT32_MAX / scale));
    return sign * (int32_t)((halves + 1) / 2);
}

int32_t tt_check_length(lua_State *lua, int index, const char *what)
{
    return tt_within_reach(tt_check_scaled(lua, index, what, TT_TILE));
}

int32_t tt_check_ticks(lua_State *lua, int index, const char *what)
{
    int32_t ticks = tt_check_scaled(lua, index, what, tt_level_of(lua)->game->tick_rate);
    if (ticks < 0)
        tt_refuse_value(lua, index, what, "0 seconds or more");
    return ticks;
}

static int32_t coordinate_of(lua_State *lua, int point, const char *name, int place, const char *what)
{
    if (lua_getfield(lua, point, name) == LUA_TNIL && lua_istable(lua, point)) {
        lua_pop(lua, 1);
        lua_geti(lua, point, place);
    }
    if (lua_isnil(lua, -1))
        tt_refuse_value(lua, point, what,
                        lua_istable(lua, point) ? "{x, y} with two numbers"
                                                : "something that is on the field");
    int32_t coordinate = tt_check_length(lua, -1, name);
    lua_pop(lua, 1);
    return coordinate;
}

tt_vec tt_check_point(lua_State *lua, int index, const char *what)
{
    if (!lua_istable(lua, index) && !tt_to_object(lua, index, TT_ENTITY) &&
        !tt_to_object(lua, index, TT_ZONE))
        tt_refuse_value(lua, index, what, "{x, y}, an entity or a zone");
    index = lua_absindex(lua, index);
    int32_t x = coordinate_of(lua, index, "x", 1, what);
    return (tt_vec){x, coordinate_of(lua, index, "y", 2, what)};
}

static _Noreturn void refuse_name(lua_State *lua, const char *kind, const char *name, tt_names names)
{
    tt_charge(lua, (int64_t)HINT_FUEL * names.count);
    tt_raise(lua, "there is no %s \"%s\"; %s", kind, name, tt_hint_for(names, name).text);
}

int tt_check_choice(lua_State *lua, int index, const char *kind, tt_names names)
{
    if (lua_type(lua, index) != LUA_TSTRING)
        tt_refuse_value(lua, index, lua_pushfstring(lua, "the %s", kind), "a name");
    int found = tt_names_find(names, lua_tostring(lua, index));
    if (found == TT_NOT_FOUND)
        refuse_name(lua, kind, lua_tostring(lua, index), names);
    tt_charge(lua, NAME_FUEL + found);
    return found;
}

tt_entity tt_check_entity(lua_State *lua, int index, const char *what)
{
    tt_object *object = tt_to_object(lua, index, TT_ENTITY);
    if (!object)
        tt_refuse_value(lua, index, what, "an entity");
    return tt_entity_of(lua, object);
}

tt_team *tt_check_team(lua_State *lua, int index, const char *what)
{
    tt_level *level = tt_level_of(lua);
    const tt_object *object = tt_to_object(lua, index, TT_TEAM_OBJECT);
    if (!object && lua_type(lua, index) != LUA_TSTRING)
        tt_refuse_value(lua, index, what, "a team or its name");
    return &level->teams.items[object ? (int)object->key
                                      : tt_check_choice(lua, index, "team", tt_game_team_names(level->game))];
}

tt_team_set tt_check_teams(lua_State *lua, int index, const char *what)
{
    if (!lua_istable(lua, index))
        return tt_team_bit(tt_check_team(lua, index, what)->index);
    tt_team_set teams = 0;
    for (lua_Integer i = tt_border_of(lua, index); i > 0; i--) {
        tt_charge(lua, NAME_FUEL);
        lua_rawgeti(lua, index, i);
        teams |= tt_team_bit(tt_check_team(lua, lua_gettop(lua), what)->index);
        lua_pop(lua, 1);
    }
    return teams;
}

int32_t tt_check_value(lua_State *lua, int index, const tt_variable *variable)
{
    const char *name = variable->name;
    if (lua_isnil(lua, index) && variable->type >= TT_AN_ENTITY)
        return 0;
    switch (variable->type) {
    case TT_A_NUMBER: return tt_check_scaled(lua, index, name, TT_TILE);
    case TT_A_FLAG: return lua_toboolean(lua, index);
    case TT_AN_ENTITY: return tt_entity_link(tt_check_entity(lua, index, name));
    case TT_A_TEAM: return 1 + tt_check_team(lua, index, name)->index;
    case TT_A_UNIT_TYPE: return 1 + tt_check_choice(lua, index, "unit type", variable->choices);
    case TT_A_CHOICE: return 1 + tt_check_choice(lua, index, name, variable->choices);
    default: return tt_check_whole(lua, index, name, INT32_MIN);
    }
}

static bool is_among(tt_names keys, const char *key)
{
    int found = tt_names_find(keys, key);
    return found != TT_NOT_FOUND && strcmp(tt_names_at(keys, found), key) == 0;
}

/* Of several unknown keys it names the least, so that every run names the same. */
static void refuse_unknown_keys(lua_State *lua, int table, tt_names keys)
{
    const char *least = NULL;
    int64_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1), count++) {
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (!is_among(keys, key) && (!least || strcmp(key, least) < 0))
            least = key;
    }
    tt_charge(lua, NAME_FUEL * count);
    if (least && !*least)
        tt_raise(lua, "each option needs its name, as in {%s = ...}", tt_names_at(keys, 0));
    if (least)
        refuse_name(lua, "option", least, keys);
}

void tt_spread_options(lua_State *lua, int index, tt_names keys)
{
    lua_settop(lua, index);
    if (lua_isnil(lua, index)) {
        lua_settop(lua, index + keys.count - 1);
        return;
    }
    if (!lua_istable(lua, index))
        tt_refuse_value(lua, index, "the options", "a table");
    refuse_unknown_keys(lua, index, keys);
    for (int i = 0; i < keys.count; i++)
        lua_getfield(lua, index, tt_names_at(keys, i));
    lua_remove(lua, index);
}
