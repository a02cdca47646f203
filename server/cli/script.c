#include "server/cli/script.h"

#include "server/match/match.h"
#include "server/util/files.h"
#include "sim/load/lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SCRIPT_BYTES = 256 << 20, MAX_ERRORS = 50 };

enum { TICK, LEVEL_RUN, DELAY, TEAM, SEAT, DO, UNITS, TO, TARGET, UNIT, DIRECTION, QUEUE, KEY_COUNT };
static const char *const key_names[KEY_COUNT] = {"tick",   "level_run", "delay",     "team",
                                                 "seat",   "do",        "units",     "to",
                                                 "target", "unit",      "direction", "queue"};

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

/* Far outside any map stays outside. */
static int32_t to_length(double tiles)
{
    return (int32_t)lround(fmax(-2 * TT_MAX_MAP_TILES, fmin(tiles, 2 * TT_MAX_MAP_TILES)) * TT_TILE);
}

static bool read_point(reader *in, int key, ttp_point *point)
{
    double x = 0, y = 0;
    if (in->values[key] && json_unpack(in->values[key], "[FF!]", &x, &y) != 0)
        return tt_error_set(&in->error, "\"%s\" must be [x, y], in tiles", key_names[key]);
    *point = (ttp_point){to_length(x), to_length(y), in->values[key] != NULL};
    return true;
}

static bool read_flag(reader *in, int key, bool *flag)
{
    *flag = json_is_true(in->values[key]);
    return !in->values[key] || json_is_boolean(in->values[key]) ||
           tt_error_set(&in->error, "\"%s\" must be true or false", key_names[key]);
}

static bool read_sender(reader *in, tt_script_line *line)
{
    ttp_command *command = &line->command;
    if (!read_text(in, TEAM, in->values[TEAM], &command->team))
        return false;
    line->team = tt_choose_team(in->game, command->team, &in->error);
    return line->team != TT_NOT_FOUND &&
           read_whole(in, SEAT, 0, tt_max(in->game->teams[line->team].max_seats - 1, 0), &command->seat);
}

static bool read_time(reader *in, tt_script_line *line)
{
    return (!in->values[DELAY] || read_whole(in, DELAY, 1, INT32_MAX, &line->delay)) &&
           read_whole(in, TICK, line->delay == 0, INT32_MAX, &line->tick) &&
           read_whole(in, LEVEL_RUN, 1, INT32_MAX, &line->level_run);
}

static bool read_command(reader *in, json_t *object, tt_script_line *line)
{
    ttp_command *command = &line->command;
    tt_command translated = {0};
    bool is_read =
        sort_keys(in, object) && read_time(in, line) && read_sender(in, line) &&
        read_text(in, DO, in->values[DO], &command->verb) &&
        read_units(in, in->values[UNITS], &command->units) && read_point(in, TO, &command->to) &&
        read_point(in, DIRECTION, &command->direction) &&
        (!in->values[TARGET] || read_text(in, TARGET, in->values[TARGET], &command->target.text)) &&
        (!in->values[UNIT] || read_text(in, UNIT, in->values[UNIT], &command->unit)) &&
        read_flag(in, QUEUE, &command->queue) &&
        tt_command_translate(in->game, command, &translated, &in->error);
    line->verb = translated.verb;
    return is_read;
}

static bool load_line(tt_script *script, const char *path, const tt_game *game, tt_text_line text,
                      ttp_buffer *errors)
{
    json_error_t syntax;
    json_t *object = json_loadb(text.start, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &syntax);
    reader in = {game, .arena = &script->arena};
    tt_script_line line = {text.number, .level_run = 1};
    bool is_read = object && read_command(&in, object, &line);
    script->has_ready |= is_read && line.verb == TT_DO_READY;
    if (is_read)
        TT_APPEND(script->lines, line);
    else if (object)
        tt_text_add_line(errors, "%s:%d:%d: %s", path, text.number, text.column, in.error.text);
    else
        tt_text_add_line(errors, "%s:%d:%d: %s; each line must be one JSON object, in UTF-8", path,
                         text.number, text.column + tt_max(syntax.column - 1, 0), syntax.text);
    json_decref(object);
    return is_read;
}

static int compare_lines(const void *first, const void *second)
{
    const tt_script_line *a = first, *b = second;
    if (a->level_run != b->level_run)
        return a->level_run - b->level_run;
    if (a->tick != b->tick)
        return a->tick - b->tick;
    return a->delay != b->delay ? a->delay - b->delay : a->line - b->line;
}

bool tt_script_load(tt_script *script, const char *path, const tt_game *game, ttp_buffer *errors)
{
    ttp_buffer content = {0};
    tt_error error;
    int error_count = 0;
    if (tt_read_file(path, MAX_SCRIPT_BYTES, &content, &error)) {
        for (tt_text_line line = tt_lines_begin((const char *)content.data, content.size);
             error_count < MAX_ERRORS && tt_lines_next(&line);)
            error_count += !load_line(script, path, game, line, errors);
    } else {
        tt_text_add_line(errors, "%s: %s", path, error.text);
        error_count++;
    }
    ttp_buffer_free(&content);
    if (script->lines.count > 1)
        qsort(script->lines.items, script->lines.count, sizeof *script->lines.items, compare_lines);
    return error_count == 0;
}

void tt_script_free(tt_script *script)
{
    free(script->lines.items);
    tt_arena_free(&script->arena);
}
