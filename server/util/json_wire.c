#include "server/util/json_wire.h"

#include "proto/wire/unpack.h"
#include "sim/load/problems.h"

#include <math.h>
#include <openssl/evp.h>
#include <string.h>

static void pack(msgpack_packer *out, const json_t *value);

static void pack_number(msgpack_packer *out, double number)
{
    if (number == floor(number) && fabs(number) < 0x1p63)
        msgpack_pack_int64(out, (int64_t)number);
    else
        msgpack_pack_double(out, number);
}

static void pack_object(msgpack_packer *out, const json_t *object)
{
    const char *key;
    json_t *value;
    msgpack_pack_map(out, json_object_size(object));
    json_object_foreach ((json_t *)object, key, value) {
        ttp_pack_text(out, key);
        pack(out, value);
    }
}

/* jansson bounds the depth. */
static void pack(msgpack_packer *out, const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_OBJECT: pack_object(out, value); break;
    case JSON_ARRAY:
        msgpack_pack_array(out, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            pack(out, json_array_get(value, i));
        break;
    case JSON_STRING: ttp_pack_text(out, json_string_value(value)); break;
    case JSON_INTEGER: msgpack_pack_int64(out, json_integer_value(value)); break;
    case JSON_REAL: pack_number(out, json_real_value(value)); break;
    case JSON_TRUE: msgpack_pack_true(out); break;
    case JSON_FALSE: msgpack_pack_false(out); break;
    case JSON_NULL: msgpack_pack_nil(out); break;
    }
}

void tt_pack_json(const json_t *value, ttp_buffer *out)
{
    msgpack_packer packer = ttp_packer(out);
    pack(&packer, value);
}

static json_t *parse(ttp_bytes text, tt_error *error)
{
    json_error_t syntax;
    json_t *value =
        json_loadb(text.size > 0 ? (const char *)text.data : "", text.size, JSON_REJECT_DUPLICATES, &syntax);
    if (!value)
        tt_error_set(error, "this is not a JSON object: line %d, column %d: %s", syntax.line, syntax.column,
                     syntax.text);
    return value;
}

bool tt_pack_json_text(ttp_bytes text, ttp_buffer *out, tt_error *error)
{
    json_t *value = parse(text, error);
    if (!value)
        return false;
    tt_pack_json(value, out);
    json_decref(value);
    return true;
}

static bool check_keys(json_t *value, const ttp_shape *shape, tt_error *error)
{
    for (size_t i = 0; shape->read == ttp_read_array && i < json_array_size(value); i++)
        if (!check_keys(json_array_get(value, i), shape->element, error))
            return false;
    if (shape->read != ttp_read_map)
        return true;
    tt_names known = TT_NAMES(shape->members, shape->member_count);
    const char *key;
    json_t *inner;
    json_object_foreach (value, key, inner) {
        int index = tt_names_find(known, key);
        if (index == TT_NOT_FOUND || strcmp(shape->members[index].key, key) != 0)
            return tt_error_set(error, "there is no key \"%.64s\"; %s", key, tt_hint_for(known, key).text);
        if (!check_keys(inner, shape->members[index].shape, error))
            return false;
    }
    return true;
}

static bool convert(const json_t *json, msgpack_zone *zone, msgpack_object *value, tt_error *error)
{
    ttp_buffer packed = {0};
    tt_pack_json(json, &packed);
    ttp_bytes kept = {memcpy(ttp_zone_allocate(zone, packed.size, 1), packed.data, packed.size), packed.size};
    ttp_buffer_free(&packed);
    return ttp_unpack_next(&(ttp_walk){0}, &kept, kept.size, zone, value) == TTP_UNPACKED ||
           tt_error_set(error, "it nests more than 32 deep");
}

bool tt_parse_json_text(ttp_bytes text, msgpack_zone *zone, msgpack_object *value, tt_error *error)
{
    json_t *json = parse(text, error);
    bool is_parsed = json && convert(json, zone, value, error);
    json_decref(json);
    return is_parsed;
}

static bool read_json(const json_t *json, const ttp_shape *shape, msgpack_zone *zone, void *value,
                      tt_error *error)
{
    ttp_reader reader = {.zone = zone};
    msgpack_object object;
    return convert(json, zone, &object, error) &&
           (ttp_read(&reader, shape, &object, value) || tt_error_set(error, "%s", reader.error));
}

bool tt_read_json_text(ttp_bytes text, const ttp_shape *shape, msgpack_zone *zone, void *value,
                       tt_error *error)
{
    json_t *json = parse(text, error);
    bool is_read = json && check_keys(json, shape, error) && read_json(json, shape, zone, value, error);
    json_decref(json);
    return is_read;
}

static json_t *json_of(const msgpack_object *object, msgpack_zone *zone);

static json_t *base64_of(msgpack_object_bin bytes, msgpack_zone *zone)
{
    uint8_t *text = ttp_zone_allocate(zone, bytes.size / 3 + 2, 4);
    return json_stringn_nocheck((const char *)text,
                                EVP_EncodeBlock(text, (const uint8_t *)bytes.ptr, (int)bytes.size));
}

