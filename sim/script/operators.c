/* `#`, `^` and `..`, as source.c has rewritten them. `#t` arrives as `false^t`. `a..b` arrives as
 * `a..true..b`, which Lua works from the right: the first call keeps b and returns a marker, and the second
 * gets a and the marker. `^` goes the same way. */
#include "sim/script/state.h"

#include <string.h>

#define KEPT lua_upvalueindex(1)
#define OPERATION lua_upvalueindex(2)

enum { BYTES_FOR_A_FUEL = 16, OPERATOR_FUEL = 8 };

/* To compare strings, Lua calls the C library once for each zero in them. */
const char *tt_flaw_of_string(lua_State *lua)
{
    size_t size;
    const char *text = lua_tolstring(lua, -1, &size);
    if (size > TT_LONGEST_STRING)
        return lua_pushfstring(lua, "a string has at most %d bytes", TT_LONGEST_STRING);
    return strlen(text) < size ? "a string cannot hold a zero byte" : NULL;
}

void tt_admit_string(lua_State *lua)
{
    lua_Unsigned size = lua_rawlen(lua, -1);
    const char *flaw = tt_flaw_of_string(lua);
    if (flaw)
        tt_raise(lua, "%s", flaw);
    tt_charge(lua, OPERATOR_FUEL + (int64_t)size / BYTES_FOR_A_FUEL);
}

static bool has_item(lua_State *lua, int table, lua_Integer index)
{
    bool has = lua_rawgeti(lua, table, index) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

/* Where there are holes, Lua's own answer depends on how the table has grown. This depends on its keys. */
lua_Integer tt_border_of(lua_State *lua, int table)
{
    lua_Integer present = 0, absent = 1;
    int64_t fuel = OPERATOR_FUEL;
    for (; absent <= INT32_MAX && has_item(lua, table, absent); absent *= 2, fuel += 2)
        present = absent;
    while (absent - present > 1) {
        lua_Integer middle = present + (absent - present) / 2;
        *(has_item(lua, table, middle) ? &present : &absent) = middle;
    }
    tt_charge(lua, fuel);
    return present;
}

/* An error's place is that of the operator, one call up. */
static int measure(lua_State *lua)
{
    lua_copy(lua, 2, 1); /* Lua gives a metamethod its one operand twice */
    if (lua_type(lua, 2) == LUA_TSTRING)
        lua_len(lua, 2);
    else if (!lua_istable(lua, 2))
        luaL_error(lua, "attempt to get length of a %s value", luaL_typename(lua, 2));
    else if (!tt_try_metamethod(lua, "__len"))
        lua_pushinteger(lua, tt_border_of(lua, 2));
    return 1;
}

static int join(lua_State *lua)
{
    for (int side = 1; side <= 2; side++) {
        if (lua_isuserdata(lua, side))
            luaL_error(lua, "attempt to concatenate the object %s; pass it through tostring",
                       tt_push_plain_text(lua, side));
        if (!lua_isstring(lua, side))
            luaL_error(lua, "attempt to concatenate a %s value", luaL_typename(lua, side));
        tt_push_plain_text(lua, side);
    }
    lua_concat(lua, 2);
    tt_admit_string(lua);
    return 1;
}

static int exponentiate(lua_State *lua)
{
    for (int side = 1; side <= 2; side++)
        if (lua_type(lua, side) != LUA_TNUMBER)
            luaL_error(lua, "attempt to perform arithmetic on a %s value", luaL_typename(lua, side));
    lua_pushvalue(lua, OPERATION);
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
}

static int operate(lua_State *lua, const char *event, lua_CFunction operation)
{
    if (!lua_islightuserdata(lua, 2)) {
        lua_replace(lua, KEPT);
        lua_pushlightuserdata(lua, NULL);
        return 1;
    }
    lua_copy(lua, KEPT, 2);
    bool has_a_table = lua_istable(lua, 1) || lua_istable(lua, 2);
    return has_a_table && tt_try_metamethod(lua, event) ? 1 : operation(lua);
}

static int on_concat(lua_State *lua)
{
    return operate(lua, "__concat", join);
}

static int on_pow(lua_State *lua)
{
    bool is_length = lua_isboolean(lua, 1) && !lua_toboolean(lua, 1) && !lua_islightuserdata(lua, 2);
    return is_length ? measure(lua) : operate(lua, "__pow", exponentiate);
}

/* Pops the function that raises a number to a power. */
void tt_install_operators(lua_State *lua)
{
    static const luaL_Reg metamethods[] = {{"__concat", on_concat}, {"__pow", on_pow}, {NULL, NULL}};
    lua_pushboolean(lua, true);
    lua_pushlightuserdata(lua, NULL);
    lua_newtable(lua);
    lua_pushnil(lua);
    lua_pushvalue(lua, -5);
    luaL_setfuncs(lua, metamethods, 2);
    lua_pushvalue(lua, -1);
    lua_setmetatable(lua, -3);
    lua_setmetatable(lua, -3);
    lua_pop(lua, 3);
}
