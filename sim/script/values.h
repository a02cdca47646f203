/* Values on their way between Lua and the simulation. Scripts count in tiles and seconds, with Lua's floats,
 * so Lua does those sums: C never holds one. `what` names a value for errors. */
#ifndef TT_SCRIPT_VALUES_H
#define TT_SCRIPT_VALUES_H

#include "sim/script/object.h"

_Noreturn void tt_refuse_value(lua_State *lua, int index, const char *what, const char *expected);

void tt_push_fraction(lua_State *lua, int64_t numerator, int32_t denominator);

static inline void tt_push_length(lua_State *lua, int32_t length)
{
    tt_push_fraction(lua, length, TT_TILE);
}

/* A table with x and y. */
void tt_push_point(lua_State *lua, tt_vec point);
void tt_push_value(lua_State *lua, const tt_variable *variable, int32_t value);

int32_t tt_check_whole(lua_State *lua, int index, const char *what, int32_t least);

/* The whole number nearest to `scale` times it. */
int32_t tt_check_scaled(lua_State *lua, int index, const char *what, int32_t scale);

/* Far outside any map stays outside. */
int32_t tt_check_length(lua_State *lua, int index, const char *what);
int32_t tt_check_ticks(lua_State *lua, int index, const char *what);

/* {x, y}, or anything with an x and a y. */
tt_vec tt_check_point(lua_State *lua, int index, const char *what);

/* The index of a name. `kind` is such as "unit type". */
int tt_check_choice(lua_State *lua, int index, const char *kind, tt_names names);

tt_entity tt_check_entity(lua_State *lua, int index, const char *what);

/* Each takes names in place of teams. The second takes one, or a list. */
tt_team *tt_check_team(lua_State *lua, int index, const char *what);
tt_team_set tt_check_teams(lua_State *lua, int index, const char *what);

int32_t tt_check_value(lua_State *lua, int index, const tt_variable *variable);

/* Replaces the table at `index`, or nil, and all above it by the values of these keys. It may have no other.
 */
void tt_spread_options(lua_State *lua, int index, tt_names keys);

#endif
