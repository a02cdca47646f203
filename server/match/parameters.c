#include "server/match/parameters.h"

#include "proto/wire/unpack.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* NULL unless it is text that C can hold. */
static const char *text_of(const msgpack_object *value, tt_arena *arena)
{
    const msgpack_object_str *text = &value->via.str;
    bool is_text = value->type == MSGPACK_OBJECT_STR && !memchr(text->ptr, 0, text->size);
    return is_text ? tt_arena_text(arena, text->ptr, text->size) : NULL;
}

/* A fraction is written in hexadecimal, which loses no bit. */
static tt_parameter number_of(const msgpack_object *value, tt_arena *arena)
{
    char numeral[32];
    tt_parameter_kind kind = TT_PARAMETER_WHOLE;
    if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER) {
        snprintf(numeral, sizeof numeral, "%" PRIu64, value->via.u64);
    } else if (value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER) {
        snprintf(numeral, sizeof numeral, "%" PRId64, value->via.i64);
    } else {
        snprintf(numeral, sizeof numeral, "%a", value->via.f64);
        kind = TT_PARAMETER_FRACTION;
    }
    return (tt_parameter){.kind = kind, tt_arena_string(arena, numeral)};
}

static tt_parameter parameter_of(const msgpack_object *value, tt_arena *arena);

static tt_parameter list_of(msgpack_object_array list, tt_arena *arena)
{
    tt_parameter *items = tt_arena_allocate(arena, list.size, sizeof *items);
    for (uint32_t i = 0; i < list.size; i++)
        items[i] = parameter_of(&list.ptr[i], arena);
    return (tt_parameter){.kind = TT_PARAMETER_LIST, .items = items, (int)list.size};
}

static tt_parameter map_of(msgpack_object_map map, tt_arena *arena)
{
    tt_parameter *items = tt_arena_allocate(arena, map.size, sizeof *items);
    int count = 0;
    for (uint32_t i = 0; i < map.size; i++) {
        items[count] = parameter_of(&map.ptr[i].val, arena);
        items[count].name = text_of(&map.ptr[i].key, arena);
        count += items[count].name != NULL;
    }
    return (tt_parameter){.kind = TT_PARAMETER_MAP, .items = items, count};
}

static tt_parameter parameter_of(const msgpack_object *value, tt_arena *arena)
{
    const char *text = text_of(value, arena);
    switch (value->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        return (tt_parameter){.kind = TT_PARAMETER_FLAG, value->via.boolean ? "true" : "false"};
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64: return number_of(value, arena);
    case MSGPACK_OBJECT_ARRAY: return list_of(value->via.array, arena);
    case MSGPACK_OBJECT_MAP: return map_of(value->via.map, arena);
    default: return (tt_parameter){.kind = text ? TT_PARAMETER_TEXT : TT_PARAMETER_NOTHING, text};
    }
}

const tt_parameter *tt_unpack_parameters(ttp_bytes packed, tt_arena *arena)
{
    if (packed.size == 0)
        return NULL;
    msgpack_zone *zone = ttp_zone_create();
    msgpack_object value;
    tt_parameter map = {0};
    if (ttp_unpack_next(&(ttp_walk){0}, &packed, packed.size, zone, &value) == TTP_UNPACKED)
        map = parameter_of(&value, arena);
    msgpack_zone_free(zone);
    return map.kind == TT_PARAMETER_MAP ? tt_arena_copy(arena, &map, 1, sizeof map) : NULL;
}
