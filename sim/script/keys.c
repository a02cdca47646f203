/* Walks a table in the order of its keys, where Lua goes by their addresses and a seed. No script runs during
 * a walk, so its price does not depend on the order in which keys are met. */
#include "sim/script/object.h"

enum { FUEL_FOR_A_KEY = 4 };

/* Booleans, then numbers, then strings, then the game's objects. */
static bool goes_before(lua_State *lua, int a, int b)
{
    int type = lua_type(lua, a);
    if (type != lua_type(lua, b))
        return type < lua_type(lua, b);
    if (type == LUA_TBOOLEAN)
        return lua_toboolean(lua, a) < lua_toboolean(lua, b);
    if (type == LUA_TUSERDATA)
        return tt_object_order(lua_touserdata(lua, a)) < tt_object_order(lua_touserdata(lua, b));
    return lua_compare(lua, a, b, LUA_OPLT);
}

static int compare(lua_State *lua)
{
    lua_pushboolean(lua, goes_before(lua, 1, 2));
    return 1;
}

static bool has_an_order(lua_State *lua, int key)
{
    return !lua_istable(lua, key) && !lua_isfunction(lua, key);
}

/* Returns how many keys the table at index 1 has. */
static int64_t pay_for_walk(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    int64_t count = 0;
    bool is_ordered = true;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1), count++)
        is_ordered &= has_an_order(lua, -2);
    tt_charge(lua, FUEL_FOR_A_KEY * (count + 1));
    if (!is_ordered)
        luaL_error(lua, "a table whose keys are tables or functions has no order; keep those in a list");
    return count;
}

static bool is_place_in_list(lua_State *lua, int key, int64_t count)
{
    return lua_isinteger(lua, key) && lua_tointeger(lua, key) >= 1 && lua_tointeger(lua, key) <= count;
}

/* Pushes the keys in Lua's order, and returns whether they are those from 1 to `count`. */
static bool push_keys(lua_State *lua, int64_t count)
{
    bool is_list = true;
    lua_createtable(lua, (int)count, 0);
    lua_pushnil(lua);
    for (lua_Integer index = 1; lua_next(lua, 1); index++) {
        is_list &= is_place_in_list(lua, -2, count);
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, index);
    }
    return is_list;
}

/* Its upvalue is Lua's own sort, whose result is fixed when no two items tie. That call can overflow the
 * stack, so whether it is made must not depend on Lua's order. */
int tt_lua_sorted_keys(lua_State *lua)
{
    int64_t count = pay_for_walk(lua);
    tt_charge(lua, FUEL_FOR_A_KEY * count * (63 - __builtin_clzll(count + 1)));
    lua_settop(lua, 1);
    if (push_keys(lua, count)) {
        for (lua_Integer index = 1; index <= count; index++) {
            lua_pushinteger(lua, index);
            lua_rawseti(lua, 2, index);
        }
        return 1;
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 2);
    lua_pushcfunction(lua, compare);
    lua_call(lua, 2, 0);
    return 1;
}

int tt_lua_next(lua_State *lua)
{
    pay_for_walk(lua);
    lua_settop(lua, 2);
    luaL_argcheck(lua, has_an_order(lua, 2), 2, "no such key");
    lua_pushnil(lua); /* the least key so far that comes after the given one */
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
        if (goes_before(lua, 2, 4) && (lua_isnil(lua, 3) || goes_before(lua, 4, 3)))
            lua_copy(lua, 4, 3);
    if (lua_isnil(lua, 3))
        return 1;
    lua_pushvalue(lua, 3);
    lua_rawget(lua, 1);
    return 2;
}
