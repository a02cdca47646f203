/* A team, as scripts see it. */
#include "sim/control/books.h"
#include "sim/control/deeds.h"
#include "sim/script/values.h"

static tt_team *team_of(lua_State *lua, const tt_object *self)
{
    return &tt_level_of(lua)->teams.items[self->key];
}

static void get_name(lua_State *lua, const tt_object *self)
{
    lua_pushstring(lua, team_of(lua, self)->rules->name);
}

static void get_opponents(lua_State *lua, const tt_object *self)
{
    tt_push_teams(lua, team_of(lua, self)->rules->opponents);
}

static void get_allies(lua_State *lua, const tt_object *self)
{
    tt_push_teams(lua, team_of(lua, self)->rules->allies);
}

static void get_seats(lua_State *lua, const tt_object *self)
{
    const tt_team *team = team_of(lua, self);
    lua_createtable(lua, team->player_count, 0);
    for (int seat = 0; seat < team->player_count; seat++) {
        tt_push_seat(lua, team, seat);
        lua_rawseti(lua, -2, 1 + seat);
    }
}

static void get_score(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, team_of(lua, self)->score);
}

static void set_score(lua_State *lua, const tt_object *self)
{
    tt_set_score(team_of(lua, self), tt_check_whole(lua, 3, "score", INT32_MIN));
}

static void get_living(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, team_of(lua, self)->living);
}

static void get_is_alive(lua_State *lua, const tt_object *self)
{
    lua_pushboolean(lua, tt_team_is_alive(team_of(lua, self)));
}

static void get_standing(lua_State *lua, const tt_object *self)
{
    lua_pushstring(
        lua, tt_value_name(tt_level_of(lua)->game, TT_KIND_STANDING, tt_team_standing(team_of(lua, self))));
}

static void get_endures(lua_State *lua, const tt_object *self)
{
    lua_pushboolean(lua, team_of(lua, self)->endures);
}

static void set_endures(lua_State *lua, const tt_object *self)
{
    tt_set_endurance(team_of(lua, self), lua_toboolean(lua, 3));
}

static tt_team *check_self(lua_State *lua)
{
    return team_of(lua, tt_check_self(lua, TT_TEAM_OBJECT));
}

static int all_dead(lua_State *lua)
{
    lua_pushboolean(lua, tt_team_is_all_dead(check_self(lua)));
    return 1;
}

static int opposes(lua_State *lua)
{
    const tt_team *team = check_self(lua);
    lua_pushboolean(lua, tt_team_opposes(team, tt_check_team(lua, 2, "the other")));
    return 1;
}

static int entities(lua_State *lua)
{
    tt_push_entities_of(lua, tt_team_bit(check_self(lua)->index), 2);
    return 1;
}

static int give_order(lua_State *lua)
{
    return tt_give_order(lua, check_self(lua));
}

static int defeat(lua_State *lua)
{
    tt_defeat(check_self(lua));
    return 0;
}

static int draw_number(lua_State *lua)
{
    tt_team *team = check_self(lua);
    lua_pushinteger(lua, 1 + tt_random_below(&team->random, tt_check_whole(lua, 2, "the bound", 1)));
    return 1;
}

static const tt_member members[] = {
    {"name", .get = get_name},           {"level", .get = tt_get_level},
    {"opponents", .get = get_opponents}, {"allies", .get = get_allies},
    {"seats", .get = get_seats},         {"score", .get = get_score, set_score},
    {"living", .get = get_living},       {"is_alive", .get = get_is_alive},
    {"standing", .get = get_standing},   {"endures", .get = get_endures, set_endures},
    {"all_dead", .call = all_dead},      {"opposes", .call = opposes},
    {"entities", .call = entities},      {"give_order", .call = give_order},
    {"defeat", .call = defeat},          {"random", .call = draw_number},
};

const tt_class_rules tt_team_class = {"team", "a team", members, TT_COUNT_OF(members)};
