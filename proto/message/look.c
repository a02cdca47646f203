#include "proto/message/look.h"

static const ttp_member unit_members[] = {
    TTP_OPTIONAL(ttp_unit_look, shape, ttp_text_shape),
    TTP_OPTIONAL(ttp_unit_look, colour, ttp_text_shape),
    TTP_OPTIONAL(ttp_unit_look, size, ttp_int32_shape),
    TTP_OPTIONAL(ttp_unit_look, sprite, ttp_kept_bytes_shape),
    TTP_OPTIONAL(ttp_unit_look, sprite_type, ttp_text_shape),
    TTP_OPTIONAL(ttp_unit_look, turns, ttp_bool_shape),
};

/* An empty look still says something: that the unit does not turn. */
static bool read_unit_look(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    ((ttp_unit_look *)value)->is_given = true;
    return ttp_read_map(in, shape, object, value);
}

static bool is_unit_look_absent(const void *value)
{
    return !((const ttp_unit_look *)value)->is_given;
}

const ttp_shape ttp_unit_look_shape = {"a map",
                                       sizeof(ttp_unit_look),
                                       ttp_write_map,
                                       read_unit_look,
                                       is_unit_look_absent,
                                       .members = unit_members,
                                       TTP_COUNT_OF(unit_members)};

static const ttp_member level_members[] = {
    TTP_OPTIONAL(ttp_level_look, ground, ttp_text_shape),
    TTP_OPTIONAL(ttp_level_look, walls, ttp_text_shape),
    TTP_OPTIONAL(ttp_level_look, pattern, ttp_text_shape),
};

static bool is_level_look_absent(const void *value)
{
    const ttp_level_look *look = value;
    return !look->ground && !look->walls && !look->pattern;
}

const ttp_shape ttp_level_look_shape = {"a map",
                                        sizeof(ttp_level_look),
                                        ttp_write_map,
                                        ttp_read_map,
                                        is_level_look_absent,
                                        .members = level_members,
                                        TTP_COUNT_OF(level_members)};
