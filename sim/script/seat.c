/* A seat, as scripts see it. */
#include "sim/script/values.h"

#include <string.h>

static tt_team *team_of(lua_State *lua, const tt_object *self)
{
    return &tt_level_of(lua)->teams.items[self->key / TT_MAX_SEATS];
}

static const tt_player *player_of(lua_State *lua, const tt_object *self)
{
    return &team_of(lua, self)->players[self->key % TT_MAX_SEATS];
}

static void get_team(lua_State *lua, const tt_object *self)
{
    tt_push_team(lua, team_of(lua, self));
}

static void get_number(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, (lua_Integer)(self->key % TT_MAX_SEATS));
}

static void get_unit(lua_State *lua, const tt_object *self)
{
    tt_push_entity(lua, tt_level_find(tt_level_of(lua), player_of(lua, self)->avatar.id));
}

static void get_heading(lua_State *lua, const tt_object *self)
{
    tt_push_point(lua, player_of(lua, self)->heading);
}

static void get_aim(lua_State *lua, const tt_object *self)
{
    tt_push_point(lua, player_of(lua, self)->aim);
}

static void push_text(lua_State *lua, const char *text)
{
    lua_pushlstring(lua, text, strlen(text)); /* lua_pushstring shares a string or not by its address */
    tt_admit_string(lua);
}

static void push_parameter(lua_State *lua, const tt_parameter *parameter);

static void push_items(lua_State *lua, const tt_parameter *parameter)
{
    luaL_checkstack(lua, 4, NULL);
    lua_newtable(lua);
    for (int i = 0; i < parameter->count; i++) {
        if (parameter->kind == TT_PARAMETER_MAP)
            push_text(lua, parameter->items[i].name);
        else
            lua_pushinteger(lua, 1 + i);
        push_parameter(lua, &parameter->items[i]);
        lua_rawset(lua, -3);
    }
}

static void push_parameter(lua_State *lua, const tt_parameter *parameter)
{
    tt_charge(lua, 16);
    if (parameter->kind == TT_PARAMETER_LIST || parameter->kind == TT_PARAMETER_MAP)
        push_items(lua, parameter);
    else if (parameter->kind == TT_PARAMETER_TEXT)
        push_text(lua, parameter->text);
    else if (parameter->kind == TT_PARAMETER_FLAG)
        lua_pushboolean(lua, tt_name_is(parameter->text, "true"));
    else if (parameter->kind == TT_PARAMETER_NOTHING || !lua_stringtonumber(lua, parameter->text))
        lua_pushnil(lua);
}

/* A game file's values are all text, so this goes by how one looks. */
static void push_default(lua_State *lua, const char *text)
{
    if (tt_name_is(text, "true") || tt_name_is(text, "false"))
        lua_pushboolean(lua, tt_name_is(text, "true"));
    else if (!lua_stringtonumber(lua, text))
        lua_pushstring(lua, text);
}

static void get_parameters(lua_State *lua, const tt_object *self)
{
    const tt_game *game = tt_level_of(lua)->game;
    const tt_parameter *given = player_of(lua, self)->parameters;
    push_parameter(lua, given ? given : &(tt_parameter){.kind = TT_PARAMETER_MAP});
    tt_charge(lua, (int64_t)game->condition_count * (given ? 1 + given->count : 1));
    for (const tt_condition *usual = game->conditions; usual < game->conditions + game->condition_count;
         usual++) {
        if (tt_takes_default(given, usual)) {
            push_default(lua, usual->value);
            lua_setfield(lua, -2, usual->parameter);
        }
    }
}

static const tt_member members[] = {
    {"team", .get = get_team},       {"number", .get = get_number}, {"unit", .get = get_unit},
    {"heading", .get = get_heading}, {"aim", .get = get_aim},       {"parameters", .get = get_parameters},
};

const tt_class_rules tt_seat_class = {"seat", "a seat", members, TT_COUNT_OF(members)};
