#include "server/cli/command_file.h"

#include "server/match/translate.h"
#include "server/util/files.h"
#include "sim/load/lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 256 << 20, MAX_ERRORS = 50 };

enum {
    TICK,
    LEVEL_RUN,
    DELAY,
    TEAM,
    SEAT,
    DO,
    UNITS,
    TO,
    TARGET,
    UNIT,
    DIRECTION,
    QUEUE,
    ARGS,
    CAUSE,
    KEY_COUNT
};
static const char *const key_names[KEY_COUNT] = {"tick",      "level_run", "delay", "team",   "seat",
                                                 "do",        "units",     "to",    "target", "unit",
                                                 "direction", "queue",     "args",  "cause"};

/* One line on its way in. */
typedef struct {
    const tt_game *game;
    tt_arena *arena;
    json_t *values[KEY_COUNT];
    tt_error error;
} reader;

static bool sort_keys(reader *in, json_t *object)
{
    if (!json_is_object(object))
        return tt_error_set(&in->error,
                            "a command is an object, such as {\"tick\": 1, \"team\": ..., \"do\": ...}");
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        int key = tt_choose(TT_NAMES(key_names, KEY_COUNT), "key", name, &in->error);
        if (key == TT_NOT_FOUND)
            return false;
        if (in->values[key])
            return tt_error_set(&in->error, "\"%s\" is given twice", key_names[key]);
        in->values[key] = json_is_null(value) ? NULL : value;
    }
    return true;
}

/* An absent key leaves the number as it is, which must then be in range too. */
static bool read_whole(reader *in, int key, int32_t least, int32_t most, int32_t *number)
{
    double value = in->values[key] ? json_number_value(in->values[key]) : *number;
    if ((in->values[key] && !json_is_number(in->values[key])) || value < least || value > most ||
        value != floor(value))
        return tt_error_set(&in->error, "\"%s\" must be a whole number from %d to %d", key_names[key], least,
                            most);
    *number = (int32_t)value;
    return true;
}

static bool read_text(reader *in, int key, const json_t *value, const char **text)
{
    if (!json_is_string(value))
        return tt_error_set(&in->error, "\"%s\" must hold a name, in quotes", key_names[key]);
    *text = tt_arena_text(in->arena, json_string_value(value), json_string_length(value));
    return true;
}

static bool read_units(reader *in, const json_t *value, ttp_selection *units)
{
    units->is_all = json_is_string(value) && tt_name_is(json_string_value(value), "all");
    if (!value || units->is_all)
        return true;
    if (!json_is_array(value))
        return tt_error_set(&in->error, "\"units\" must be \"all\" or a list of names and ids");
    units->listed.count = (int)json_array_size(value);
    units->listed.items = tt_arena_allocate(in->arena, units->listed.count, sizeof(ttp_unit));
    for (int i = 0; i < units->listed.count; i++)
        if (!read_text(in, UNITS, json_array_get(value, i), &units->listed.items[i].text))
            return false;
    return true;
}

/* It holds all that a client can send. */
static int32_t to_length(double tiles)
{
    return (int32_t)lround(fmax(INT32_MIN, fmin(tiles * TT_TILE, INT32_MAX)));
}

static bool read_point(reader *in, const char *key, json_t *value, ttp_point *point)
{
    double x = 0, y = 0;
    if (value && json_unpack(value, "[FF!]", &x, &y) != 0)
        return tt_error_set(&in->error, "\"%s\" must be [x, y], in tiles", key);
    *point = (ttp_point){to_length(x), to_length(y), value != NULL};
    return true;
}

static bool read_flag(reader *in, int key, bool *flag)
{
    *flag = json_is_true(in->values[key]);
    return !in->values[key] || json_is_boolean(in->values[key]) ||
           tt_error_set(&in->error, "\"%s\" must be true or false", key_names[key]);
}

/* What does not fit its argument is left for the translation to refuse. */
static ttp_value number_for(const tt_own_command *own, const char *name, double number)
{
    int index = tt_names_find(TT_NAMES(own->arguments.items, own->arguments.count), name);
    if (index != TT_NOT_FOUND && own->arguments.items[index].type == TT_A_NUMBER)
        number = round(number * TT_TILE);
    return number == floor(number) && fabs(number) <= INT32_MAX
               ? (ttp_value){TTP_A_NUMBER, .number = (int32_t)number}
               : (ttp_value){TTP_A_TEXT, .text = ""};
}

static bool read_argument(reader *in, const tt_own_command *own, const char *name, json_t *json,
                          ttp_argument *argument)
{
    ttp_value *value = &argument->value;
    argument->name = tt_arena_string(in->arena, name);
    if (json_is_number(json))
        *value = number_for(own, name, json_number_value(json));
    else if (json_is_boolean(json))
        *value = (ttp_value){TTP_A_FLAG, .number = json_is_true(json)};
    else if (json_is_array(json))
        value->kind = TTP_A_POINT;
    else if (!json_is_null(json))
        *value = (ttp_value){TTP_A_TEXT, .text = tt_arena_string(
                                             in->arena, json_is_string(json) ? json_string_value(json) : "")};
    return value->kind != TTP_A_POINT || read_point(in, name, json, &value->point);
}

static bool read_arguments(reader *in, json_t *map, ttp_command *command)
{
    const tt_own_command *own = tt_find_own_command(in->game, command->verb);
    if (!map || !own)
        return true;
    if (!json_is_object(map))
        return tt_error_set(&in->error, "\"args\" must be an object, with each argument under its name");
    command->args.items = tt_arena_allocate(in->arena, json_object_size(map), sizeof *command->args.items);
    const char *name;
    json_t *json;
    json_object_foreach (map, name, json)
        if (!read_argument(in, own, name, json, &command->args.items[command->args.count++]))
            return false;
    return true;
}

