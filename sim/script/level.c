/* The level, as scripts see it. */
#include "sim/control/deeds.h"
#include "sim/control/guards.h"
#include "sim/control/placement.h"
#include "sim/control/vision.h"
#include "sim/script/values.h"

enum { SPAWN_FUEL = 500, EVENT_FUEL = 100, SEARCH_FUEL = 50 };

void tt_get_level(lua_State *lua, const tt_object *self)
{
    tt_push_object(lua, TT_LEVEL, 0);
}

static void get_name(lua_State *lua, const tt_object *self)
{
    lua_pushstring(lua, tt_level_of(lua)->rules->name);
}

static void get_run(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, tt_level_of(lua)->run);
}

static void get_tick(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, tt_level_of(lua)->tick);
}

static void get_time(lua_State *lua, const tt_object *self)
{
    tt_push_fraction(lua, tt_level_of(lua)->tick, tt_level_of(lua)->game->tick_rate);
}

static void get_width(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, tt_level_ground(tt_level_of(lua))->width);
}

static void get_height(lua_State *lua, const tt_object *self)
{
    lua_pushinteger(lua, tt_level_ground(tt_level_of(lua))->height);
}

static void get_teams(lua_State *lua, const tt_object *self)
{
    tt_push_teams(lua, tt_game_contenders(tt_level_of(lua)->game));
}

static void get_neutral(lua_State *lua, const tt_object *self)
{
    tt_push_team(lua, tt_level_neutral(tt_level_of(lua)));
}

static tt_level *check_self(lua_State *lua)
{
    tt_check_self(lua, TT_LEVEL);
    return tt_level_of(lua);
}

static const char *check_name(lua_State *lua)
{
    if (lua_type(lua, 2) != LUA_TSTRING)
        tt_refuse_value(lua, 2, "the name", "text");
    tt_charge(lua, SEARCH_FUEL);
    return lua_tostring(lua, 2);
}

static int ticks(lua_State *lua)
{
    check_self(lua);
    lua_pushinteger(lua, tt_check_ticks(lua, 2, "the time"));
    return 1;
}

static int team(lua_State *lua)
{
    check_self(lua);
    tt_push_team(lua, tt_check_team(lua, 2, "the team"));
    return 1;
}

static int entity(lua_State *lua)
{
    tt_level *level = check_self(lua);
    tt_id id = tt_level_true_id(level, tt_level_resolve(level, check_name(lua)));
    tt_charge(lua, tt_level_newborns(level).count / TT_WORK_FOR_A_FUEL);
    tt_push_entity(lua, tt_level_find(level, id));
    return 1;
}

static int zone(lua_State *lua)
{
    const tt_level *level = check_self(lua);
    tt_zones zones = tt_level_zones_named(level->rules, check_name(lua));
    tt_charge(lua, zones.count);
    if (zones.count > 0)
        tt_push_zone(lua, zones);
    else
        lua_pushnil(lua);
    return 1;
}

static int entities(lua_State *lua)
{
    check_self(lua);
    tt_push_entities_of(lua, ~0, 2);
    return 1;
}

static int within(lua_State *lua)
{
    check_self(lua);
    tt_vec centre = tt_check_point(lua, 2, "the centre");
    tt_charge(lua, SEARCH_FUEL);
    tt_push_entities_within(lua, centre, tt_max(tt_check_length(lua, 3, "the radius"), 0), 4);
    return 1;
}

static int32_t check_type(lua_State *lua, int index)
{
    return tt_check_choice(lua, index, "unit type", tt_game_type_names(tt_level_of(lua)->game));
}

static int has_room(lua_State *lua)
{
    const tt_level *level = check_self(lua);
    const tt_unit_type *type = &level->game->types[check_type(lua, 2)];
    tt_charge(lua, SEARCH_FUEL);
    lua_pushboolean(lua, tt_has_room_at(level, type, tt_check_point(lua, 3, "the point")));
    return 1;
}

/* Returns its number within the team. */
static int32_t check_free_seat(lua_State *lua, int index, const tt_team *team)
{
    const tt_object *seat = tt_to_object(lua, index, TT_SEAT_OBJECT);
    if (!seat || seat->key / TT_MAX_SEATS != (uint64_t)team->index)
        tt_refuse_value(lua, index, "\"seat\"", "one of the team's seats");
    int32_t number = (int32_t)(seat->key % TT_MAX_SEATS);
    tt_error error;
    if (!tt_seat_can_take_unit(team, number, &error))
        tt_raise(lua, "%s", error.text);
    return number;
}

