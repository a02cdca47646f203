/* A level run's Lua state. */
#include "sim/script/object.h"

#include <stdlib.h>

/* Lua compares strings, and reads and writes numbers, by the locale. */
bool tt_script_run(tt_script *script, lua_CFunction body, void *context)
{
    if (script->level->fault.reason)
        return false;
    lua_State *lua = script->lua;
    locale_t hosts = uselocale(script->locale);
    script->has_grid = false;
    lua_pushcfunction(lua, tt_lua_note_error);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, context);
    bool has_finished = lua_pcall(lua, 1, 0, 1) == LUA_OK;
    if (!has_finished && !script->meter.is_halted)
        tt_note_fault(lua, TT_BY_SCRIPT_ERROR, "stack overflow"); /* it may leave no room to note an error */
    lua_settop(lua, 0);
    uselocale(hosts);
    return has_finished;
}

static void draw_turns(tt_script *script)
{
    TT_EACH_TEAM (team, script->level) {
        script->turns[team->index] = 0;
        TT_EACH_TEAM (other, script->level)
            script->turns[team->index] += tt_team_lot(other) < tt_team_lot(team);
    }
}

int32_t tt_script_turn_of(const tt_team *team)
{
    return tt_team_level(team)->script->turns[team->index];
}

/* A player can set off a hook for each entity in one tick, so the fuel grows with them. */
void tt_script_begin_tick(tt_script *script)
{
    const tt_level *level = script->level;
    script->meter.allowance = tt_max(level->tick == 0 ? TT_FUEL_TO_START : TT_FUEL_OF_A_TICK,
                                     TT_FUEL_FOR_AN_ENTITY * tt_min(level->entities.count, TT_MAX_ENTITIES));
    script->meter.fuel = script->meter.allowance;
    script->meter.first_poll_ms = 0;
    tt_arena_clear(&script->refusals);
    draw_turns(script);
}

static void put_up_shelves(lua_State *lua)
{
    for (tt_shelf shelf = 0; shelf < TT_SHELVES; shelf++) {
        lua_newtable(lua);
        if (shelf == TT_OBJECTS || shelf == TT_STAND_INS) {
            lua_newtable(lua);
            lua_pushstring(lua, shelf == TT_OBJECTS ? "v" : "k");
            lua_setfield(lua, -2, "__mode");
            lua_setmetatable(lua, -2);
        }
        tt_script_of(lua)->shelves[shelf] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

static int furnish(lua_State *lua)
{
    put_up_shelves(lua);
    tt_install_library(lua);
    tt_install_classes(lua);
    tt_push_shelf(lua, TT_GLOBALS);
    tt_push_object(lua, TT_LEVEL, 0);
    lua_setfield(lua, -2, "level");
    tt_push_hook_setters(lua);
    lua_setfield(lua, -2, "on");
    return 0;
}

void tt_script_open(tt_level *level)
{
    tt_script_close(level);
    if (!tt_has_scripts(level->game, level->rules))
        return;
    tt_script *script = level->script = tt_allocate(1, sizeof *script);
    script->level = level;
    script->locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    script->lua = lua_newstate(tt_meter_allocate, script);
    *(tt_script **)lua_getextraspace(script->lua) = script;
    tt_meter_start(script->lua);
    tt_script_begin_tick(script);
    tt_script_run(script, furnish, NULL);
}

void tt_script_close(tt_level *level)
{
    tt_script *script = level->script;
    if (!script)
        return;
    lua_close(script->lua);
    freelocale(script->locale);
    tt_ranking_free(&script->due);
    tt_ranking_free(&script->found);
    free(script->ordered.items);
    free(script->timers.items);
    tt_grid_free(&script->grid);
    tt_arena_free(&script->refusals);
    free(script);
    level->script = NULL;
}
