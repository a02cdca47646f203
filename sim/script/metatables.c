/* Lua never sees a script's metatable, which could change at any time into one that tells of the collector,
 * or whose `__call` leads round in a loop that no hook counts. It sees a stand-in, whose metamethods look up
 * the script's. */
#include "sim/script/state.h"

#define EVENT lua_upvalueindex(1)    /* of a stand-in's metamethod */
#define FORWARDS lua_upvalueindex(1) /* of setmetatable: those metamethods, by event */

enum { ORIGINAL = 1 }; /* where a stand-in keeps the script's metatable */
enum { LOOK_UP_FUEL = 4, SET_FUEL = 16, STAND_IN_FUEL = 64 };

/* Pushes nothing where there is none. */
static bool push_metatable(lua_State *lua, int index)
{
    if (!lua_istable(lua, index) || !lua_getmetatable(lua, index))
        return false;
    bool has = lua_rawgeti(lua, -1, ORIGINAL) == LUA_TTABLE;
    lua_remove(lua, -2);
    lua_pop(lua, !has);
    return has;
}

/* Nor does this. */
static bool push_metamethod(lua_State *lua, int index, const char *event)
{
    tt_charge(lua, LOOK_UP_FUEL);
    if (!push_metatable(lua, index))
        return false;
    lua_pushstring(lua, event);
    bool has = lua_rawget(lua, -2) != LUA_TNIL;
    lua_remove(lua, -2);
    lua_pop(lua, !has);
    return has;
}

/* Calls the top of the stack with all that is below it. */
static int pass_on(lua_State *lua, int result_count)
{
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, result_count);
    return lua_gettop(lua);
}

bool tt_try_metamethod(lua_State *lua, const char *event)
{
    return (push_metamethod(lua, 1, event) || push_metamethod(lua, 2, event)) && pass_on(lua, 1);
}

static _Noreturn void refuse(lua_State *lua, const char *event)
{
    tt_raise(lua, "this needs a %s, which the table's metatable lacks", event);
}

static int forward_operator(lua_State *lua)
{
    if (!tt_try_metamethod(lua, lua_tostring(lua, EVENT)))
        refuse(lua, lua_tostring(lua, EVENT));
    return 1;
}

static int forward_equality(lua_State *lua)
{
    return tt_try_metamethod(lua, "__eq");
}

static int forward_call(lua_State *lua)
{
    if (!push_metamethod(lua, 1, lua_tostring(lua, EVENT)))
        refuse(lua, lua_tostring(lua, EVENT));
    return pass_on(lua, LUA_MULTRET);
}

static int forward_read(lua_State *lua)
{
    if (!push_metamethod(lua, 1, "__index"))
        return 0;
    if (lua_isfunction(lua, -1))
        return pass_on(lua, 1);
    lua_replace(lua, 1);
    lua_gettable(lua, 1);
    return 1;
}

static int forward_write(lua_State *lua)
{
    if (!push_metamethod(lua, 1, "__newindex")) {
        lua_rawset(lua, 1);
    } else if (lua_isfunction(lua, -1)) {
        pass_on(lua, 0);
    } else {
        lua_replace(lua, 1);
        lua_settable(lua, 1);
    }
    return 0;
}

/* For the metatable at index 2. It is kept for as long as that is, so no script can tell by its price when
 * garbage was collected. */
static void push_stand_in(lua_State *lua)
{
    tt_push_shelf(lua, TT_STAND_INS);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, -2) != LUA_TNIL)
        return;
    tt_charge(lua, STAND_IN_FUEL);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, FORWARDS);)
        lua_setfield(lua, -3, lua_tostring(lua, -2));
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, ORIGINAL);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, -5);
}

static bool is_protected(lua_State *lua)
{
    return luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL || push_metamethod(lua, 1, "__metatable");
}

static void refuse_if_it_has(lua_State *lua, const char *event)
{
    lua_pushstring(lua, event);
    if (lua_rawget(lua, 2) != LUA_TNIL)
        tt_raise(lua, "a metatable in a rule script cannot have %s", event);
    lua_pop(lua, 1);
}

static int set_metatable(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    lua_settop(lua, 2);
    tt_charge(lua, SET_FUEL);
    if (is_protected(lua))
        tt_raise(lua, "cannot change a protected metatable");
    if (lua_istable(lua, 2)) {
        refuse_if_it_has(lua, "__gc");
        refuse_if_it_has(lua, "__mode");
        push_stand_in(lua);
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

int tt_lua_get_metatable(lua_State *lua)
{
    if (!push_metamethod(lua, 1, "__metatable") && !push_metatable(lua, 1))
        lua_pushnil(lua);
    return 1;
}

int tt_lua_get_metamethod(lua_State *lua)
{
    return push_metamethod(lua, 1, lua_tostring(lua, 2));
}

static void add_forward(lua_State *lua, const char *event, lua_CFunction forward)
{
    lua_pushstring(lua, event);
    lua_pushcclosure(lua, forward, 1);
    lua_setfield(lua, -2, event);
}

void tt_push_metatable_setter(lua_State *lua)
{
    static const char *const operators[] = {"__add",  "__sub", "__mul",  "__div", "__idiv",
                                            "__mod",  "__unm", "__band", "__bor", "__bxor",
                                            "__bnot", "__shl", "__shr",  "__lt",  "__le"};
    lua_newtable(lua);
    for (int i = 0; i < TT_COUNT_OF(operators); i++)
        add_forward(lua, operators[i], forward_operator);
    add_forward(lua, "__eq", forward_equality);
    add_forward(lua, "__call", forward_call);
    add_forward(lua, "__close", forward_call);
    add_forward(lua, "__index", forward_read);
    add_forward(lua, "__newindex", forward_write);
    lua_pushcclosure(lua, set_metatable, 1);
}
