#include "proto/message/briefing.h"

#include <string.h>

static const ttp_member team_members[] = {
    TTP_MEMBER(ttp_team, name, ttp_text_shape),
    TTP_MEMBER(ttp_team, allies, ttp_int32_shape),
    TTP_MEMBER(ttp_team, opponents, ttp_int32_shape),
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
};
static const ttp_shape unit_shape = TTP_MAP_SHAPE(ttp_unit_type, unit_members);
static const ttp_shape units_shape = TTP_ARRAY_SHAPE(unit_shape);

static const ttp_member weapon_members[] = {
    TTP_MEMBER(ttp_weapon, name, ttp_text_shape),   TTP_MEMBER(ttp_weapon, damage, ttp_int32_shape),
    TTP_MEMBER(ttp_weapon, range, ttp_int32_shape), TTP_MEMBER(ttp_weapon, reload, ttp_int32_shape),
    TTP_MEMBER(ttp_weapon, blast, ttp_int32_shape),
};
static const ttp_shape weapon_shape = TTP_MAP_SHAPE(ttp_weapon, weapon_members);
static const ttp_shape weapons_shape = TTP_ARRAY_SHAPE(weapon_shape);

static const ttp_member briefing_members[] = {
    TTP_MEMBER(ttp_briefing, name, ttp_text_shape),   TTP_MEMBER(ttp_briefing, tick_rate, ttp_int32_shape),
    TTP_MEMBER(ttp_briefing, scale, ttp_int32_shape), TTP_MEMBER(ttp_briefing, fog, ttp_bool_shape),
    TTP_MEMBER(ttp_briefing, teams, teams_shape),     TTP_MEMBER(ttp_briefing, units, units_shape),
    TTP_MEMBER(ttp_briefing, weapons, weapons_shape),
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

static const ttp_member level_members[] = {
    TTP_MEMBER(ttp_level, name, ttp_text_shape),   TTP_MEMBER(ttp_level, level_run, ttp_int32_shape),
    TTP_MEMBER(ttp_level, width, ttp_int32_shape), TTP_MEMBER(ttp_level, height, ttp_int32_shape),
    TTP_MEMBER(ttp_level, walls, ttp_bytes_shape),
};

/* A level outlasts its message, so its walls are copied into the zone. */
static bool read_level(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    ttp_level *level = value;
    if (!ttp_read_map(in, shape, object, value) || level->width <= 0 || level->height <= 0 ||
        level->walls.size != (uint64_t)level->height * ttp_level_row_bytes(level))
        return false;
    level->walls.data =
        memcpy(ttp_zone_allocate(in->zone, level->walls.size, 1), level->walls.data, level->walls.size);
    return true;
}

const ttp_shape ttp_level_shape = {
    "a level whose walls fit its size", sizeof(ttp_level),           ttp_write_map, read_level,
    .members = level_members,           TTP_COUNT_OF(level_members), "level"};
