/* The controllers that call hooks. stage.c says when in a tick each runs. */
#include "sim/control/controllers.h"
#include "sim/control/strike.h"
#include "sim/script/values.h"

typedef void entity_hook(lua_State *lua, tt_entity entity);

/* Calls it for each in `script->due`. */
static void take_turns(lua_State *lua, entity_hook *hook)
{
    tt_script *script = tt_script_of(lua);
    tt_ranking_sort(&script->due);
    for (int i = 0; i < script->due.ranks.count; i++)
        hook(lua, (tt_entity){script->level, script->due.ranks.items[i].item});
}

static void add_due(tt_entity entity)
{
    tt_ranking_add(&entity.level->script->due, tt_turn_of(entity), entity.slot);
}

/* Returns whether there is any. */
static bool find_due_with(tt_level *level, int field)
{
    tt_ranking_clear(&level->script->due);
    TT_EACH_HAVING (entity, level, field)
        add_due(entity);
    return level->script->due.ranks.count > 0;
}

void tt_greet(lua_State *lua, tt_entity newborn)
{
    tt_set(newborn, TT_IS_NEW, false);
    if (!tt_entity_is_alive(newborn) || !tt_is_hooked(tt_script_of(lua), TT_ON_SPAWN))
        return;
    tt_push_entity(lua, newborn);
    tt_call_hooks(lua, TT_ON_SPAWN, 0, 1);
}

static int greet_newborns(lua_State *lua)
{
    find_due_with(tt_level_of(lua), TT_IS_NEW);
    take_turns(lua, tt_greet);
    return 0;
}

void tt_control_spawn_hooks(tt_level *level)
{
    if (!level->script)
        return;
    tt_script_begin_tick(level->script);
    if (level->has_newborns)
        tt_script_run(level->script, greet_newborns, NULL);
}

static void run_files(lua_State *lua, tt_choices modules)
{
    for (int i = 0; i < modules.count; i++) {
        tt_require(lua, modules.items[i]);
        lua_pop(lua, 1);
    }
}

static int start(lua_State *lua)
{
    const tt_level *level = tt_level_of(lua);
    run_files(lua, level->game->scripts);
    run_files(lua, level->rules->scripts);
    greet_newborns(lua);
    tt_call_hooks(lua, TT_ON_START, 0, 0);
    return 0;
}

/* A bit for each watched zone. */
static uint32_t zones_round(lua_State *lua, tt_entity entity)
{
    const tt_script *script = tt_script_of(lua);
    uint32_t inside = 0;
    int64_t work = 0;
    for (int i = 0; i < script->watched_count && tt_entity_is_alive(entity); i++)
        inside |= (uint32_t)tt_zones_contain(script->watched[i], tt_entity_position(entity), &work) << i;
    tt_charge(lua, work / TT_WORK_FOR_A_FUEL);
    return inside;
}

static void cross_edges(lua_State *lua, tt_entity entity, tt_hook hook, uint32_t zones)
{
    for (; zones && (hook == TT_ON_EXIT || tt_entity_is_alive(entity)); zones &= zones - 1) {
        int zone = __builtin_ctz(zones);
        tt_set(entity, TT_ZONES, (int32_t)((uint32_t)tt_get(entity, TT_ZONES) ^ UINT32_C(1) << zone));
        tt_push_entity(lua, entity);
        tt_push_zone(lua, tt_script_of(lua)->watched[zone]);
        tt_call_hooks(lua, hook, zone, 2);
    }
}

static void follow_zones(lua_State *lua, tt_entity entity)
{
    uint32_t before = tt_get(entity, TT_ZONES), now = zones_round(lua, entity);
    cross_edges(lua, entity, TT_ON_EXIT, before & ~now);
    cross_edges(lua, entity, TT_ON_ENTER, now & ~before);
}

static int tick(lua_State *lua)
{
    tt_script *script = tt_script_of(lua);
    tt_level *level = script->level;
    tt_ranking_clear(&script->due);
    for (tt_entity entity = {level, 0}; script->watched_count > 0 && entity.slot < level->entities.count;
         entity.slot++)
        if (zones_round(lua, entity) != (uint32_t)tt_get(entity, TT_ZONES))
            add_due(entity);
    take_turns(lua, follow_zones);
    tt_ring_timers(lua);
    tt_call_hooks(lua, TT_ON_TICK, 0, 0);
    return 0;
}

