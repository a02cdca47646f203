/* Shapes of single values. */
#include "proto/wire/shape.h"

#include <string.h>

static bool read_integer(const msgpack_object *object, int64_t most, int64_t *value)
{
    if (object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && object->via.u64 <= (uint64_t)most)
        *value = (int64_t)object->via.u64;
    else if (object->type == MSGPACK_OBJECT_NEGATIVE_INTEGER && object->via.i64 >= -most - 1)
        *value = object->via.i64;
    else
        return false;
    return true;
}

static void write_int32(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    msgpack_pack_int32(out, *(const int32_t *)value);
}

static bool read_int32(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    int64_t wide = 0;
    bool is_read = read_integer(object, INT32_MAX, &wide);
    *(int32_t *)value = (int32_t)wide;
    return is_read;
}

static bool is_zero(const void *value)
{
    return *(const int32_t *)value == 0;
}

static void write_int64(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    msgpack_pack_int64(out, *(const int64_t *)value);
}

static bool read_int64(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    return read_integer(object, INT64_MAX, value);
}

static void write_uint64(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    msgpack_pack_uint64(out, *(const uint64_t *)value);
}

static bool read_uint64(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    if (object->type != MSGPACK_OBJECT_POSITIVE_INTEGER)
        return false;
    *(uint64_t *)value = object->via.u64;
    return true;
}

static void write_bool(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    if (*(const bool *)value)
        msgpack_pack_true(out);
    else
        msgpack_pack_false(out);
}

static bool read_bool(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    if (object->type != MSGPACK_OBJECT_BOOLEAN)
        return false;
    *(bool *)value = object->via.boolean;
    return true;
}

static bool is_false(const void *value)
{
    return !*(const bool *)value;
}

void ttp_pack_text(msgpack_packer *out, const char *text)
{
    if (text)
        msgpack_pack_str_with_body(out, text, strlen(text));
    else
        msgpack_pack_nil(out);
}

static void write_text(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    ttp_pack_text(out, *(const char *const *)value);
}

static bool read_text(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    if (object->type != MSGPACK_OBJECT_STR)
        return shape == &ttp_text_or_nil_shape && object->type == MSGPACK_OBJECT_NIL;
    msgpack_object_str text = object->via.str;
    const char *copy = memcpy(ttp_zone_allocate(in->zone, (size_t)text.size + 1, 1), text.ptr, text.size);
    *(const char **)value = copy;
    return strlen(copy) == text.size;
}

static bool is_text_absent(const void *value)
{
    return !*(const char *const *)value;
}

static void write_bytes(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    const ttp_bytes *bytes = value;
    msgpack_pack_bin_with_body(out, bytes->data, bytes->size);
}

static bool read_bytes(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    if (object->type != MSGPACK_OBJECT_BIN)
        return false;
    *(ttp_bytes *)value = (ttp_bytes){(const uint8_t *)object->via.bin.ptr, object->via.bin.size};
    return true;
}

static ttp_bytes copy_into(msgpack_zone *zone, ttp_bytes bytes)
{
    return (ttp_bytes){memcpy(ttp_zone_allocate(zone, bytes.size, 1), bytes.data, bytes.size), bytes.size};
}

static bool read_kept_bytes(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    ttp_bytes *bytes = value;
    bool is_read = read_bytes(in, shape, object, bytes);
    if (is_read && bytes->size > 0)
        *bytes = copy_into(in->zone, *bytes);
    return is_read;
}

static void write_raw(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    const ttp_bytes *packed = value;
    out->callback(out->data, (const char *)packed->data, packed->size);
}

static bool read_raw_map(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    if (object->type != MSGPACK_OBJECT_MAP)
        return false;
    ttp_buffer packed = {0};
    msgpack_packer packer = ttp_packer(&packed);
    msgpack_pack_object(&packer, *object);
    *(ttp_bytes *)value = copy_into(in->zone, ttp_buffer_bytes(&packed));
    ttp_buffer_free(&packed);
    return true;
}

static bool are_bytes_absent(const void *value)
{
    return ((const ttp_bytes *)value)->size == 0;
}

const ttp_shape ttp_int32_shape = {"a whole number of 32 bits", sizeof(int32_t), write_int32, read_int32,
                                   .is_absent = is_zero};
const ttp_shape ttp_int64_shape = {"a whole number", sizeof(int64_t), write_int64, .read = read_int64};
const ttp_shape ttp_uint64_shape = {"a whole number from 0", sizeof(uint64_t), write_uint64,
                                    .read = read_uint64};
const ttp_shape ttp_bool_shape = {"true or false", sizeof(bool), write_bool, read_bool,
                                  .is_absent = is_false};
const ttp_shape ttp_text_shape = {"text", sizeof(char *), write_text, read_text, .is_absent = is_text_absent};
const ttp_shape ttp_text_or_nil_shape = {"text or nil", sizeof(char *), write_text, .read = read_text};
const ttp_shape ttp_bytes_shape = {"binary data", sizeof(ttp_bytes), write_bytes, .read = read_bytes};
const ttp_shape ttp_kept_bytes_shape = {"binary data", sizeof(ttp_bytes), write_bytes, read_kept_bytes,
                                        .is_absent = are_bytes_absent};
const ttp_shape ttp_raw_map_shape = {"a map", sizeof(ttp_bytes), write_raw, read_raw_map,
                                     .is_absent = are_bytes_absent};
const ttp_shape ttp_texts_shape = TTP_ARRAY_SHAPE(ttp_text_shape);
