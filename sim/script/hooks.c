/* The table `on`, with which scripts set hooks, and the calls of those. */
#include "sim/script/values.h"

enum { HOOK_FUEL = 16 };

static const char *const hook_names[TT_HOOK_KINDS] = {"start", "tick",    "spawn", "damage", "death",
                                                      "leave", "victory", "enter", "exit",   "command"};

static lua_Integer key_of(tt_hook hook, int subject)
{
    return (lua_Integer)subject * TT_HOOK_KINDS + hook + 1;
}

int tt_push_hooks(lua_State *lua, tt_hook hook, int subject)
{
    tt_push_shelf(lua, TT_HOOKS);
    lua_rawgeti(lua, -1, key_of(hook, subject));
    lua_remove(lua, -2);
    return (int)lua_rawlen(lua, -1);
}

static void add_hook(lua_State *lua, tt_hook hook, int subject, int callback)
{
    tt_push_shelf(lua, TT_HOOKS);
    int count = tt_push_hooks(lua, hook, subject);
    if (count == 0) {
        lua_pop(lua, 1);
        lua_newtable(lua);
    }
    lua_pushvalue(lua, callback);
    lua_rawseti(lua, -2, count + 1);
    lua_rawseti(lua, -2, key_of(hook, subject));
    lua_pop(lua, 1);
}

void tt_call_hook(lua_State *lua, int hooks, int number, int value_count)
{
    tt_charge(lua, HOOK_FUEL);
    lua_rawgeti(lua, hooks, number);
    for (int value = hooks - value_count; value < hooks; value++)
        lua_pushvalue(lua, value);
    tt_call_script(lua, value_count);
}

void tt_call_hooks(lua_State *lua, tt_hook hook, int subject, int value_count)
{
    int count = tt_push_hooks(lua, hook, subject), hooks = lua_gettop(lua);
    for (int number = 1; number <= count; number++) {
        tt_call_hook(lua, hooks, number, value_count);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1 + value_count);
}

static tt_zones check_zones(lua_State *lua, const tt_level *level)
{
    const tt_object *object = tt_to_object(lua, 1, TT_ZONE);
    if (object)
        return tt_zones_of(level, object);
    tt_zones zones = lua_type(lua, 1) == LUA_TSTRING
                         ? tt_level_zones_named(level->rules, lua_tostring(lua, 1))
                         : (tt_zones){0};
    if (zones.count == 0)
        tt_check_choice(lua, 1, "zone", tt_level_zone_names(level->rules));
    return zones;
}

static int watch_zone(lua_State *lua, tt_script *script)
{
    tt_zones zones = check_zones(lua, script->level);
    for (int i = 0; i < script->watched_count; i++)
        if (script->watched[i].items == zones.items)
            return i;
    if (script->watched_count == TT_MAX_WATCHED_ZONES)
        tt_raise(lua, "hooks can watch at most %d names of zones", TT_MAX_WATCHED_ZONES);
    script->watched[script->watched_count] = zones;
    return script->watched_count++;
}

static int set_hook(lua_State *lua)
{
    tt_script *script = tt_script_of(lua);
    const tt_game *game = script->level->game;
    tt_hook hook = (tt_hook)lua_tointeger(lua, lua_upvalueindex(1));
    int subject = 0, callback = hook >= TT_ON_ENTER ? 2 : 1;
    if (hook == TT_ON_COMMAND)
        subject = tt_check_choice(lua, 1, "command", TT_NAMES(game->commands, game->command_count));
    else if (hook >= TT_ON_ENTER)
        subject = watch_zone(lua, script);
    if (!lua_isfunction(lua, callback))
        tt_refuse_value(lua, callback, "a hook", "a function");
    tt_charge(lua, HOOK_FUEL);
    add_hook(lua, hook, subject, callback);
    script->heeded_commands |= (uint64_t)(hook == TT_ON_COMMAND) << subject;
    script->hooked |= UINT32_C(1) << hook;
    return 0;
}

static int find_setter(lua_State *lua)
{
    lua_pushinteger(lua, tt_check_choice(lua, 2, "hook", TT_NAMES(hook_names, TT_HOOK_KINDS)));
    lua_pushcclosure(lua, set_hook, 1);
    return 1;
}

static int refuse_assignment(lua_State *lua)
{
    tt_raise(lua, "set a hook with a call, as in on.%s(function(...) end)", tt_push_plain_text(lua, 2));
}

void tt_push_hook_setters(lua_State *lua)
{
    static const luaL_Reg metamethods[] = {
        {"__index", find_setter}, {"__newindex", refuse_assignment}, {NULL, NULL}};
    lua_newtable(lua);
    luaL_newlib(lua, metamethods);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}
