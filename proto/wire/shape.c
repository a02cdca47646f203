/* Shapes that hold other shapes. */
#include "proto/wire/shape.h"

#include <stdio.h>
#include <string.h>

typedef TTP_ARRAY(char) any_array;

void ttp_write(ttp_buffer *out, const ttp_shape *shape, const void *value)
{
    msgpack_packer packer = ttp_packer(out);
    shape->write(&packer, shape, value);
}

bool ttp_read(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    in->error[0] = '\0';
    memset(value, 0, shape->size);
    if (shape->read(in, shape, object, value))
        return true;
    if (!in->error[0])
        snprintf(in->error, sizeof in->error, "expected %s", shape->expected);
    return false;
}

bool ttp_is_text(const msgpack_object *object, const char *text)
{
    return object && object->type == MSGPACK_OBJECT_STR && object->via.str.size == strlen(text) &&
           memcmp(object->via.str.ptr, text, object->via.str.size) == 0;
}

const msgpack_object *ttp_lookup(const msgpack_object *map, const char *key)
{
    for (uint32_t i = 0; map && map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        if (ttp_is_text(&pair->key, key))
            return pair->val.type == MSGPACK_OBJECT_NIL ? NULL : &pair->val;
    }
    return NULL;
}

bool ttp_is_array_empty(const void *value)
{
    any_array array;
    memcpy(&array, value, sizeof array);
    return array.count == 0;
}

void ttp_write_array(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    any_array array;
    memcpy(&array, value, sizeof array);
    msgpack_pack_array(out, array.count);
    for (int i = 0; i < array.count; i++)
        shape->element->write(out, shape->element, array.items + i * shape->element->size);
}

bool ttp_read_array(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    if (object->type != MSGPACK_OBJECT_ARRAY)
        return false;
    const ttp_shape *element = shape->element;
    any_array array = {ttp_zone_allocate(in->zone, object->via.array.size, element->size),
                       (int)object->via.array.size};
    memcpy(value, &array, sizeof array);
    for (int i = 0; i < array.count; i++)
        if (!element->read(in, element, &object->via.array.ptr[i], array.items + i * element->size))
            return false;
    return true;
}

static void write_member(msgpack_packer *out, const ttp_member *member, const void *value)
{
    member->shape->write(out, member->shape, (const char *)value + member->offset);
}

static bool read_member(ttp_reader *in, const ttp_member *member, const msgpack_object *object, void *value)
{
    if (object ? member->shape->read(in, member->shape, object, (char *)value + member->offset)
               : member->is_optional)
        return true;
    bool is_in_item = object && object->type == MSGPACK_OBJECT_ARRAY && member->shape->read == ttp_read_array;
    if (!in->error[0])
        snprintf(in->error, sizeof in->error, "%s\"%s\" must be %s", is_in_item ? "each item of " : "",
                 member->key, (is_in_item ? member->shape->element : member->shape)->expected);
    return false;
}

void ttp_write_pairs(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    any_array array;
    memcpy(&array, value, sizeof array);
    msgpack_pack_map(out, array.count);
    for (int i = 0; i < 2 * array.count; i++)
        write_member(out, &shape->element->members[i % 2], array.items + i / 2 * shape->element->size);
}

bool ttp_read_pairs(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    if (object->type != MSGPACK_OBJECT_MAP)
        return false;
    const ttp_shape *element = shape->element;
    const ttp_member *first = &element->members[0], *second = &element->members[1];
    any_array array = {ttp_zone_allocate(in->zone, object->via.map.size, element->size),
                       (int)object->via.map.size};
    memcpy(value, &array, sizeof array);
    for (int i = 0; i < array.count; i++) {
        const msgpack_object_kv *pair = &object->via.map.ptr[i];
        char *item = array.items + i * element->size;
        if (!first->shape->read(in, first->shape, &pair->key, item + first->offset) ||
            !second->shape->read(in, second->shape, &pair->val, item + second->offset))
            return false;
    }
    return true;
}

static bool is_written(const ttp_member *member, const void *value)
{
    return !member->is_optional || !member->shape->is_absent ||
           !member->shape->is_absent((const char *)value + member->offset);
}

void ttp_write_map(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    size_t count = shape->type ? 1 : 0;
    for (int i = 0; i < shape->member_count; i++)
        count += is_written(&shape->members[i], value);
    msgpack_pack_map(out, count);
    if (shape->type) {
        ttp_pack_text(out, "type");
        ttp_pack_text(out, shape->type);
    }
    for (const ttp_member *member = shape->members; member < shape->members + shape->member_count; member++) {
        if (is_written(member, value)) {
            ttp_pack_text(out, member->key);
            write_member(out, member, value);
        }
    }
}

bool ttp_read_map(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    bool is_read = object->type == MSGPACK_OBJECT_MAP;
    for (int i = 0; is_read && i < shape->member_count; i++)
        is_read = read_member(in, &shape->members[i], ttp_lookup(object, shape->members[i].key), value);
    return is_read;
}

void ttp_write_tuple(msgpack_packer *out, const ttp_shape *shape, const void *value)
{
    msgpack_pack_array(out, shape->member_count);
    for (int i = 0; i < shape->member_count; i++)
        write_member(out, &shape->members[i], value);
}

bool ttp_read_tuple(ttp_reader *in, const ttp_shape *shape, const msgpack_object *object, void *value)
{
    bool is_read =
        object->type == MSGPACK_OBJECT_ARRAY && object->via.array.size == (uint32_t)shape->member_count;
    for (int i = 0; is_read && i < shape->member_count; i++)
        is_read = read_member(in, &shape->members[i], &object->via.array.ptr[i], value);
    return is_read;
}
