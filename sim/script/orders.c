/* Orders from a script. They are commands like a player's, but need no seat. */
#include "sim/control/commands.h"
#include "sim/script/values.h"

enum { ORDER_FUEL = 200, UNIT_FUEL = 30 };

enum { SELF = 1, VERB, TO, TARGET, UNIT, QUEUE, UNITS };
static const char *const options[] = {"to", "target", "unit", "queue", "units"};

static void add_unit(lua_State *lua, tt_entity unit)
{
    bool is_newborn = unit.slot >= unit.level->sorted_count;
    tt_charge(lua,
              UNIT_FUEL + (is_newborn ? (unit.level->entities.count - unit.slot) / TT_WORK_FOR_A_FUEL : 0));
    if (tt_entity_exists(unit) && tt_entity_is_alive(unit))
        TT_APPEND(tt_script_of(lua)->ordered, tt_entity_id(unit));
}

/* The dead drop out. */
static void list_units(lua_State *lua, const tt_team *team, tt_command *command)
{
    tt_script *script = tt_script_of(lua);
    bool is_one = tt_to_object(lua, SELF, TT_ENTITY);
    script->ordered.count = 0;
    command->all_units = !is_one && lua_isnil(lua, UNITS);
    if (is_one)
        add_unit(lua, tt_check_entity(lua, SELF, "the unit"));
    else if (command->all_units)
        tt_charge(lua, (int64_t)UNIT_FUEL * team->living);
    else if (!lua_istable(lua, UNITS))
        tt_refuse_value(lua, UNITS, "\"units\"", "a list of entities");
    for (lua_Integer i = 1; !is_one && !command->all_units && lua_rawgeti(lua, UNITS, i) != LUA_TNIL; i++) {
        add_unit(lua, tt_check_entity(lua, lua_gettop(lua), "each of \"units\""));
        lua_pop(lua, 1);
    }
    command->units = script->ordered.items;
    command->unit_count = script->ordered.count;
}

static tt_command read_order(lua_State *lua, const tt_team *team)
{
    tt_names verbs = tt_verb_names();
    verbs.count = TT_DO_STEER; /* the rest are a seat's */
    tt_command command = {team->index, TT_NO_SEAT, tt_check_choice(lua, VERB, "order", verbs),
                          .is_queued = lua_toboolean(lua, QUEUE)};
    const tt_verb_rules *needs = tt_verb_rules_of(command.verb);
    if (needs->takes_point)
        command.to = tt_check_point(lua, TO, "\"to\"");
    if (needs->takes_target) {
        tt_entity target = tt_check_entity(lua, TARGET, "\"target\"");
        command.target = tt_entity_exists(target) ? tt_entity_id(target) : TT_NO_ID;
    }
    if (needs->takes_type)
        command.type = tt_check_choice(lua, UNIT, "unit type", tt_game_type_names(tt_team_level(team)->game));
    list_units(lua, team, &command);
    return command;
}

int tt_give_order(lua_State *lua, tt_team *team)
{
    bool is_one = tt_to_object(lua, SELF, TT_ENTITY);
    tt_spread_options(lua, TO, TT_NAMES(options, TT_COUNT_OF(options) - is_one));
    tt_charge(lua, ORDER_FUEL);
    tt_command command = read_order(lua, team);
    tt_verdict verdict = tt_command_units(team, &command);
    lua_pushboolean(lua, verdict == TT_ACCEPTED);
    lua_pushstring(lua, verdict == TT_ACCEPTED ? NULL : tt_verdict_text(verdict));
    return 2;
}