static json_t *array_of(msgpack_object_array items, msgpack_zone *zone)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < items.size; i++) {
        if (json_array_append_new(array, json_of(&items.ptr[i], zone)) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

static json_t *object_of(msgpack_object_map pairs, msgpack_zone *zone)
{
    json_t *object = json_object();
    for (uint32_t i = 0; i < pairs.size; i++) {
        const char *key;
        if (!ttp_read(&(ttp_reader){.zone = zone}, &ttp_text_shape, &pairs.ptr[i].key, &key) ||
            json_object_set_new(object, key, json_of(&pairs.ptr[i].val, zone)) != 0) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

static json_t *json_of(const msgpack_object *object, msgpack_zone *zone)
{
    const msgpack_object_union *via = &object->via;
    switch (object->type) {
    case MSGPACK_OBJECT_NIL: return json_null();
    case MSGPACK_OBJECT_BOOLEAN: return json_boolean(via->boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return via->u64 <= INT64_MAX ? json_integer((json_int_t)via->u64) : NULL;
    case MSGPACK_OBJECT_NEGATIVE_INTEGER: return json_integer(via->i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: return json_real(via->f64);
    case MSGPACK_OBJECT_STR:
        return memchr(via->str.ptr, 0, via->str.size) ? NULL : json_stringn(via->str.ptr, via->str.size);
    case MSGPACK_OBJECT_BIN: return base64_of(via->bin, zone);
    case MSGPACK_OBJECT_ARRAY: return array_of(via->array, zone);
    case MSGPACK_OBJECT_MAP: return object_of(via->map, zone);
    default: return NULL;
    }
}

json_t *tt_unpack_json(ttp_bytes packed)
{
    msgpack_zone *zone = ttp_zone_create();
    msgpack_object object;
    bool is_whole = ttp_unpack_next(&(ttp_walk){0}, &packed, packed.size, zone, &object) == TTP_UNPACKED;
    json_t *value = is_whole ? json_of(&object, zone) : NULL;
    msgpack_zone_free(zone);
    return value;
}

static bool write_text(const msgpack_object *object, msgpack_zone *zone, ttp_buffer *out);

static int add_dumped(const char *text, size_t size, void *out)
{
    ttp_buffer_add(out, text, size);
    return 0;
}

static bool dump(const msgpack_object *object, msgpack_zone *zone, ttp_buffer *out)
{
    json_t *value = json_of(object, zone);
    bool is_written = value && json_dump_callback(value, add_dumped, out, JSON_ENCODE_ANY) == 0;
    json_decref(value);
    return is_written;
}

static void add_mark(ttp_buffer *out, char mark)
{
    *ttp_buffer_room(out, 1) = mark;
    out->size++;
}

static void add_digits(ttp_buffer *out, uint64_t number)
{
    char digits[20], *end = digits + sizeof digits, *first = end;
    do
        *--first = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    ttp_buffer_add(out, first, end - first);
}

/* Adds nothing, and fails, unless it is ASCII that needs no escape. */
static bool write_simple_string(msgpack_object_str text, ttp_buffer *out)
{
    uint8_t *quoted = ttp_buffer_room(out, (size_t)text.size + 2);
    for (uint32_t i = 0; i < text.size; i++) {
        uint8_t letter = quoted[1 + i] = text.ptr[i];
        if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\')
            return false;
    }
    quoted[0] = quoted[1 + text.size] = '"';
    out->size += (size_t)text.size + 2;
    return true;
}

static bool write_array(msgpack_object_array items, msgpack_zone *zone, ttp_buffer *out)
{
    add_mark(out, '[');
    for (uint32_t i = 0; i < items.size; i++) {
        if (i > 0)
            add_mark(out, ',');
        if (!write_text(&items.ptr[i], zone, out))
            return false;
    }
    add_mark(out, ']');
    return true;
}

static bool write_object(msgpack_object_map pairs, msgpack_zone *zone, ttp_buffer *out)
{
    add_mark(out, '{');
    for (uint32_t i = 0; i < pairs.size; i++) {
        if (i > 0)
            add_mark(out, ',');
        if (pairs.ptr[i].key.type != MSGPACK_OBJECT_STR || !write_text(&pairs.ptr[i].key, zone, out))
            return false;
        add_mark(out, ':');
        if (!write_text(&pairs.ptr[i].val, zone, out))
            return false;
    }
    add_mark(out, '}');
    return true;
}

/* What snapshots are made of is written directly, since jansson allocates for each value. It does the rest.
 */
static bool write_text(const msgpack_object *object, msgpack_zone *zone, ttp_buffer *out)
{
    const msgpack_object_union *via = &object->via;
    switch (object->type) {
    case MSGPACK_OBJECT_MAP: return write_object(via->map, zone, out);
    case MSGPACK_OBJECT_ARRAY: return write_array(via->array, zone, out);
    case MSGPACK_OBJECT_STR: return write_simple_string(via->str, out) || dump(object, zone, out);
    case MSGPACK_OBJECT_POSITIVE_INTEGER: add_digits(out, via->u64); return via->u64 <= INT64_MAX;
    default: return dump(object, zone, out);
    }
}

bool tt_unpack_json_text(ttp_bytes packed, ttp_buffer *out)
{
    msgpack_zone *zone = ttp_zone_create();
    msgpack_object object;
    size_t size_before = out->size;
    bool is_written = ttp_unpack_next(&(ttp_walk){0}, &packed, packed.size, zone, &object) == TTP_UNPACKED &&
                      write_text(&object, zone, out);
    out->size = is_written ? out->size : size_before;
    msgpack_zone_free(zone);
    return is_written;
}
