/* Counts fuel and memory. Lua's true use of memory differs between runs, so it decides only when garbage is
 * collected, which no script can tell. Limits go by counts that are the same in every run. */
#include "sim/script/state.h"

#include <stdlib.h>

enum {
    HOOK_PERIOD = 128, /* instructions */
    POLL_PERIOD = 4096,
    AUDIT_PERIOD = 500000,
    MEMORY_BYTES = TT_SCRIPT_MEMORY_MIB << 20,
    LEAST_GARBAGE_BYTES = 128 << 10,
    /* Only a script that hides memory from the census gets this far. */
    CEILING_BYTES = 12 * MEMORY_BYTES,
};

static void count_instructions(lua_State *lua, lua_Debug *about);

static void hook_every(lua_State *lua, int instructions)
{
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, instructions);
}

/* No pcall can catch it, and no `__close` gets to run an instruction. */
static void halt(lua_State *lua, tt_reason reason, const char *message)
{
    tt_meter *meter = &tt_script_of(lua)->meter;
    if (reason != TT_BY_SCRIPT_FUEL || !meter->is_seats)
        tt_note_fault(lua, reason, message);
    meter->is_halted = true;
    hook_every(lua, 1);
    lua_error(lua);
}

static void run_out_of_memory(lua_State *lua)
{
    halt(lua, TT_BY_SCRIPT_MEMORY,
         lua_pushfstring(lua, "the scripts hold more than %d MiB", TT_SCRIPT_MEMORY_MIB));
}

static void run_out_of_fuel(lua_State *lua)
{
    bool is_start = tt_level_of(lua)->tick == 0;
    halt(lua, TT_BY_SCRIPT_FUEL,
         lua_pushfstring(lua, "the scripts need more than the %d fuel of %s",
                         (int)tt_script_of(lua)->meter.allowance, is_start ? "the start" : "a tick"));
}

/* For what costs more than its fuel, such as a table of keys that were chosen to collide. */
static void poll_clock(lua_State *lua, tt_meter *meter)
{
    tt_cpu_clock *cpu_ms = tt_level_of(lua)->cpu_ms;
    int64_t now_ms = cpu_ms ? 1 + cpu_ms() : 0;
    meter->next_poll = meter->burnt + POLL_PERIOD;
    if (meter->first_poll_ms == 0)
        meter->first_poll_ms = now_ms;
    if (now_ms - meter->first_poll_ms > TT_STALL_MS)
        halt(lua, TT_BY_SCRIPT_STALL,
             lua_pushfstring(lua, "the scripts take more than %d seconds for one tick", TT_STALL_MS / 1000));
}

static void collect_garbage(lua_State *lua, tt_meter *meter)
{
    lua_gc(lua, LUA_GCCOLLECT);
    size_t room = meter->bytes < MEMORY_BYTES ? meter->bytes : MEMORY_BYTES;
    meter->bytes_at_next_collection = meter->bytes + room + LEAST_GARBAGE_BYTES;
}

/* The census is slow, but never more than the true use, so a small heap needs none. */
static void audit_memory(lua_State *lua, tt_meter *meter)
{
    const size_t surely_within = MEMORY_BYTES / 8 * sizeof(void *); /* its prices are those of 64 bits */
    meter->next_audit = meter->burnt + AUDIT_PERIOD;
    if (meter->bytes > surely_within)
        collect_garbage(lua, meter);
    if (meter->bytes > surely_within && tt_census(lua) > MEMORY_BYTES)
        run_out_of_memory(lua);
}

static void look_after(lua_State *lua, tt_meter *meter)
{
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (meter->bytes > CEILING_BYTES)
        run_out_of_memory(lua);
    if (meter->fuel < 0 || meter->is_halted)
        run_out_of_fuel(lua);
    if (meter->burnt >= meter->next_poll)
        poll_clock(lua, meter);
    if (meter->burnt >= meter->next_audit)
        audit_memory(lua, meter);
    if (meter->bytes > meter->bytes_at_next_collection)
        collect_garbage(lua, meter);
}

void tt_charge(lua_State *lua, int64_t fuel)
{
    tt_meter *meter = &tt_script_of(lua)->meter;
    meter->fuel -= fuel;
    meter->burnt += fuel;
    if (meter->fuel < 0 || meter->is_halted || meter->burnt >= meter->next_poll ||
        meter->burnt >= meter->next_audit || meter->bytes > meter->bytes_at_next_collection)
        look_after(lua, meter);
}

static void count_instructions(lua_State *lua, lua_Debug *about)
{
    tt_charge(lua, HOOK_PERIOD);
    if (lua_getstack(lua, TT_DEEPEST_CALL, &(lua_Debug){0}))
        luaL_error(lua, "stack overflow: calls are nested more than %d deep", TT_DEEPEST_CALL);
    if (lua_getlocal(lua, about, -TT_DEEPEST_CALL)) /* one instruction would copy them all */
        luaL_error(lua, "stack overflow: a call has more than %d arguments", TT_DEEPEST_CALL);
}

/* It never refuses, since Lua would then collect garbage by itself, and raise an error that has no place. */
void *tt_meter_allocate(void *script, void *block, size_t old_size, size_t size)
{
    tt_script *owner = script;
    owner->meter.bytes += size - (block ? old_size : 0);
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (owner->meter.bytes > CEILING_BYTES)
        hook_every(owner->lua, 1);
    return tt_resize(block, size, 1);
}

void tt_meter_start(lua_State *lua)
{
    tt_script_of(lua)->meter.bytes_at_next_collection = LEAST_GARBAGE_BYTES;
    lua_gc(lua, LUA_GCSTOP);
    hook_every(lua, HOOK_PERIOD);
}

static int64_t switch_account(tt_meter *meter, int64_t fuel, bool is_seats)
{
    int64_t left = meter->fuel;
    meter->fuel = fuel;
    meter->is_seats = is_seats;
    return left;
}

int64_t tt_meter_open_account(tt_script *script, int64_t fuel)
{
    return switch_account(&script->meter, fuel, true);
}

int64_t tt_meter_close_account(tt_script *script, int64_t ticks_fuel)
{
    if (script->meter.is_halted)
        hook_every(script->lua, HOOK_PERIOD);
    script->meter.is_halted = false;
    return switch_account(&script->meter, ticks_fuel, false);
}
