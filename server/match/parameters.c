#include "server/match/parameters.h"

#include "proto/wire/shape.h"
#include "proto/wire/unpack.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[TT_MAX_NAME_BYTES + 1];
} word;

/* As a game file would write it. Empty, which nothing there is, for a value that it cannot name. */
static word word_of(const msgpack_object *value)
{
    const msgpack_object_union *via = &value->via;
    word written = {""};
    if (value->type == MSGPACK_OBJECT_BOOLEAN)
        snprintf(written.text, sizeof written.text, "%s", via->boolean ? "true" : "false");
    else if (value->type == MSGPACK_OBJECT_POSITIVE_INTEGER)
        snprintf(written.text, sizeof written.text, "%" PRIu64, via->u64);
    else if (value->type == MSGPACK_OBJECT_NEGATIVE_INTEGER)
        snprintf(written.text, sizeof written.text, "%" PRId64, via->i64);
    else if (value->type == MSGPACK_OBJECT_STR && via->str.size <= TT_MAX_NAME_BYTES &&
             !memchr(via->str.ptr, 0, via->str.size))
        memcpy(written.text, via->str.ptr, via->str.size);
    return written;
}

static bool holds(const msgpack_object *parameter, const char *value)
{
    if (parameter->type != MSGPACK_OBJECT_ARRAY)
        return tt_name_is(word_of(parameter).text, value);
    for (uint32_t i = 0; i < parameter->via.array.size; i++)
        if (tt_name_is(word_of(&parameter->via.array.ptr[i]).text, value))
            return true;
    return false;
}

/* A name may be there twice, in different case. Each counts, so that their order does not. */
static bool meets(msgpack_object_map parameters, const tt_condition *condition)
{
    bool is_given = false;
    for (uint32_t i = 0; i < parameters.size; i++) {
        const msgpack_object_kv *pair = &parameters.ptr[i];
        if (pair->val.type == MSGPACK_OBJECT_NIL ||
            !tt_name_is(word_of(&pair->key).text, condition->parameter))
            continue;
        if (holds(&pair->val, condition->value))
            return true;
        is_given = true;
    }
    return !is_given && condition->is_default;
}

static tt_condition_set met_by(const tt_game *game, msgpack_object_map parameters)
{
    tt_condition_set met = 0;
    for (int i = 0; i < game->condition_count; i++)
        met |= meets(parameters, &game->conditions[i]) ? tt_condition_bit(i) : 0;
    return met;
}

tt_condition_set tt_conditions_met(const tt_game *game, ttp_bytes parameters)
{
    if (parameters.size == 0)
        return met_by(game, (msgpack_object_map){0});
    msgpack_zone *zone = ttp_zone_create();
    msgpack_object map;
    bool is_map = ttp_unpack_next(&(ttp_walk){0}, &parameters, parameters.size, zone, &map) == TTP_UNPACKED &&
                  map.type == MSGPACK_OBJECT_MAP;
    tt_condition_set met = met_by(game, is_map ? map.via.map : (msgpack_object_map){0});
    msgpack_zone_free(zone);
    return met;
}
