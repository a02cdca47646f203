/* Timers count ticks of play. Those of one tick ring in the order in which they were set. A timer that a
 * seat's command has led to is that seat's, so that no player can use up the tick's fuel or the memory with
 * them. */
#include "sim/script/values.h"

#include <stdlib.h>

enum { TIMER_FUEL = 30 };

static int set_timer(lua_State *lua, bool repeats)
{
    tt_script *script = tt_script_of(lua);
    tt_check_self(lua, TT_LEVEL);
    int32_t ticks = tt_max(tt_check_ticks(lua, 2, "the time"), 1);
    if (!lua_isfunction(lua, 3))
        tt_refuse_value(lua, 3, "what a timer calls", "a function");
    tt_charge(lua, TIMER_FUEL);
    tt_timer timer = {++script->last_timer, tt_add_capped(script->level->tick, ticks), repeats ? ticks : 0,
                      script->payer};
    tt_push_object(lua, TT_TIMER, timer.number);
    tt_push_shelf(lua, TT_TIMERS);
    lua_pushvalue(lua, 3);
    lua_rawseti(lua, -2, timer.number);
    lua_pop(lua, 1);
    TT_APPEND(script->timers, timer);
    if (timer.payer)
        timer.payer->timer_count++;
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

static bool is_over(const tt_timer *timer)
{
    return timer->due == 0;
}

static void end(lua_State *lua, tt_timer *timer)
{
    timer->due = 0;
    if (timer->payer)
        timer->payer->timer_count--;
    tt_push_shelf(lua, TT_TIMERS);
    lua_pushnil(lua);
    lua_rawseti(lua, -2, timer->number);
    lua_pop(lua, 1);
}

/* The call may move the timer. */
static void ring(lua_State *lua, tt_timer *timer)
{
    tt_push_shelf(lua, TT_TIMERS);
    lua_rawgeti(lua, -1, timer->number);
    tt_push_object(lua, TT_TIMER, timer->number);
    if (timer->period > 0)
        timer->due = tt_add_capped(tt_level_of(lua)->tick, timer->period);
    else
        end(lua, timer);
    tt_charge(lua, TIMER_FUEL);
    tt_call_script(lua, 1);
    lua_pop(lua, 2);
}

/* Each has all the fuel of a tick. Once a seat's have burnt that much together, the rest wait for the next.
 */
static void ring_for_seat(lua_State *lua, tt_timer *timer)
{
    tt_script *script = tt_script_of(lua);
    tt_meter *meter = &script->meter;
    if (tt_account_in_tick(script, timer->payer)->burnt_by_timers >= meter->allowance)
        return;
    int64_t ticks_fuel = meter->fuel;
    meter->fuel = meter->allowance;
    script->payer = timer->payer;
    ring(lua, timer);
    script->payer->burnt_by_timers += meter->allowance - meter->fuel;
    script->payer = NULL;
    meter->fuel = ticks_fuel;
}

static void drop_ended(tt_script *script)
{
    int kept = 0;
    for (int i = 0; i < script->timers.count; i++)
        if (!is_over(&script->timers.items[i]))
            script->timers.items[kept++] = script->timers.items[i];
    script->timers.count = kept;
}

void tt_ring_timers(lua_State *lua)
{
    tt_script *script = tt_script_of(lua);
    for (int i = 0; i < script->timers.count; i++) {
        tt_timer *timer = &script->timers.items[i];
        if (!is_over(timer) && timer->due <= script->level->tick)
            (timer->payer ? ring_for_seat : ring)(lua, timer);
    }
    drop_ended(script);
}

static int compare_numbers(const void *a, const void *b)
{
    const tt_timer *first = a, *second = b;
    return (first->number > second->number) - (first->number < second->number);
}

static int cancel(lua_State *lua)
{
    const tt_script *script = tt_script_of(lua);
    tt_timer wanted = {.number = (int64_t)tt_check_self(lua, TT_TIMER)->key};
    tt_timer *timer =
        bsearch(&wanted, script->timers.items, script->timers.count, sizeof wanted, compare_numbers);
    if (timer && !is_over(timer))
        end(lua, timer);
    return 0;
}

static const tt_member members[] = {{"cancel", .call = cancel}};

const tt_class_rules tt_timer_class = {"timer", "a timer", members, TT_COUNT_OF(members)};
