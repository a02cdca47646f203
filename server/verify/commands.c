#include "server/verify/commands.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_UNITS_SHOWN = 3 };

static json_t *length_json(const ttp_briefing *game, int32_t length)
{
    return length % game->scale == 0 ? json_integer(length / game->scale)
                                     : json_real((double)length / game->scale);
}

static json_t *point_json(const ttp_briefing *game, ttp_point point)
{
    return point.is_given ? json_pack("[oo]", length_json(game, point.x), length_json(game, point.y)) : NULL;
}

static json_t *units_json(const ttp_selection *units)
{
    if (units->is_all || units->listed.count == 0)
        return units->is_all ? json_string("all") : NULL;
    json_t *ids = json_array();
    for (int i = 0; i < units->listed.count; i++)
        json_array_append_new(ids, tt_json_text(units->listed.items[i].text));
    return ids;
}

static bool is_a_length(const ttp_briefing *game, const char *verb, const char *argument)
{
    for (const ttp_own_command *own = game->commands.items;
         own != game->commands.items + game->commands.count; own++)
        for (int i = 0; i < own->args.count && strcmp(own->name, verb) == 0; i++)
            if (strcmp(own->args.items[i].name, argument) == 0)
                return strcmp(own->args.items[i].type, "number") == 0;
    return false;
}

static json_t *argument_json(const ttp_briefing *game, const char *verb, const ttp_argument *argument)
{
    const ttp_value *value = &argument->value;
    switch (value->kind) {
    case TTP_A_NUMBER:
        return is_a_length(game, verb, argument->name) ? length_json(game, value->number)
                                                       : json_integer(value->number);
    case TTP_A_FLAG: return json_boolean(value->number);
    case TTP_A_POINT: return point_json(game, value->point);
    default: return tt_json_text(value->text);
    }
}

static json_t *arguments_json(const ttp_briefing *game, const ttp_command *command)
{
    json_t *map = command->args.count > 0 ? json_object() : NULL;
    for (int i = 0; i < command->args.count; i++)
        json_object_set_new(map, command->args.items[i].name,
                            argument_json(game, command->verb, &command->args.items[i]));
    return map;
}

static json_t *text_if_given(const char *text)
{
    return text ? tt_json_text(text) : NULL;
}

json_t *tt_command_json(const ttp_briefing *game, const ttp_step_record *record, const ttp_command *command)
{
    return json_pack("{so* si so so* so so* so* so* so* so* so* so* so*}", "level_run",
                     record->level_run > 1 ? json_integer(record->level_run) : NULL, "tick", record->tick,
                     "team", tt_json_text(command->team), "seat",
                     command->seat ? json_integer(command->seat) : NULL, "do", tt_json_text(command->verb),
                     "units", units_json(&command->units), "to", point_json(game, command->to), "target",
                     text_if_given(command->target.text), "unit", text_if_given(command->unit), "direction",
                     point_json(game, command->direction), "queue", command->queue ? json_true() : NULL,
                     "args", arguments_json(game, command), "cause", text_if_given(command->cause));
}

static void describe_units(const json_t *units, ttp_buffer *text)
{
    size_t count = json_array_size(units);
    if (json_is_string(units))
        tt_text_add(text, " all");
    for (size_t i = 0; i < count && i < MOST_UNITS_SHOWN; i++)
        tt_text_add(text, " %s", json_string_value(json_array_get(units, i)));
    if (count > MOST_UNITS_SHOWN)
        tt_text_add(text, " and %zu more", count - MOST_UNITS_SHOWN);
}

void tt_command_describe(const json_t *command, ttp_buffer *text)
{
    static const char *const parts[] = {"seat", "to", "target", "unit", "direction", "queue", "args"};
    tt_text_add(text, "tick %d: %s %s", (int)json_integer_value(json_object_get(command, "tick")),
                json_string_value(json_object_get(command, "team")),
                json_string_value(json_object_get(command, "do")));
    describe_units(json_object_get(command, "units"), text);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        char *value = json_dumps(json_object_get(command, parts[i]), JSON_ENCODE_ANY);
        if (value)
            tt_text_add(text, ", %s %s", parts[i], value);
        free(value);
    }
}