static int spawn(lua_State *lua)
{
    enum { UNIT = 2, TEAM, AT, SEAT };
    static const char *const options[] = {"unit", "team", "at", "seat"};
    tt_level *level = check_self(lua);
    tt_spread_options(lua, UNIT, TT_NAMES(options, TT_COUNT_OF(options)));
    int32_t type = check_type(lua, UNIT);
    tt_team *owner = tt_check_team(lua, TEAM, "\"team\"");
    tt_vec at = tt_check_point(lua, AT, "\"at\"");
    int32_t seat = lua_isnil(lua, SEAT) ? TT_NO_SEAT : check_free_seat(lua, SEAT, owner);
    tt_charge(lua, SPAWN_FUEL + (level->game->types[type].body == TT_BUILDING ? level->entities.count : 0));

    tt_entity unit = tt_summon(owner, type, at);
    level->script->has_grid = false;
    if (tt_entity_exists(unit) && seat != TT_NO_SEAT)
        tt_hand_to_seat(unit, seat);
    if (tt_entity_exists(unit))
        tt_greet(lua, unit);
    tt_push_entity(lua, unit);
    return 1;
}

static int32_t link_at(lua_State *lua, int index, const char *what)
{
    return lua_isnil(lua, index) ? 0 : tt_entity_link(tt_check_entity(lua, index, what));
}

/* Without a `to`, those see it who see its entity, or else its place, or else all. */
static int emit(lua_State *lua)
{
    enum { NAME = 2, ENTITY, TARGET, TEAM, AT, AMOUNT, TO };
    static const char *const options[] = {"entity", "target", "team", "at", "amount", "to"};
    tt_level *level = check_self(lua);
    const tt_game *game = level->game;
    tt_spread_options(lua, ENTITY, TT_NAMES(options, TT_COUNT_OF(options)));
    tt_charge(lua, EVENT_FUEL);
    tt_event event = {TT_FIRST_OWN_EVENT +
                          tt_check_choice(lua, NAME, "event", TT_NAMES(game->events, game->event_count)),
                      game->team_count, .seen_by = tt_game_contenders(game)};
    event.entity = link_at(lua, ENTITY, "\"entity\"");
    event.target = link_at(lua, TARGET, "\"target\"");
    event.amount = lua_isnil(lua, AMOUNT) ? 0 : tt_check_whole(lua, AMOUNT, "\"amount\"", INT32_MIN);
    if (!lua_isnil(lua, TEAM))
        event.team = tt_check_team(lua, TEAM, "\"team\"")->index;
    else if (!lua_isnil(lua, ENTITY))
        event.team = tt_id_team(tt_to_object(lua, ENTITY, TT_ENTITY)->key);
    if (!lua_isnil(lua, AT))
        event.at = tt_ground_confine(tt_level_ground(level), tt_check_point(lua, AT, "\"at\""), 0);

    const tt_team *owner = &level->teams.items[event.team];
    if (!lua_isnil(lua, TO))
        event.seen_by &= tt_check_teams(lua, TO, "\"to\"");
    else if (!lua_isnil(lua, ENTITY))
        event.seen_by &=
            event.entity ? tt_get(tt_linked_entity(level, event.entity), TT_SEEN_BY) : owner->rules->allies;
    else if (!lua_isnil(lua, AT))
        event.seen_by = tt_who_sees(owner, event.at);
    tt_level_announce(level, &event);
    return 0;
}

static int win(lua_State *lua)
{
    tt_level *level = check_self(lua);
    tt_decree(level, TT_WIN, tt_check_teams(lua, 2, "the winner") & tt_game_contenders(level->game));
    return 0;
}

static int lose(lua_State *lua)
{
    tt_decree(check_self(lua), TT_LOSS, 0);
    return 0;
}

static int draw(lua_State *lua)
{
    tt_decree(check_self(lua), TT_DRAW, 0);
    return 0;
}

static const tt_member members[] = {
    {"name", .get = get_name},       {"run", .get = get_run},
    {"tick", .get = get_tick},       {"time", .get = get_time},
    {"width", .get = get_width},     {"height", .get = get_height},
    {"teams", .get = get_teams},     {"neutral", .get = get_neutral},
    {"ticks", .call = ticks},        {"team", .call = team},
    {"entity", .call = entity},      {"zone", .call = zone},
    {"entities", .call = entities},  {"within", .call = within},
    {"has_room", .call = has_room},  {"spawn", .call = spawn},
    {"emit", .call = emit},          {"after", .call = tt_lua_after},
    {"every", .call = tt_lua_every}, {"win", .call = win},
    {"lose", .call = lose},          {"draw", .call = draw},
};

const tt_class_rules tt_level_class = {"level", "the level", members, TT_COUNT_OF(members)};
