#include "proto/message/briefing.h"

#include <string.h>

static const ttp_member team_members[] = {
    TTP_MEMBER(ttp_team, name, ttp_text_shape),
    TTP_MEMBER(ttp_team, allies, ttp_int32_shape),
    TTP_MEMBER(ttp_team, opponents, ttp_int32_shape),
    TTP_OPTIONAL(ttp_team, colour, ttp_text_shape),
};
static const ttp_shape team_shape = TTP_MAP_SHAPE(ttp_team, team_members);
static const ttp_shape teams_shape = TTP_ARRAY_SHAPE(team_shape);

static const ttp_member unit_members[] = {
    TTP_MEMBER(ttp_unit_type, name, ttp_text_shape),
    TTP_MEMBER(ttp_unit_type, health, ttp_int32_shape),
    TTP_MEMBER(ttp_unit_type, radius, ttp_int32_shape),
    TTP_MEMBER(ttp_unit_type, sight, ttp_int32_shape),
    TTP_MEMBER(ttp_unit_type, speed, ttp_int32_shape),
    TTP_OPTIONAL(ttp_unit_type, weapon, ttp_text_shape),
    TTP_OPTIONAL(ttp_unit_type, flying, ttp_bool_shape),
    TTP_OPTIONAL(ttp_unit_type, footprint, ttp_point_shape),
    TTP_OPTIONAL(ttp_unit_type, armour, ttp_text_shape),
    TTP_OPTIONAL(ttp_unit_type, vital, ttp_bool_shape),
    TTP_OPTIONAL(ttp_unit_type, pickup, ttp_bool_shape),
    TTP_OPTIONAL(ttp_unit_type, score, ttp_int32_shape),
    TTP_OPTIONAL(ttp_unit_type, contact, ttp_int32_shape),
    TTP_OPTIONAL(ttp_unit_type, cost, ttp_amounts_shape),
    TTP_OPTIONAL(ttp_unit_type, time, ttp_int32_shape),
    TTP_OPTIONAL(ttp_unit_type, supply, ttp_int32_shape),
    TTP_OPTIONAL(ttp_unit_type, provides, ttp_int32_shape),
    {"requires", &ttp_texts_shape, offsetof(ttp_unit_type, prerequisites), true},
    TTP_OPTIONAL(ttp_unit_type, trains, ttp_texts_shape),
    TTP_OPTIONAL(ttp_unit_type, builds, ttp_texts_shape),
    TTP_OPTIONAL(ttp_unit_type, gathers, ttp_texts_shape),
    TTP_OPTIONAL(ttp_unit_type, accepts, ttp_texts_shape),
    TTP_OPTIONAL(ttp_unit_type, yields, ttp_text_shape),
    TTP_OPTIONAL(ttp_unit_type, look, ttp_unit_look_shape),
};
static const ttp_shape unit_shape = TTP_MAP_SHAPE(ttp_unit_type, unit_members);
static const ttp_shape units_shape = TTP_ARRAY_SHAPE(unit_shape);

static const ttp_member weapon_members[] = {
    TTP_MEMBER(ttp_weapon, name, ttp_text_shape),
    TTP_MEMBER(ttp_weapon, damage, ttp_int32_shape),
    TTP_MEMBER(ttp_weapon, range, ttp_int32_shape),
    TTP_MEMBER(ttp_weapon, reload, ttp_int32_shape),
    TTP_MEMBER(ttp_weapon, blast, ttp_int32_shape),
    TTP_OPTIONAL(ttp_weapon, heals, ttp_bool_shape),
    TTP_OPTIONAL(ttp_weapon, hits_ground, ttp_bool_shape),
    TTP_OPTIONAL(ttp_weapon, hits_air, ttp_bool_shape),
    TTP_OPTIONAL(ttp_weapon, friendly_fire, ttp_bool_shape),
    TTP_OPTIONAL(ttp_weapon, min_range, ttp_int32_shape),
    TTP_OPTIONAL(ttp_weapon, speed, ttp_int32_shape),
    TTP_OPTIONAL(ttp_weapon, against, ttp_amounts_shape),
    TTP_OPTIONAL(ttp_weapon, bullet, ttp_int32_shape),
    TTP_OPTIONAL(ttp_weapon, shots, ttp_int32_shape),
    TTP_OPTIONAL(ttp_weapon, direction, ttp_point_shape),
    TTP_OPTIONAL(ttp_weapon, colour, ttp_text_shape),
};
static const ttp_shape weapon_shape = TTP_MAP_SHAPE(ttp_weapon, weapon_members);
static const ttp_shape weapons_shape = TTP_ARRAY_SHAPE(weapon_shape);

static const ttp_member briefing_members[] = {
    TTP_MEMBER(ttp_briefing, name, ttp_text_shape),
    TTP_MEMBER(ttp_briefing, tick_rate, ttp_int32_shape),
    TTP_MEMBER(ttp_briefing, scale, ttp_int32_shape),
    TTP_MEMBER(ttp_briefing, fog, ttp_bool_shape),
    TTP_MEMBER(ttp_briefing, teams, teams_shape),
    TTP_MEMBER(ttp_briefing, units, units_shape),
    TTP_MEMBER(ttp_briefing, weapons, weapons_shape),
    TTP_OPTIONAL(ttp_briefing, resources, ttp_texts_shape),
    TTP_OPTIONAL(ttp_briefing, supply_limit, ttp_int32_shape),
    TTP_OPTIONAL(ttp_briefing, description, ttp_text_shape),
    TTP_OPTIONAL(ttp_briefing, commands, ttp_own_commands_shape),
    TTP_OPTIONAL(ttp_briefing, events, ttp_own_events_shape),
};

static bool read_briefing(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    const ttp_briefing *briefing = value;
    return ttp_read_map(in, shape, object, value) && briefing->tick_rate > 0 && briefing->scale > 0 &&
           briefing->teams.count < 32;
}

const ttp_shape ttp_briefing_shape = {
    "a description of a game",   sizeof(ttp_briefing),          ttp_write_map, read_briefing,
    .members = briefing_members, TTP_COUNT_OF(briefing_members)};

const ttp_unit_type *ttp_briefing_unit(const ttp_briefing *game, const char *name)
{
    for (int i = 0; name && i < game->units.count; i++)
        if (strcmp(game->units.items[i].name, name) == 0)
            return &game->units.items[i];
    return NULL;
}

const ttp_weapon *ttp_briefing_weapon(const ttp_briefing *game, const char *name)
{
    for (int i = 0; name && i < game->weapons.count; i++)
        if (strcmp(game->weapons.items[i].name, name) == 0)
            return &game->weapons.items[i];
    return NULL;
}

const ttp_own_command *ttp_briefing_command(const ttp_briefing *game, const char *name)
{
    for (int i = 0; name && i < game->commands.count; i++)
        if (strcmp(game->commands.items[i].name, name) == 0)
            return &game->commands.items[i];
    return NULL;
}
