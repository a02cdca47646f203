/* The globals of scripts. prelude.lua chooses them, from Lua's library and the functions here. */
#include "sim/script/object.h"
#include "sim/script/source.h"

#include <lualib.h>
#include <string.h>

enum { PRINTED_BYTES_IN_A_STEP = 16384, CATCH_FUEL = 32, FILE_FUEL = 2000 };

static int charge(lua_State *lua)
{
    tt_charge(lua, luaL_checkinteger(lua, 1));
    return 0;
}

static int admit_string(lua_State *lua)
{
    lua_settop(lua, 1);
    tt_admit_string(lua);
    return 1;
}

static int plain_text(lua_State *lua)
{
    tt_push_plain_text(lua, 1);
    tt_admit_string(lua);
    return 1;
}

static int border(lua_State *lua)
{
    lua_pushinteger(lua, tt_border_of(lua, 1));
    return 1;
}

/* Its charge raises a limit again, so only errors are caught. */
static int protected_call(lua_State *lua)
{
    luaL_checkany(lua, 1);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    tt_charge(lua, CATCH_FUEL);
    if (status != LUA_OK && lua_type(lua, -1) == LUA_TSTRING)
        tt_admit_string(lua);
    lua_pushboolean(lua, status == LUA_OK);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

static int draw(lua_State *lua)
{
    tt_level *level = tt_level_of(lua);
    tt_random random = {tt_digest(level->luck, ++level->draws)};
    lua_pushinteger(lua, tt_random_below(&random, (int32_t)luaL_checkinteger(lua, 1)));
    return 1;
}

static int print_line(lua_State *lua)
{
    tt_level *level = tt_level_of(lua);
    const char *line = luaL_checkstring(lua, 1);
    int size = (int)strlen(line) + 1;
    if (level->printed.count + size > PRINTED_BYTES_IN_A_STEP)
        return 0;
    TT_RESERVE(level->printed, level->printed.count + size);
    memcpy(level->printed.items + level->printed.count, line, size);
    level->printed.count += size;
    return 0;
}

/* The code is the loader's own, and never comes from a file. */
static void push_code(lua_State *lua, const tt_module *module)
{
    if (luaL_loadbufferx(lua, module->code, module->size, module->file, "b") != LUA_OK)
        lua_error(lua);
}

/* It goes by the stack, so that a run that has failed or was cut short leaves no mark. */
static bool is_running(lua_State *lua, const tt_module *module)
{
    lua_Debug call;
    for (int depth = 0; lua_getstack(lua, depth, &call); depth++) {
        lua_getinfo(lua, "S", &call);
        if (strcmp(call.what, "main") == 0 && strcmp(call.source + 1, module->file) == 0)
            return true;
    }
    return false;
}

/* Pushes what it returns, or true. */
static void run_file(lua_State *lua, const tt_module *module)
{
    if (is_running(lua, module))
        tt_raise(lua, "%s is required again before it has finished", module->file);
    tt_charge(lua, FILE_FUEL);
    push_code(lua, module);
    tt_push_shelf(lua, TT_GLOBALS);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, true);
    }
}

void tt_require(lua_State *lua, int module)
{
    tt_push_shelf(lua, TT_MODULES);
    if (lua_rawgeti(lua, -1, module) == LUA_TNIL) {
        lua_pop(lua, 1);
        run_file(lua, &tt_level_of(lua)->game->modules[module]);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, module);
    }
    lua_remove(lua, -2);
}

static int require(lua_State *lua)
{
    const tt_game *game = tt_level_of(lua)->game;
    /* Lua would take a number for text, and write NaN with the sign that this processor gives it. */
    luaL_checktype(lua, 1, LUA_TSTRING);
    tt_module_file file = tt_module_file_of(lua_tostring(lua, 1));
    tt_charge(lua, game->module_count + 32);
    for (int module = 0; module < game->module_count; module++) {
        if (strcmp(game->modules[module].file, file.text) == 0) {
            tt_require(lua, module);
            return 1;
        }
    }
    return luaL_error(lua, "\"%s\" is not among the game's files; write its name in quotes after require",
                      lua_tostring(lua, 1));
}

static void open_lua_library(lua_State *lua)
{
    static const luaL_Reg libraries[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_MATHLIBNAME, luaopen_math}};
    /* Not by luaL_requiref: errors would then search a table for their function's name, in any order. */
    for (int i = 0; i < TT_COUNT_OF(libraries); i++) {
        lua_pushcfunction(lua, libraries[i].func);
        lua_call(lua, 0, 1);
        lua_setglobal(lua, libraries[i].name);
    }
}

static void push_core(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"charge", charge},
                                         {"admit_string", admit_string},
                                         {"plain_text", plain_text},
                                         {"border", border},
                                         {"pcall", protected_call},
                                         {"getmetatable", tt_lua_get_metatable},
                                         {"metamethod", tt_lua_get_metamethod},
                                         {"draw", draw},
                                         {"print_line", print_line},
                                         {"load_file", require},
                                         {"next", tt_lua_next},
                                         {NULL, NULL}};
    luaL_newlib(lua, functions);
    lua_getglobal(lua, LUA_TABLIBNAME);
    lua_getfield(lua, -1, "sort");
    lua_pushcclosure(lua, tt_lua_sorted_keys, 1);
    lua_setfield(lua, -3, "sorted_keys");
    lua_pop(lua, 1);
    tt_push_metatable_setter(lua);
    lua_setfield(lua, -2, "setmetatable");
    lua_pushinteger(lua, TT_LONGEST_STRING);
    lua_setfield(lua, -2, "longest_string");
}

/* Lua's own globals are the prelude's alone. */
void tt_install_library(lua_State *lua)
{
    open_lua_library(lua);
    push_code(lua, &tt_level_of(lua)->game->prelude);
    push_core(lua);
    tt_push_shelf(lua, TT_GLOBALS);
    lua_call(lua, 2, 1);
    tt_install_operators(lua);
}
