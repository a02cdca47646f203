#include "proto/message/command.h"

static void write_unit(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    const ttp_unit *unit = value;
    if (unit->text)
        ttp_pack_text(out, unit->text);
    else
        msgpack_pack_int32(out, unit->handle);
}

static bool read_handle(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    return ttp_int32_shape.read(in, &ttp_int32_shape, object, &((ttp_unit *)value)->handle);
}

static bool read_id(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    return ttp_text_shape.read(in, &ttp_text_shape, object, &((ttp_unit *)value)->text);
}

static bool is_unit_absent(const void *value)
{
    return !ttp_unit_is_given(value);
}

static void write_selection(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    const ttp_selection *selection = value;
    if (selection->is_all)
        ttp_pack_text(out, "all");
    else
        ttp_write_array(out, shape, &selection->listed);
}

static bool read_selection(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    ttp_selection *selection = value;
    selection->is_all = ttp_is_text(object, "all");
    return selection->is_all || ttp_read_array(in, shape, object, &selection->listed);
}

static bool is_selection_absent(const void *value)
{
    return !ttp_selection_is_given(value);
}

static bool read_point(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    return ((ttp_point *)value)->is_given = ttp_read_tuple(in, shape, object, value);
}

static bool is_point_absent(const void *value)
{
    return !((const ttp_point *)value)->is_given;
}

static const ttp_member point_members[] = {
    TTP_MEMBER(ttp_point, x, ttp_int32_shape),
    TTP_MEMBER(ttp_point, y, ttp_int32_shape),
};
const ttp_shape ttp_point_shape = {"[x, y]",
                                   sizeof(ttp_point),
                                   ttp_write_tuple,
                                   read_point,
                                   is_point_absent,
                                   .members = point_members,
                                   TTP_COUNT_OF(point_members)};

static void write_value(msgpack_packer *out, const ttp_shape *shape, const void *any)
{
    const ttp_value *value = any;
    if (value->kind == TTP_A_NUMBER)
        msgpack_pack_int32(out, value->number);
    else if (value->kind == TTP_A_FLAG)
        ttp_bool_shape.write(out, &ttp_bool_shape, &(bool){value->number});
    else if (value->kind == TTP_A_POINT)
        ttp_write_tuple(out, &ttp_point_shape, &value->point);
    else
        ttp_pack_text(out, value->text);
}

static bool read_value(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *any)
{
    ttp_value *value = any;
    switch (object->type) {
    case MSGPACK_OBJECT_NIL: return true;
    case MSGPACK_OBJECT_BOOLEAN: *value = (ttp_value){TTP_A_FLAG, .number = object->via.boolean}; return true;
    case MSGPACK_OBJECT_STR:
        value->kind = TTP_A_TEXT;
        return ttp_text_shape.read(in, &ttp_text_shape, object, &value->text);
    case MSGPACK_OBJECT_ARRAY:
        value->kind = TTP_A_POINT;
        return read_point(in, &ttp_point_shape, object, &value->point);
    default:
        value->kind = TTP_A_NUMBER;
        return ttp_int32_shape.read(in, &ttp_int32_shape, object, &value->number);
    }
}

static const ttp_shape value_shape = {"a value", sizeof(ttp_value), write_value, .read = read_value};
static const ttp_member argument_members[] = {
    TTP_MEMBER(ttp_argument, name, ttp_text_shape),
    TTP_MEMBER(ttp_argument, value, value_shape),
};
static const ttp_shape argument_shape = TTP_MAP_SHAPE(ttp_argument, argument_members);
static const ttp_shape arguments_shape =
    TTP_PAIRS_SHAPE(argument_shape, "a map from names to whole numbers, flags, names or [x, y]");

/* A client cannot use lasting ids: their birth numbers would let it count what it has not seen. */
static const ttp_shape handle_shape = {"a handle", sizeof(ttp_unit), write_unit, read_handle,
                                       .is_absent = is_unit_absent};
static const ttp_shape handles_shape = {"\"all\" or a list of handles",
                                        sizeof(ttp_selection),
                                        write_selection,
                                        read_selection,
                                        is_selection_absent,
                                        .element = &handle_shape};

static const ttp_member command_members[] = {
    TTP_OPTIONAL(ttp_command, id, ttp_int32_shape),
    {"do", &ttp_text_shape, offsetof(ttp_command, verb), false},
    TTP_OPTIONAL(ttp_command, units, handles_shape),
    TTP_OPTIONAL(ttp_command, to, ttp_point_shape),
    TTP_OPTIONAL(ttp_command, target, handle_shape),
    TTP_OPTIONAL(ttp_command, unit, ttp_text_shape),
    TTP_OPTIONAL(ttp_command, direction, ttp_point_shape),
    TTP_OPTIONAL(ttp_command, queue, ttp_bool_shape),
    TTP_OPTIONAL(ttp_command, args, arguments_shape),
};
const ttp_shape ttp_command_shape = TTP_MESSAGE_SHAPE(ttp_command, command_members, "command");

static const ttp_shape id_shape = {"an id", sizeof(ttp_unit), write_unit, read_id,
                                   .is_absent = is_unit_absent};
static const ttp_shape ids_shape = {
    "\"all\" or a list of ids", sizeof(ttp_selection), write_selection, read_selection,
    is_selection_absent,        .element = &id_shape};

static const ttp_member recorded_members[] = {
    TTP_MEMBER(ttp_command, team, ttp_text_shape),
    TTP_MEMBER(ttp_command, seat, ttp_int32_shape),
    {"do", &ttp_text_shape, offsetof(ttp_command, verb), false},
    TTP_OPTIONAL(ttp_command, units, ids_shape),
    TTP_OPTIONAL(ttp_command, to, ttp_point_shape),
    TTP_OPTIONAL(ttp_command, target, id_shape),
    TTP_OPTIONAL(ttp_command, unit, ttp_text_shape),
    TTP_OPTIONAL(ttp_command, direction, ttp_point_shape),
    TTP_OPTIONAL(ttp_command, queue, ttp_bool_shape),
    TTP_OPTIONAL(ttp_command, args, arguments_shape),
    TTP_OPTIONAL(ttp_command, cause, ttp_text_shape),
};
const ttp_shape ttp_recorded_command_shape = TTP_MAP_SHAPE(ttp_command, recorded_members);
