/* Timers count ticks of play. Those of one tick ring in the order in which they were set. */
#include "sim/script/values.h"

enum { CALLBACK = 1, PERIOD = 2 }; /* a timer's user values */
enum { TIMER_FUEL = 30 };

/* Of the timer on top of the stack. */
static void schedule(lua_State *lua, int32_t ticks)
{
    tt_charge(lua, TIMER_FUEL);
    lua_pushvalue(lua, -1);
    tt_shelve(lua, TT_TIMERS, (lua_Integer)tt_level_of(lua)->tick + ticks);
}

static int set_timer(lua_State *lua, bool repeats)
{
    tt_check_self(lua, TT_LEVEL);
    int32_t ticks = tt_max(tt_check_ticks(lua, 2, "the time"), 1);
    if (!lua_isfunction(lua, 3))
        tt_refuse_value(lua, 3, "what a timer calls", "a function");
    tt_push_object(lua, TT_TIMER, ++tt_script_of(lua)->timer_count);
    lua_pushvalue(lua, 3);
    lua_setiuservalue(lua, -2, CALLBACK);
    lua_pushinteger(lua, repeats ? ticks : 0);
    lua_setiuservalue(lua, -2, PERIOD);
    schedule(lua, ticks);
    return 1;
}

int tt_lua_after(lua_State *lua)
{
    return set_timer(lua, false);
}

int tt_lua_every(lua_State *lua)
{
    return set_timer(lua, true);
}

static void ring(lua_State *lua, int timer)
{
    if (lua_getiuservalue(lua, timer, CALLBACK) == LUA_TNIL)
        return;
    lua_getiuservalue(lua, timer, PERIOD);
    int32_t period = (int32_t)lua_tointeger(lua, -1);
    lua_copy(lua, timer, -1);
    if (period > 0)
        schedule(lua, period);
    tt_charge(lua, TIMER_FUEL);
    tt_call_script(lua, 1);
}

void tt_ring_timers(lua_State *lua)
{
    int32_t tick = tt_level_of(lua)->tick;
    tt_push_shelf(lua, TT_TIMERS);
    bool is_any_due = lua_rawgeti(lua, -1, tick) != LUA_TNIL;
    int due = lua_gettop(lua);
    for (lua_Integer i = 1; is_any_due && lua_rawgeti(lua, due, i) != LUA_TNIL; i++) {
        ring(lua, due + 1);
        lua_settop(lua, due);
    }
    lua_pushnil(lua);
    lua_rawseti(lua, due - 1, tick);
    lua_settop(lua, due - 2);
}

static int cancel(lua_State *lua)
{
    tt_check_self(lua, TT_TIMER);
    lua_pushnil(lua);
    lua_setiuservalue(lua, 1, CALLBACK);
    return 0;
}

static const tt_member members[] = {{"cancel", .call = cancel}};

const tt_class_rules tt_timer_class = {"timer", "a timer", members, TT_COUNT_OF(members)};