void tt_control_tick_hooks(tt_level *level)
{
    if (!level->script)
        return;
    if (level->tick == 0)
        tt_script_begin_tick(level->script);
    tt_script_run(level->script, level->tick == 0 ? start : tick, NULL);
}

/* Each hook gets the amount that the last has left. */
static void weigh_damage(lua_State *lua, tt_entity victim)
{
    int32_t amount = tt_get(victim, TT_HARM);
    if (!tt_entity_is_alive(victim) || tt_is_spared(victim) || amount == TT_DOOM)
        return;
    tt_set(victim, TT_HARM, 0);
    tt_push_entity(lua, victim);
    lua_pushinteger(lua, amount);
    tt_push_teams(lua, tt_get(victim, TT_HARMED_BY));
    int count = tt_push_hooks(lua, TT_ON_DAMAGE, 0), hooks = lua_gettop(lua);
    for (int number = 1; number <= count; number++, lua_settop(lua, hooks)) {
        tt_call_hook(lua, hooks, number, 3);
        if (!lua_isnil(lua, -1))
            amount = tt_clamp(tt_check_scaled(lua, -1, "what a damage hook returns", 1), 0, TT_MOST_HARM);
        lua_pushinteger(lua, amount);
        lua_replace(lua, hooks - 2);
    }
    lua_pop(lua, 4);
    tt_harm(victim, NULL, amount);
    if (tt_get(victim, TT_HARM) == 0 && tt_entity_is_alive(victim))
        tt_set(victim, TT_HARMED_BY, 0);
}

static int weigh_all_damage(lua_State *lua)
{
    take_turns(lua, weigh_damage);
    return 0;
}

void tt_control_damage_hooks(tt_level *level)
{
    if (level->script && tt_is_hooked(level->script, TT_ON_DAMAGE) && find_due_with(level, TT_HARM))
        tt_script_run(level->script, weigh_all_damage, NULL);
}

static void mourn(lua_State *lua, tt_entity entity)
{
    follow_zones(lua, entity);
    tt_push_entity(lua, entity);
    tt_push_teams(lua, tt_get(entity, TT_HARMED_BY));
    tt_call_hooks(lua, TT_ON_DEATH, 0, 2);
}

static void see_off(lua_State *lua, tt_entity entity)
{
    follow_zones(lua, entity);
    tt_push_entity(lua, entity);
    tt_call_hooks(lua, TT_ON_LEAVE, 0, 1);
}

static void tell_events(lua_State *lua, tt_slot_run run, tt_event_kind kind, entity_hook *hook)
{
    tt_level *level = tt_level_of(lua);
    int32_t *const *events = level->events.columns;
    tt_ranking_clear(&level->script->due);
    for (int32_t slot = run.first; slot < run.first + run.count; slot++)
        if (events[TT_EVENT_KIND][slot] == (int32_t)kind)
            add_due(tt_linked_entity(level, events[TT_EVENT_ENTITY][slot]));
    take_turns(lua, hook);
}

/* A hook may bring about more of them. */
static int tell_ends(lua_State *lua)
{
    const tt_table *events = &tt_level_of(lua)->events;
    for (tt_slot_run run = {0, events->count}; run.count > 0;) {
        tell_events(lua, run, TT_EVENT_DEATH, mourn);
        tell_events(lua, run, TT_EVENT_LEAVE, see_off);
        run.first += run.count;
        run.count = events->count - run.first;
    }
    return 0;
}

void tt_control_death_hooks(tt_level *level)
{
    const uint32_t of_ends = 1 << TT_ON_DEATH | 1 << TT_ON_LEAVE | 1 << TT_ON_EXIT;
    if (level->script && (level->script->hooked & of_ends) && level->events.count > 0)
        tt_script_run(level->script, tell_ends, NULL);
}

static int tell_result(lua_State *lua)
{
    const tt_level *level = tt_level_of(lua);
    const tt_result *result = &level->mode.result;
    lua_newtable(lua);
    lua_pushstring(lua, tt_value_name(level->game, TT_KIND_OUTCOME, result->outcome));
    lua_setfield(lua, -2, "outcome");
    lua_pushstring(lua, tt_value_name(level->game, TT_KIND_REASON, result->reason));
    lua_setfield(lua, -2, "reason");
    tt_push_teams(lua, result->winners);
    lua_setfield(lua, -2, "winners");
    tt_call_hooks(lua, TT_ON_VICTORY, 0, 1);
    return 0;
}

void tt_script_tell_result(tt_level *level)
{
    tt_script_run(level->script, tell_result, NULL);
}
