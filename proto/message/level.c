#include "proto/message/level.h"

static const ttp_shape outline_shape = TTP_ARRAY_SHAPE(ttp_point_shape);
static const ttp_shape outlines_shape = TTP_ARRAY_SHAPE(outline_shape);

static const ttp_member objective_members[] = {
    TTP_MEMBER(ttp_objective, rule, ttp_text_shape),     TTP_MEMBER(ttp_objective, depth, ttp_int32_shape),
    TTP_OPTIONAL(ttp_objective, team, ttp_text_shape),   TTP_OPTIONAL(ttp_objective, text, ttp_text_shape),
    TTP_OPTIONAL(ttp_objective, names, ttp_texts_shape), TTP_OPTIONAL(ttp_objective, zones, outlines_shape),
};
static const ttp_shape objective_shape = TTP_MAP_SHAPE(ttp_objective, objective_members);
static const ttp_shape objectives_shape = TTP_ARRAY_SHAPE(objective_shape);

static const ttp_member level_members[] = {
    TTP_MEMBER(ttp_level, name, ttp_text_shape),
    TTP_MEMBER(ttp_level, level_run, ttp_int32_shape),
    TTP_MEMBER(ttp_level, width, ttp_int32_shape),
    TTP_MEMBER(ttp_level, height, ttp_int32_shape),
    TTP_MEMBER(ttp_level, walls, ttp_kept_bytes_shape),
    TTP_OPTIONAL(ttp_level, window, ttp_point_shape),
    TTP_OPTIONAL(ttp_level, objectives, objectives_shape),
    TTP_OPTIONAL(ttp_level, look, ttp_level_look_shape),
};

static bool read_level(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    const ttp_level *level = value;
    return ttp_read_map(in, shape, object, value) && level->width > 0 && level->height > 0 &&
           level->walls.size == (uint64_t)level->height * ttp_level_row_bytes(level);
}

const ttp_shape ttp_level_shape = {
    "a level whose walls fit its size", sizeof(ttp_level),           ttp_write_map, read_level,
    .members = level_members,           TTP_COUNT_OF(level_members), "level"};
