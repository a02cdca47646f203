/* Hands a game's own commands to their hooks. The seat pays the fuel, so no command can use up the tick's. */
#include "sim/script/values.h"

enum { LONGEST_REFUSAL = 200 };

static void push_argument(lua_State *lua, const tt_variable *variable, const tt_argument *argument)
{
    if (!argument->is_given)
        lua_pushnil(lua);
    else if (variable->type == TT_A_POINT)
        tt_push_point(lua, argument->vec);
    else if (variable->type == TT_A_DIRECTION)
        tt_push_point(lua, tt_direction_of(argument->vec));
    else if (variable->type == TT_AN_ENTITY)
        tt_push_entity(lua, tt_level_find(tt_level_of(lua), argument->id));
    else
        tt_push_value(lua, variable, argument->number);
}

static void push_arguments(lua_State *lua, const tt_command *command)
{
    tt_variables declared = command->own->arguments;
    lua_createtable(lua, 0, declared.count);
    for (int i = 0; i < declared.count; i++) {
        push_argument(lua, &declared.items[i], &command->arguments[i]);
        lua_setfield(lua, -2, declared.items[i].name);
    }
}

static void push_units(lua_State *lua, tt_level *level)
{
    lua_createtable(lua, level->numbers.count, 0);
    for (int i = 0; i < level->numbers.count; i++) {
        tt_push_entity(lua, (tt_entity){level, level->numbers.items[i]});
        lua_rawseti(lua, -2, 1 + i);
    }
}

static void push_command(lua_State *lua, const tt_command *command)
{
    tt_level *level = tt_level_of(lua);
    const tt_team *team = &level->teams.items[command->team];
    lua_createtable(lua, 0, 4);
    tt_push_team(lua, team);
    lua_setfield(lua, -2, "team");
    if (command->seat < team->player_count) {
        tt_push_seat(lua, team, command->seat);
        lua_setfield(lua, -2, "seat");
    }
    push_units(lua, level);
    lua_setfield(lua, -2, "units");
    push_arguments(lua, command);
    lua_setfield(lua, -2, "args");
}

/* A hook declines a command by returning false, or the reason. Those after it then hear nothing. */
static void heed_answer(lua_State *lua, tt_command *command)
{
    if (lua_type(lua, -1) == LUA_TSTRING)
        command->refusal = tt_keep_text(&tt_script_of(lua)->refusals, lua_tostring(lua, -1), LONGEST_REFUSAL);
    if (command->refusal || (lua_isboolean(lua, -1) && !lua_toboolean(lua, -1)))
        command->verdict = TT_DECLINED;
}

static int subject_of(const tt_level *level, const tt_command *command)
{
    return (int)(command->own - level->game->commands);
}

static int obey(lua_State *lua)
{
    tt_command *command = lua_touserdata(lua, 1);
    push_command(lua, command);
    int count = tt_push_hooks(lua, TT_ON_COMMAND, subject_of(tt_level_of(lua), command)),
        hooks = lua_gettop(lua);
    for (int number = 1; number <= count && command->verdict == TT_ACCEPTED; number++, lua_pop(lua, 1)) {
        tt_call_hook(lua, hooks, number, 1);
        heed_answer(lua, command);
    }
    return 0;
}

/* Each that starts has a full allowance, or else a player could choose the very instruction at which a hook
 * is cut short. */
static tt_verdict obey_on_account(tt_script *script, tt_command *command, tt_account *account)
{
    int64_t ticks_fuel = tt_meter_open_account(script, TT_FUEL_OF_A_COMMAND);
    script->payer = account;
    command->verdict = TT_ACCEPTED;
    bool has_finished = tt_script_run(script, obey, command);
    script->payer = NULL;
    account->burnt_by_commands += TT_FUEL_OF_A_COMMAND - tt_meter_close_account(script, ticks_fuel);
    return has_finished ? command->verdict : script->level->fault.reason ? TT_FAULTED : TT_CUT_SHORT;
}

tt_verdict tt_script_obey(tt_level *level, tt_command *command)
{
    tt_script *script = level->script;
    tt_account *account = tt_account_in_tick(script, &script->accounts[command->team][command->seat]);
    if (!(script->heeded_commands >> subject_of(level, command) & 1))
        return TT_REFUSED_NOT_HERE;
    if (account->burnt_by_commands >= TT_FUEL_OF_A_COMMAND)
        return TT_REFUSED_TOO_MUCH_WORK;
    if (account->timer_count >= TT_TIMERS_OF_A_SEAT)
        return TT_REFUSED_TOO_MANY_TIMERS;
    return obey_on_account(script, command, account);
}