static bool read_sender(reader *in, tt_timed_command *line)
{
    ttp_command *command = &line->command;
    if (!read_text(in, TEAM, in->values[TEAM], &command->team))
        return false;
    line->team = tt_choose_team(in->game, command->team, &in->error);
    return line->team != TT_NOT_FOUND &&
           read_whole(in, SEAT, 0, tt_max(in->game->teams[line->team].max_seats - 1, 0), &command->seat);
}

static bool read_time(reader *in, tt_timed_command *line)
{
    return read_whole(in, DELAY, 0, INT32_MAX, &line->delay) &&
           read_whole(in, TICK, line->delay == 0, INT32_MAX, &line->tick) &&
           read_whole(in, LEVEL_RUN, 1, INT32_MAX, &line->level_run);
}

static bool read_cause(reader *in, ttp_command *command)
{
    if (in->values[CAUSE] && !tt_name_is(command->verb, "forfeit"))
        return tt_error_set(&in->error, "only a \"forfeit\" has a \"cause\"");
    return !in->values[CAUSE] || read_text(in, CAUSE, in->values[CAUSE], &command->cause);
}

static bool read_command(reader *in, json_t *object, tt_command_file *file, int number)
{
    tt_timed_command line = {number, .level_run = 1};
    ttp_command *command = &line.command;
    tt_translation translated = {0};
    bool is_read =
        sort_keys(in, object) && read_time(in, &line) && read_sender(in, &line) &&
        read_text(in, DO, in->values[DO], &command->verb) &&
        read_units(in, in->values[UNITS], &command->units) &&
        read_point(in, key_names[TO], in->values[TO], &command->to) &&
        read_point(in, key_names[DIRECTION], in->values[DIRECTION], &command->direction) &&
        (!in->values[TARGET] || read_text(in, TARGET, in->values[TARGET], &command->target.text)) &&
        (!in->values[UNIT] || read_text(in, UNIT, in->values[UNIT], &command->unit)) &&
        read_flag(in, QUEUE, &command->queue) && read_arguments(in, in->values[ARGS], command) &&
        read_cause(in, command) && tt_command_translate(in->game, command, &translated, &in->error);
    tt_verb verb = translated.draft.command.verb;
    line.may_come_early = !in->values[DELAY] && (verb == TT_DO_RESUME || verb == TT_DO_READY);
    file->has_ready |= verb == TT_DO_READY;
    if (is_read)
        TT_APPEND(file->lines, line);
    return is_read;
}

static bool read_line(reader *in, json_t *object, tt_command_file *file, int number)
{
    const json_t *auto_ready = json_object_get(object, "auto_ready"), *loop = json_object_get(object, "loop");
    if (!auto_ready && !loop)
        return read_command(in, object, file, number);
    file->has_ready |= json_is_false(auto_ready);
    file->loops |= json_is_true(loop);
    return (json_object_size(object) == 1 && (json_is_false(auto_ready) || json_is_true(loop))) ||
           tt_error_set(&in->error,
                        "a setting is a line of its own: {\"auto_ready\": false} or {\"loop\": true}");
}

static bool load_line(tt_command_file *file, const char *path, const tt_game *game, tt_text_line text,
                      ttp_buffer *errors)
{
    json_error_t syntax;
    json_t *object = json_loadb(text.start, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &syntax);
    reader in = {game, .arena = &file->arena};
    bool is_read = object && read_line(&in, object, file, text.number);
    if (object && !is_read)
        tt_text_add_line(errors, "%s:%d:%d: %s", path, text.number, text.column, in.error.text);
    else if (!object)
        tt_text_add_line(errors, "%s:%d:%d: %s; each line must be one JSON object, in UTF-8", path,
                         text.number, text.column + tt_max(syntax.column - 1, 0), syntax.text);
    json_decref(object);
    return is_read;
}

static int compare_lines(const void *first, const void *second)
{
    const tt_timed_command *a = first, *b = second;
    if (a->level_run != b->level_run)
        return a->level_run - b->level_run;
    if (a->tick != b->tick)
        return a->tick - b->tick;
    return a->delay != b->delay ? a->delay - b->delay : a->line - b->line;
}

bool tt_command_file_load(tt_command_file *file, const char *path, const tt_game *game, ttp_buffer *errors)
{
    ttp_buffer content = {0};
    tt_error error;
    int error_count = 0;
    if (tt_read_file(path, MAX_FILE_BYTES, &content, &error)) {
        for (tt_text_line line = tt_lines_begin((const char *)content.data, content.size);
             error_count < MAX_ERRORS && tt_lines_next(&line);)
            error_count += !load_line(file, path, game, line, errors);
    } else {
        tt_text_add_line(errors, "%s: %s", path, error.text);
        error_count++;
    }
    ttp_buffer_free(&content);
    if (file->lines.count > 1)
        qsort(file->lines.items, file->lines.count, sizeof *file->lines.items, compare_lines);
    return error_count == 0;
}

int tt_command_file_drop_until(tt_command_file *file, int32_t level_run, int32_t tick)
{
    tt_timed_command last = {INT32_MAX, level_run, .tick = tick};
    int dropped = 0;
    while (dropped < file->lines.count && compare_lines(&file->lines.items[dropped], &last) <= 0)
        dropped++;
    file->lines.count -= dropped;
    if (dropped > 0)
        memmove(file->lines.items, file->lines.items + dropped, file->lines.count * sizeof last);
    return dropped;
}

void tt_command_file_free(tt_command_file *file)
{
    free(file->lines.items);
    tt_arena_free(&file->arena);
}
